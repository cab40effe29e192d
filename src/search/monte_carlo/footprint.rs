//! What the histories know a move by, and the words in which they keep what they learn of it.

use std::sync::atomic::AtomicU64;

use crate::position::{FixedRule, Point, Position, SLOTS};
use crate::simd;

const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
const POINTS_AND_COLOURS: u64 = 2 * SLOTS as u64;

/// A point and the side to move, and above them a hash of the point's line patterns.
#[derive(Clone, Copy, Default)]
pub struct Footprint(pub u64);

impl Footprint {
    #[inline]
    pub fn of(position: &Position<impl FixedRule>, point: Point) -> Self {
        let patterns = position.patterns(point).into_iter().rev();
        let shapes = patterns.fold(0, |all, pattern| all << 16 | pattern.index() as u64);
        let place = (2 * point.index() + position.to_move().index()) as u64;
        Self(shapes.wrapping_mul(SCATTER) & !(POINTS_AND_COLOURS - 1) | place)
    }

    /// The point and the side alone.
    #[inline]
    pub fn place(self) -> u64 {
        self.0 % POINTS_AND_COLOURS
    }
}

/// A hash of some footprints.
#[derive(Clone, Copy)]
pub struct Key(u32);

impl Key {
    #[inline]
    pub fn of(footprints: u64) -> Self {
        Self((footprints.wrapping_mul(SCATTER) >> 32) as u32)
    }

    /// The bits that have least to do with its word, and so tell apart the keys that share one.
    #[inline]
    pub fn tag(self) -> u16 {
        self.0 as u16
    }
}

/// A word for each key.
#[derive(Clone, Copy)]
pub struct KeyedWords<'a>(pub &'a [AtomicU64]);

impl<'a> KeyedWords<'a> {
    /// How many a history gets in a graph of `total`: few enough to stay in the processor's cache.
    pub fn share_of(total: usize) -> usize {
        (total / 16).min(1 << 15)
    }

    /// Which word is the key's. There are few enough for 16 bits.
    #[inline]
    pub fn index(self, key: Key) -> u16 {
        ((u64::from(key.0) * self.0.len() as u64) >> 32) as u16
    }

    #[inline]
    pub fn at(self, index: u16) -> &'a AtomicU64 {
        &self.0[usize::from(index)]
    }

    #[inline]
    pub fn word(self, key: Key) -> &'a AtomicU64 {
        self.at(self.index(key))
    }

    #[inline]
    pub fn prefetch(self, key: Key) {
        simd::prefetch(self.word(key));
    }
}
