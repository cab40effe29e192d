//! Sets of windows, a bit each, and the opponent's stones in them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::position::{Point, PointSet, SLOTS};

/// Enough for the 1,152 windows of the largest board.
const WORDS: usize = 18;

#[derive(Clone, Copy, Default)]
pub struct WindowSet([u64; WORDS]);

impl WindowSet {
    fn combine(mut self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = word(*own, other));
        self
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }
}

impl BitAnd for WindowSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for WindowSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl Sub for WindowSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}

/// The windows that the opponent may fill.
pub struct Windows {
    pub all: WindowSet,
    points: Vec<PointSet>,
    through: Vec<WindowSet>,
}

impl Windows {
    pub fn new(points: Vec<PointSet>) -> Self {
        let (mut all, mut through) = (WindowSet::default(), vec![WindowSet::default(); SLOTS]);
        for (number, &window) in points.iter().enumerate() {
            all.0[number / 64] |= 1 << (number % 64);
            for point in window {
                through[point.index()].0[number / 64] |= 1 << (number % 64);
            }
        }
        Self { all, points, through }
    }

    pub fn through(&self, point: Point) -> WindowSet {
        self.through[point.index()]
    }

    /// The points of all these windows.
    pub fn points_of(&self, windows: WindowSet) -> PointSet {
        windows.iter().fold(PointSet::EMPTY, |all, window| all | self.points[window])
    }

    pub fn points(&self, window: usize) -> PointSet {
        self.points[window]
    }
}

/// How far the opponent has got with each window.
#[derive(Clone, Copy)]
pub struct WindowCounts {
    /// The windows with none of the prover's stones.
    pub open: WindowSet,
    /// Set `n` has the windows that lack at most `n + 1` of the opponent's stones.
    lacking: [WindowSet; 4],
}

impl WindowCounts {
    pub fn new(windows: &Windows) -> Self {
        Self { open: windows.all, lacking: [WindowSet::default(); 4] }
    }

    pub fn add_provers_stone(&mut self, through: WindowSet) {
        self.open = self.open - through;
    }

    pub fn add_opponents_stone(&mut self, through: WindowSet) {
        tighten(&mut self.lacking, through);
    }

    /// The open windows that lack at most this many of the opponent's stones, from 1 to 4.
    pub fn lacking_at_most(&self, stones: usize) -> WindowSet {
        self.lacking[stones - 1] & self.open
    }

    /// The Erdős-Selfridge sum of those open windows that are `among` these, in 32nds.
    pub fn danger(&self, among: WindowSet) -> u32 {
        let open = self.open & among;
        open.len() + (0..4).map(|n| (self.lacking[n] & open).len() << (3 - n)).sum::<u32>()
    }
}

/// Moves each of `windows` into the next smaller of these nested sets.
pub fn tighten(nested: &mut [WindowSet; 4], windows: WindowSet) {
    for level in 0..3 {
        nested[level] = nested[level] | nested[level + 1] & windows;
    }
    nested[3] = nested[3] | windows;
}
