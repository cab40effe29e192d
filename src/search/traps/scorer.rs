//! A model of a fallible opponent: it scores each cell by the stones in its windows, and sees little
//! else. Which such player it is can only be guessed, so several are drawn from those that fit its moves.

use std::iter::zip;

use super::Dice;
use super::logarithm::{DOUBLING, exp2, log2};

/// The kinds of window: empty, with one to three of the opponent's stones, and with one to three of
/// the engine's.
pub const KINDS: usize = 7;
/// What a typical player gives for each kind.
const USUAL_WEIGHTS: [u64; KINDS] = [16, 64, 400, 3200, 64, 400, 4000];
/// A scorer's numbers are how far it lies from the usual one: in each weight, in all those for
/// building, and in how steeply they rise. These are the places of the last two.
const BUILDING: usize = KINDS;
const STEEPNESS: usize = KINDS + 1;
/// The powers of its score that a cell's chance may go with.
pub const SHARPNESSES: [i32; 4] = [3, 8, 20, 60];
/// The fours in the longest win that it may see: none, an open four, a four and a three, or any VCF.
pub const FORESIGHTS: [u32; 4] = [0, 1, 2, 8];
/// Any cell is taken to be played once in so many moves, whatever the model says.
const ODD_MOVES: u64 = 320;

/// How far players differ in one of a scorer's numbers.
fn spread(number: usize) -> i32 {
    match number {
        BUILDING => 2 * DOUBLING,
        STEEPNESS => DOUBLING * 7 / 10,
        _ => DOUBLING * 6 / 10,
    }
}

/// The kind of a window, by the stones of each side, if it is live and holds no four.
pub fn kind(opponents: usize, engines: usize) -> Option<usize> {
    match (opponents, engines) {
        (0..=3, 0) => Some(opponents),
        (0, 1..=3) => Some(3 + engines),
        _ => None,
    }
}

/// What the opponent sees in an empty cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellFeatures {
    /// The live windows through it, by kind.
    pub windows: [u8; KINDS],
    /// How many of the [`FORESIGHTS`] see that it loses.
    pub shunned_by: u8,
}

/// A free choice that the opponent has made.
pub struct ObservedMove {
    pub cells: Vec<CellFeatures>,
    pub chosen: CellFeatures,
}

#[derive(Clone, Copy)]
pub struct Scorer {
    numbers: [i32; KINDS + 2],
    /// Places in [`SHARPNESSES`] and [`FORESIGHTS`].
    pub sharpness: usize,
    pub foresight: usize,
}

impl Scorer {
    const USUAL: Self = Self { numbers: [0; _], sharpness: 1, foresight: 1 };

    /// `count` scorers, each about as often as it explains `choices`, by a Metropolis walk.
    pub fn likely(choices: &[ObservedMove], count: usize, dice: &mut Dice) -> Vec<Self> {
        const STEPS_BETWEEN: usize = 30;
        let (mut scorer, mut fit) = (Self::USUAL, Self::USUAL.fit(choices));
        let walk = |_| {
            for _ in 0..STEPS_BETWEEN {
                let other = scorer.changed(dice);
                let other_fit = other.fit(choices);
                if other_fit - fit >= dice.log_of_a_fraction() {
                    (scorer, fit) = (other, other_fit);
                }
            }
            scorer
        };
        // The first are too near where the walk began.
        (0..count + count / 3).map(walk).collect::<Vec<_>>().split_off(count / 3)
    }

    fn changed(mut self, dice: &mut Dice) -> Self {
        match dice.below(KINDS + 6) {
            roll if roll == KINDS + 4 => self.sharpness = dice.below(SHARPNESSES.len()),
            roll if roll == KINDS + 5 => self.foresight = dice.below(FORESIGHTS.len()),
            roll => {
                let number = if roll < KINDS { roll } else { KINDS + roll % 2 };
                let most = spread(number);
                let change = (dice.below(4 * most as usize) as i32 - 2 * most) >> dice.below(2);
                self.numbers[number] = (self.numbers[number] + change).clamp(-4 * most, 4 * most);
            }
        }
        self
    }

    pub fn weights(&self) -> [u32; KINDS] {
        std::array::from_fn(|kind| {
            let (stones, builds) = if kind > 3 { (kind - 3, false) } else { (kind, true) };
            let shift = self.numbers[kind]
                + (stones as i32 - 1) * self.numbers[STEEPNESS]
                + i32::from(builds) * self.numbers[BUILDING];
            exp2(log2(USUAL_WEIGHTS[kind]) + shift).min(1 << 17) as u32
        })
    }

    /// The logarithm of how likely it is, and of how likely it was to make these choices.
    fn fit(&self, choices: &[ObservedMove]) -> i32 {
        const CERTAINTY: i32 = 16 * DOUBLING;
        let (weights, power) = (self.weights(), SHARPNESSES[self.sharpness]);
        let score = |cell: &CellFeatures| {
            let is_shunned = self.foresight + usize::from(cell.shunned_by) >= FORESIGHTS.len();
            let worth: u32 =
                zip(weights, cell.windows).map(|(it, count)| it * u32::from(count)).sum();
            1 + u64::from(worth) * u64::from(!is_shunned)
        };
        let oddness = |(number, &value): (usize, &i32)| {
            let spreads = 64 * value / spread(number);
            // The normal curve, in doublings.
            spreads * spreads * 3 / 4
        };
        let (mut fit, mut scores) =
            (-self.numbers.iter().enumerate().map(oddness).sum::<i32>(), Vec::new());
        for ObservedMove { cells, chosen } in choices {
            scores.clear();
            scores.extend(cells.iter().map(score));
            let most = scores.iter().copied().max().unwrap_or(1);
            let chance = |score| exp2(CERTAINTY + power * (log2(score) - log2(most)));
            // The rest have next to no chance.
            let all: u64 = scores.iter().filter(|&&it| 3 * it > most).map(|&it| chance(it)).sum();
            let odd = exp2(CERTAINTY) / ODD_MOVES;
            fit += log2(exp2(CERTAINTY) * chance(score(chosen)) / all + odd) - CERTAINTY;
        }
        fit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_only_blocks_is_soon_known_for_one() {
        let features = |opponents, engines| {
            let mut features = CellFeatures::default();
            features.windows[kind(opponents, engines).unwrap()] = 2;
            features
        };
        let (building, blocking) = (features(2, 0), features(0, 1));
        let builders = |choices: &[ObservedMove]| {
            let scorers = Scorer::likely(choices, 100, &mut Dice(1));
            scorers.iter().map(Scorer::weights).filter(|it| it[2] > it[4]).count()
        };
        let choices =
            [(); 3].map(|()| ObservedMove { cells: vec![building, blocking], chosen: blocking });
        assert!(builders(&[]) > 70 && builders(&choices) < 10);
    }
}
