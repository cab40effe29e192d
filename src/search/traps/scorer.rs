//! A model of a fallible opponent: it scores each cell by the stones in its windows, and sees little else.

use std::iter::zip;

use super::dice::Dice;
use crate::search::logarithm::{DOUBLING, exp2, log2};

/// The kinds of window: empty, with one to three of the opponent's stones, and with one to three of
/// the engine's.
pub const KINDS: usize = 7;
/// What a typical player gives for each kind.
const USUAL_WEIGHTS: [u64; KINDS] = [16, 64, 450, 4000, 64, 450, 5000];
/// A scorer's traits are how far it lies from that player: in each weight, in all those for building,
/// and in how steeply they rise. These are the places of the last two.
const BUILDING: usize = KINDS;
const STEEPNESS: usize = KINDS + 1;
/// The powers of its score that a cell's chance may go with.
pub const SHARPNESSES: [i32; 4] = [4, 12, 40, 300];
/// The fours in the longest win that it may see: none, an open four, a four and a three, or any VCF.
pub const FORESIGHTS: [u32; 4] = [0, 1, 2, 8];
/// One player in so many builds nothing.
const BLOCKERS: usize = 8;

/// How far players differ in a trait.
fn spread(place: usize) -> i32 {
    match place {
        BUILDING => DOUBLING * 13 / 10,
        STEEPNESS => DOUBLING * 7 / 10,
        _ => DOUBLING / 2,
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

#[derive(Clone, Copy)]
pub struct Scorer {
    traits: [i32; KINDS + 2],
    only_blocks: bool,
    /// Places in [`SHARPNESSES`] and [`FORESIGHTS`].
    pub sharpness: usize,
    pub foresight: usize,
    pub weights: [u32; KINDS],
}

impl Scorer {
    /// One of all the players that there may be.
    pub fn any(dice: &mut Dice) -> Self {
        let mut scorer = Self {
            traits: [0; _],
            only_blocks: false,
            sharpness: 0,
            foresight: 0,
            weights: [0; _],
        };
        scorer.traits = std::array::from_fn(|place| dice.normal(spread(place)));
        (0..3).for_each(|habit| scorer.draw_habit(habit, dice));
        scorer.weighed()
    }

    fn draw_habit(&mut self, habit: usize, dice: &mut Dice) {
        match habit {
            0 => self.only_blocks = dice.below(BLOCKERS) == 0,
            // Half of all players always take their best cell, and half see nothing ahead.
            1 => self.sharpness = [0, 1, 2, 3, 3, 3][dice.below(6)],
            _ => self.foresight = [0, 0, 0, 1, 2, 3][dice.below(6)],
        }
    }

    /// A player like this one. Such steps keep each player as common as [`Self::any`] has it.
    pub fn neighbour(mut self, dice: &mut Dice) -> Self {
        if dice.below(4) == 0 {
            self.draw_habit(dice.below(3), dice);
        } else {
            // The squares of each two add up to 1, in 25ths.
            let [kept, new] = [[24, 7], [20, 15], [0, 25]][dice.below(3)];
            for (place, value) in self.traits.iter_mut().enumerate() {
                if dice.below(3) == 0 {
                    *value = (kept * *value + new * dice.normal(spread(place))) / 25;
                }
            }
        }
        self.weighed()
    }

    fn weighed(self) -> Self {
        let weights = std::array::from_fn(|kind| {
            let (stones, builds) = if kind > 3 { (kind - 3, false) } else { (kind, kind > 0) };
            let shift = self.traits[kind]
                + (stones as i32 - 1) * self.traits[STEEPNESS]
                + self.traits[BUILDING] * if builds { 2 } else { i32::from(kind == 0) } / 2;
            let weight = exp2(log2(USUAL_WEIGHTS[kind]) + shift).min(1 << 17) as u32;
            if builds && self.only_blocks { 0 } else { weight }
        });
        Self { weights, ..self }
    }

    /// How much it likes a cell; never 0.
    pub fn score(&self, cell: CellFeatures) -> u64 {
        let is_shunned = self.foresight + usize::from(cell.shunned_by) >= FORESIGHTS.len();
        let worth: u32 =
            zip(self.weights, cell.windows).map(|(it, count)| it * u32::from(count)).sum();
        1 + u64::from(worth) * u64::from(!is_shunned)
    }
}
