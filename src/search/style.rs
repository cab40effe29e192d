//! How a fallible opponent weighs cells, fitted to the moves that it has made in this game.

/// The kinds of window: empty, with one to three stones of its own, and with one to three of ours.
const KINDS: usize = 7;
/// What a typical player gives for each kind.
const USUAL_WEIGHTS: [u64; KINDS] = [2, 6, 36, 216, 6, 40, 400];
/// The traits after those weights: its eye for a threat, and how surely it takes its favourite.
const ALERTNESS: usize = KINDS;
const SURENESS: usize = KINDS + 1;
/// How far each trait may lie from the usual. A step is a factor of √2, or of 2 in sureness.
const MOST_STEPS: i32 = 12;
const MOST_SURENESS: i32 = 4;
/// The chance of its favourite cell, to which the others' are relative.
pub const FAVOURITE: u64 = 1 << 12;
/// What a step must add to the fit, so that a few moves do not make an odd style.
const STEP_COST: i64 = FAVOURITE as i64 / 100;
const MOST_ROUNDS: usize = 8;

/// What the opponent sees in an empty cell.
#[derive(Clone, Copy, Default)]
pub struct Sight {
    /// The live windows through it, by kind.
    pub windows: [u8; KINDS + 1],
    /// Whether it meets a threat of ours.
    pub defends: bool,
}

/// The kind of a window, by the stones of each side. Any other goes in a slot that is never read.
pub fn kind(own: usize, ours: usize) -> usize {
    match (own, ours) {
        (0..=3, 0) => own,
        (0, 1..=3) => 3 + ours,
        _ => KINDS,
    }
}

/// A free choice that the opponent has made.
pub struct Choice {
    pub cells: Vec<Sight>,
    pub chosen: usize,
}

#[derive(Clone, Copy)]
pub struct Style {
    steps: [i32; KINDS + 2],
    weights: [u64; KINDS],
    /// The factor for a cell that defends, in 64ths.
    defence: u64,
}

/// `base` times √2 to the power of `steps`, in 64ths.
fn scaled(base: u64, steps: i32) -> u64 {
    (base * if steps % 2 == 0 { 64 } else { 90 }) << (steps.div_euclid(2) + MOST_STEPS)
        >> MOST_STEPS
}

impl Style {
    fn new(steps: [i32; KINDS + 2]) -> Self {
        let weights = std::array::from_fn(|kind| scaled(USUAL_WEIGHTS[kind], steps[kind]));
        Self { steps, weights, defence: scaled(1, 1 + steps[ALERTNESS]) }
    }

    /// The style that best foretells `choices`, by climbing from the usual one.
    pub fn fitted(choices: &[Choice]) -> Self {
        let mut best = Self::new([0; KINDS + 2]);
        let mut best_fit = best.fit(choices);
        for _ in 0..MOST_ROUNDS {
            let before = best_fit;
            for (index, change) in (0..=SURENESS).flat_map(|i| [4, -4, 1, -1].map(|by| (i, by))) {
                let mut steps = best.steps;
                let (least, most) =
                    if index == SURENESS { (0, MOST_SURENESS) } else { (-MOST_STEPS, MOST_STEPS) };
                steps[index] = (steps[index] + change).clamp(least, most);
                let style = Self::new(steps);
                let fit = style.fit(choices);
                if fit > best_fit {
                    (best, best_fit) = (style, fit);
                }
            }
            if best_fit == before {
                break;
            }
        }
        best
    }

    /// The Brier score of its forecasts, negated, less the cost of being unusual.
    fn fit(&self, choices: &[Choice]) -> i64 {
        let mut fit =
            -STEP_COST * i64::from(self.steps.iter().map(|steps| steps.abs()).sum::<i32>());
        let mut appeals = Vec::new();
        for choice in choices {
            appeals.clear();
            appeals.extend(choice.cells.iter().map(|&sight| self.appeal(sight)));
            let most = appeals.iter().copied().max().unwrap_or(1);
            // The rest have next to no chance.
            let likely = appeals.iter().filter(|&&appeal| 4 * appeal > most);
            let chances = likely.map(|&appeal| self.chance(appeal, most));
            let (sum, squares) = chances.fold((0, 0), |(sum, sq), one| (sum + one, sq + one * one));
            fit += (2 * FAVOURITE * self.chance(appeals[choice.chosen], most) / sum) as i64;
            fit -= (FAVOURITE * squares / (sum * sum)) as i64;
        }
        fit
    }

    /// How much the opponent likes a cell; never 0.
    pub fn appeal(&self, sight: Sight) -> u64 {
        let worths = self.weights.iter().zip(sight.windows).map(|(each, n)| each * u64::from(n));
        (1 + worths.sum::<u64>()) * if sight.defends { self.defence } else { 64 }
    }

    /// The chance of a cell with this appeal, if the favourite has `most`.
    pub fn chance(&self, appeal: u64, most: u64) -> u64 {
        let cube = (FAVOURITE * appeal / most).pow(3) / FAVOURITE.pow(2);
        (0..self.steps[SURENESS]).fold(cube, |chance, _| chance * chance / FAVOURITE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_only_blocks_is_soon_known_for_one() {
        let sight = |own, ours| {
            let mut sight = Sight::default();
            sight.windows[kind(own, ours)] = 2;
            sight
        };
        let (building, blocking) = (sight(2, 0), sight(0, 1));
        let usual = Style::fitted(&[]);
        assert!(usual.appeal(building) > usual.appeal(blocking));

        let choices = [(); 3].map(|()| Choice { cells: vec![building, blocking], chosen: 1 });
        let blocker = Style::fitted(&choices);
        assert!(blocker.chance(blocker.appeal(building), blocker.appeal(blocking)) < FAVOURITE / 8);
    }
}
