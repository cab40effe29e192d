use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::point::{POINTS, Point};

pub const WORDS: usize = POINTS.div_ceil(64);

/// A set of points, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointSet(pub(super) [u64; WORDS]);

impl PointSet {
    /// The set with no point.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set with one point.
    #[inline]
    pub const fn of(point: Point) -> Self {
        let mut set = Self::EMPTY;
        set.insert(point);
        set
    }

    /// Adds `point`.
    #[inline]
    pub const fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    /// Takes `point` out.
    #[inline]
    pub const fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    /// Whether `point` is in the set.
    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 != 0
    }

    /// Whether there is no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its points, lowest first, for a loop that visits many. Where a word ends cannot be predicted, so
    /// going on to the next takes no branch.
    #[inline]
    pub fn in_bulk(&self) -> impl Iterator<Item = Point> {
        let mut used = self.0.iter().rev().fold(0, |used, &word| used << 1 | u32::from(word != 0));
        let lowest = |used: u32| self.0[(used | 1 << (WORDS - 1)).trailing_zeros() as usize];
        let mut bits = lowest(used);
        std::iter::from_fn(move || {
            let later = used & used.checked_sub(1)?;
            let index = 64 * used.trailing_zeros() + bits.trailing_zeros();
            let rest = bits & bits.wrapping_sub(1);
            bits = select_unpredictable(rest == 0, lowest(later), rest);
            used = select_unpredictable(rest == 0, later, used);
            Some(Point::from_index(index as usize))
        })
    }

    /// The lowest point.
    #[inline]
    pub fn first(self) -> Option<Point> {
        self.into_iter().next()
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $word:expr) => {
        impl $operator for PointSet {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for (own, other) in self.0.iter_mut().zip(other.0) {
                    *own = $word(*own, other);
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |own: u64, other: u64| own & !other);

/// The points of a set, lowest first.
pub struct PointIter {
    set: PointSet,
    word: usize,
    bits: u64,
}

impl Iterator for PointIter {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.set.0.get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Point::from_index(self.word * 64 + bit))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let later = self.set.0.iter().skip(self.word + 1);
        let count = later.chain([&self.bits]).map(|word| word.count_ones() as usize).sum();
        (count, Some(count))
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = PointIter;

    #[inline]
    fn into_iter(self) -> PointIter {
        PointIter { set: self, word: 0, bits: self.0[0] }
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}
