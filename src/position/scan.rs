//! Finds the points with strong threats, 64 at a time.
#![allow(clippy::inline_always)]

use super::point::SLOTS;
use super::point_set::PointSet;
use super::threat::{Threat, ThreatPair};
use crate::game::Colour;
use crate::simd::{Kernels, Task};

pub struct Scan<'a> {
    pub threats: &'a [ThreatPair; SLOTS],
    /// Whose threats count, if not both colours'.
    pub only: Option<Colour>,
    pub least: Threat,
}

impl Task for Scan<'_> {
    type Output = PointSet;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> PointSet {
        let mask = self.only.map_or(u8::MAX, ThreatPair::mask);
        let mut set = PointSet::EMPTY;
        for (word, pairs) in set.0.iter_mut().zip(self.threats.as_chunks::<64>().0) {
            let mut numbers = [0; 64];
            for i in 0..64 {
                let pair = ThreatPair(pairs[i].0 & mask);
                numbers[i] = pair.number(Colour::White).max(pair.number(Colour::Black));
            }
            *word = kernels.bytes_at_least(&numbers, self.least as u8);
        }
        set
    }
}
