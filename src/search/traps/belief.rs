//! Which player the opponent is can only be guessed. A particle filter draws many that fit its moves.

use std::cmp::Reverse;

use super::dice::Dice;
use super::scorer::{CellFeatures, SHARPNESSES, Scorer};
use crate::search::logarithm::{DOUBLING, exp2, log2};

const SCORERS: usize = 128;
/// The steps that each takes after the first choice.
const STEPS: usize = 16;
/// The logarithm of a chance of 1.
const CERTAINTY: i32 = 16 * DOUBLING;
/// Any cell is taken to be played once in so many moves, whatever the scorer says.
const ODD_MOVES: u64 = 200;
/// The most cells that a choice is taken to have been among.
const MOST_CELLS: usize = 16;

/// A free choice that the opponent has made.
pub struct ObservedMove {
    /// Those that some player might have chosen, the chosen one first.
    cells: Vec<CellFeatures>,
}

impl ObservedMove {
    pub fn new(chosen: CellFeatures, others: &[CellFeatures], dice: &mut Dice) -> Self {
        /// A cell counts if one of so many players gives it so many 256ths of its best score.
        const JUDGES: usize = 10;
        const LEAST_APPEAL: u64 = 160;
        let mut appeals: Vec<_> = others.iter().map(|&cell| (0, cell)).collect();
        for scorer in [(); JUDGES].map(|()| Scorer::any(dice)) {
            let most = others.iter().map(|&cell| scorer.score(cell)).max().unwrap_or(1);
            for (appeal, cell) in &mut appeals {
                *appeal = (256 * scorer.score(*cell) / most).max(*appeal);
            }
        }
        appeals.sort_by_key(|&(appeal, _)| Reverse(appeal));
        let likely = appeals
            .into_iter()
            .take_while(|&(appeal, _)| appeal > LEAST_APPEAL)
            .map(|(_, cell)| cell);
        Self { cells: [chosen].into_iter().chain(likely).take(MOST_CELLS).collect() }
    }

    /// The logarithm of the chance that `scorer` would have made it.
    fn fit(&self, scorer: &Scorer) -> i32 {
        let mut worths = [0; MOST_CELLS];
        worths.iter_mut().zip(&self.cells).for_each(|(score, &cell)| *score = scorer.score(cell));
        let (most, power) = (worths.into_iter().max().unwrap_or(1), SHARPNESSES[scorer.sharpness]);
        // Further below the best than this, a cell has next to no chance.
        let least = most * power as u64 / (power as u64 + 6);
        let chance = |score| {
            if score > least { exp2(CERTAINTY + power * (log2(score) - log2(most))) } else { 0 }
        };
        let all: u64 = worths.into_iter().map(chance).sum();
        log2(exp2(CERTAINTY) * chance(worths[0]) / all + exp2(CERTAINTY) / ODD_MOVES) - CERTAINTY
    }
}

/// Scorers, each about as often as it explains `choices`, unless it gets late first.
pub fn likely_scorers(
    choices: &[ObservedMove],
    dice: &mut Dice,
    is_late: impl Fn() -> bool,
) -> Option<Vec<Scorer>> {
    let mut crowd: Vec<(Scorer, i32)> = (0..SCORERS).map(|_| (Scorer::any(dice), 0)).collect();
    for (number, choice) in choices.iter().enumerate() {
        if is_late() {
            return None;
        }
        let (mut total, mut sums) = (0, Vec::with_capacity(SCORERS));
        for (scorer, fit) in &mut crowd {
            let more = choice.fit(scorer);
            (*fit, total) = (*fit + more, total + exp2(CERTAINTY + more));
            sums.push(total);
        }
        let marks = (0..SCORERS as u64).map(|at| total * (2 * at + 1) / (2 * SCORERS as u64));
        crowd = marks.map(|mark| crowd[sums.partition_point(|&sum| sum <= mark)]).collect();
        // A Metropolis walk makes the copies differ. Its steps get dearer as the choices add up.
        for (scorer, fit) in &mut crowd {
            for _ in 0..STEPS.div_ceil(number + 1) {
                let other = scorer.neighbour(dice);
                let other_fit = choices[..=number].iter().map(|choice| choice.fit(&other)).sum();
                if other_fit - *fit >= dice.log_of_a_fraction() {
                    (*scorer, *fit) = (other, other_fit);
                }
            }
        }
    }
    Some(crowd.into_iter().map(|(scorer, _)| scorer).collect())
}

#[cfg(test)]
mod tests {
    use super::super::scorer::kind;
    use super::*;

    #[test]
    fn a_player_who_only_blocks_is_soon_known_for_one() {
        let [building, blocking] = [(2, 0), (0, 1)].map(|(opponents, engines)| {
            let mut features = CellFeatures::default();
            features.windows[kind(opponents, engines).unwrap()] = 2;
            features
        });
        let builders = |choices: &[ObservedMove]| {
            let scorers = likely_scorers(choices, &mut Dice(1), || false).unwrap();
            scorers.iter().filter(|it| it.score(building) > it.score(blocking)).count()
        };
        let choices = [(); 3].map(|()| ObservedMove::new(blocking, &[building], &mut Dice(2)));
        assert!(builders(&[]) > SCORERS / 2 && builders(&choices) < SCORERS / 10);
        assert!(likely_scorers(&choices, &mut Dice(1), || true).is_none());
    }
}
