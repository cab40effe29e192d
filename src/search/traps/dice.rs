//! Chance that a seed repeats.

use crate::position::mix;
use crate::search::logarithm::{DOUBLING, log2};

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        (((mix(self.0) >> 32) * count as u64) >> 32) as usize
    }

    /// A number from about a normal curve around 0.
    pub fn normal(&mut self, spread: i32) -> i32 {
        (0..3).map(|_| self.below(2 * spread as usize + 1) as i32 - spread).sum()
    }

    /// The logarithm of a number between 0 and 1.
    pub fn log_of_a_fraction(&mut self) -> i32 {
        log2(1 + self.below(1 << 16) as u64) - 16 * DOUBLING
    }
}
