//! The transposition table, which the threads share without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::pruning::PLY;
use super::score::{DECISIVE, is_certain};
use super::shortlist::PackedShortlist;
use crate::eval::{Evaluation, Spread};
use crate::platform::memory::{Words, use_huge_pages, zeroed_words};
use crate::position::{Point, SLOTS};
use crate::simd;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search of one position found. Wins count their plies from that position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub score: i32,
    pub bound: Bound,
    /// The network's. Its value is within [`MAX_STATIC_VALUE`].
    pub static_eval: Evaluation,
    pub best: Option<Point>,
    pub depth: i32,
}

const NO_MOVE: usize = SLOTS - 1;
const DEPTH_MASK: i32 = (1 << 13) - 1;
const AGES: u8 = 16;
const AGE_SHIFT: u32 = u64::BITS - AGES.ilog2();
/// The most that fits an entry.
pub const MAX_STATIC_VALUE: i32 = (1 << 11) - 1;

impl TtEntry {
    /// Whether the score answers a search between `alpha` and `beta`, depth aside.
    #[inline]
    pub fn cuts(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.score as u16)
            | (self.static_eval.fall.index() as u64) << 16
            | u64::from((self.static_eval.value << 20) as u32)
            | (self.best.map_or(NO_MOVE, Point::index) as u64) << 32
            | (self.depth.clamp(0, DEPTH_MASK) as u64) << 41
            | (self.bound as u64) << 54
            | (self.static_eval.rise.index() as u64) << 56
            | u64::from(age) << AGE_SHIFT
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        let best = (data >> 32) as usize % SLOTS;
        Self {
            score: (data as i16).into(),
            static_eval: Evaluation {
                value: data as i32 >> 20,
                fall: Spread::from_bits(data >> 16),
                rise: Spread::from_bits(data >> 56),
            },
            best: (best != NO_MOVE).then_some(Point::from_index(best)),
            depth: (data >> 41) as i32 & DEPTH_MASK,
            bound: match data >> 54 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
        }
    }
}

/// The hash XOR the data, then the data. If two threads each write one word, the pair matches no
/// hash, so no lock is needed.
type PackedEntry = [AtomicU64; 2];
const BUCKET_SLOTS: usize = 4;
const BUCKET_BYTES: usize = BUCKET_SLOTS * size_of::<PackedEntry>();

/// A certain result that took a search is kept as if that had been this much deeper, so that a win
/// once found is still there on the next move.
const CERTAINTY_WORTH: i32 = 12 * PLY;

/// A number below `count`.
#[inline]
fn scaled(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}

pub struct TranspositionTable {
    words: Words,
    /// The first word that begins a cache line.
    first: usize,
    buckets: usize,
    /// They come after the buckets, and each is as large as one.
    shortlists: usize,
    age: AtomicU8,
}

impl TranspositionTable {
    /// A table of `bytes`, or of the largest half, quarter and so on that the system gives.
    pub fn new(bytes: usize) -> Option<Self> {
        const FEWEST_BUCKETS: usize = 1024;
        let sizes = std::iter::successors(Some(bytes / BUCKET_BYTES), |buckets| Some(buckets / 2));
        sizes.take_while(|&buckets| buckets >= FEWEST_BUCKETS).find_map(|lines| {
            let words = zeroed_words((lines + 1).checked_mul(2 * BUCKET_SLOTS)?)?;
            let first = words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<u64>();
            let shortlists = lines / 4;
            Some(Self {
                words,
                first,
                buckets: lines - shortlists,
                shortlists,
                age: AtomicU8::new(0),
            })
        })
    }

    pub fn bytes(&self) -> usize {
        (self.buckets + self.shortlists) * BUCKET_BYTES
    }

    /// Takes over the certain results of a smaller table.
    pub fn inherit(&mut self, smaller: &Self) {
        for [check, data] in smaller.lines()[..smaller.buckets].as_flattened().as_chunks().0 {
            let data = data.load(Relaxed);
            if is_certain(TtEntry::unpack(data).score) {
                self.store(check.load(Relaxed) ^ data, TtEntry::unpack(data));
            }
        }
    }

    pub fn use_huge_pages(&self, has_time: impl Fn() -> bool) {
        use_huge_pages(&self.words, has_time);
    }

    /// Makes what earlier searches stored the first to be replaced.
    pub fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline]
    fn lines(&self) -> &[[AtomicU64; 2 * BUCKET_SLOTS]] {
        self.words[self.first..].as_chunks().0
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[PackedEntry] {
        self.lines()[scaled(hash, self.buckets)].as_chunks().0
    }

    /// Where the position's shortlist is, if it has one.
    #[inline]
    pub fn shortlist(&self, hash: u64) -> &PackedShortlist {
        &self.lines()[self.buckets + scaled(hash, self.shortlists)]
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        simd::prefetch(&self.bucket(hash)[0]);
    }

    #[inline]
    pub fn probe(&self, hash: u64) -> Option<TtEntry> {
        self.bucket(hash).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == hash).then(|| TtEntry::unpack(data))
        })
    }

    /// The entry of a position that a search has won, if the table still has it.
    #[inline]
    pub fn win(&self, hash: u64) -> Option<TtEntry> {
        self.probe(hash).filter(|entry| entry.score >= DECISIVE)
    }

    #[inline]
    pub fn store(&self, hash: u64, mut entry: TtEntry) {
        let age = self.age.load(Relaxed);
        let bucket = self.bucket(hash);
        let (mut target, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let old = TtEntry::unpack(data);
            let staleness = i32::from(age.wrapping_sub((data >> AGE_SHIFT) as u8) % AGES);
            if slot[0].load(Relaxed) ^ data == hash {
                let keeps_more =
                    is_certain(old.score) || staleness == 0 && old.depth > entry.depth + 3 * PLY;
                if keeps_more && !is_certain(entry.score) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                target = slot;
                break;
            }
            let certainty = CERTAINTY_WORTH * i32::from(is_certain(old.score) && old.depth > 0);
            let worth =
                if data == 0 { i32::MIN } else { old.depth + certainty - 4 * PLY * staleness };
            if worth < least_worth {
                (target, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(age);
        target[0].store(hash ^ data, Relaxed);
        target[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::win_at;

    const ENTRY: TtEntry = TtEntry {
        score: -123,
        bound: Bound::Upper,
        static_eval: Evaluation {
            value: -MAX_STATIC_VALUE,
            fall: Spread::from_bits(15),
            rise: Spread::from_bits(9),
        },
        best: Some(Point::from_index(399)),
        depth: 700,
    };

    #[test]
    fn an_entry_comes_back_under_its_own_hash_alone() {
        let table = TranspositionTable::new(1 << 20).unwrap();
        table.store(77, ENTRY);
        assert_eq!(table.probe(77), Some(ENTRY));
        assert_eq!(table.probe(78), None);
    }

    #[test]
    fn a_certain_win_outlives_a_deeper_guess() {
        let table = TranspositionTable::new(1 << 20).unwrap();
        let win = TtEntry { score: win_at(9), depth: 0, ..ENTRY };
        table.store(77, win);
        table.store(77, ENTRY);
        assert_eq!(table.probe(77), Some(win));
        let mut larger = TranspositionTable::new(2 << 20).unwrap();
        larger.inherit(&table);
        assert_eq!(larger.probe(77), Some(win));
    }
}
