//! A position's record in the graph: a head, and then its edges, likeliest first.
//!
//! The threads read and write single words, with no lock. One may so undo another's update, but the
//! next playout works every estimate out afresh. What a win or a loss rests on, the hash and the
//! edges' moves, never changes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::estimate::{Estimate, UNIT, result_of};
use crate::eval::{Evaluation, Spread};
use crate::position::Point;

const HASH: usize = 0;
const ESTIMATE: usize = 1;
const COUNTS: usize = 2;
const FIRST_SIGHT: usize = 3;
const HEAD_WORDS: usize = 4;
const EDGE_WORDS: usize = 2;

/// A bit that the first sight leaves free in its word.
const IS_COPIED: u64 = 1 << 63;

/// Counts of visits stop here.
pub const MOST_VISITS: u32 = 1 << 30;

/// A move, and the blocks that it forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub point: Point,
    /// The policy's probability, in 65,536ths.
    pub prior: u16,
    /// It includes those that a thread is still making.
    pub visits: u32,
    /// For the side that makes the move.
    pub estimate: Estimate,
}

impl Edge {
    #[inline]
    fn load([word, estimate]: &[AtomicU64; EDGE_WORDS]) -> Self {
        let word = word.load(Relaxed);
        Self {
            point: Point::from_index((word >> 48) as usize),
            prior: (word >> 32) as u16,
            visits: word as u32,
            estimate: Estimate::unpack(estimate.load(Relaxed)),
        }
    }
}

/// What the network said of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstSight {
    pub evaluation: Evaluation,
    /// Its expected result, once corrected.
    pub mean: i32,
    pub deviation: i32,
}

impl FirstSight {
    /// For a position that needed no evaluation.
    pub const NONE: Self = Self { evaluation: Evaluation::EVEN, mean: 0, deviation: 0 };

    /// Its deviation is mostly its fall, which is what the side that moved may hope for.
    #[inline]
    pub fn of(evaluation: Evaluation) -> Self {
        let Evaluation { value, fall, rise } = evaluation;
        let [low, mean, high] = [value - fall.score(), value, value + rise.score()].map(result_of);
        Self { evaluation, mean, deviation: (2 * (mean - low) + (high - mean)).min(3 * UNIT) / 3 }
    }

    /// The same with a mean that is higher by `error`, but keeps its distance from a win and from a loss.
    #[inline]
    pub fn corrected(self, error: i32) -> Self {
        let error = error.clamp(-(UNIT + self.mean) * 3 / 4, (UNIT - self.mean) * 3 / 4);
        Self { mean: self.mean + error, ..self }
    }

    #[inline]
    pub fn estimate(self) -> Estimate {
        Estimate { mean: self.mean, minimax: self.mean, deviation: self.deviation, score: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a>(&'a [AtomicU64]);

impl<'a> Node<'a> {
    pub const fn words(edges: usize) -> usize {
        HEAD_WORDS + EDGE_WORDS * edges
    }

    /// The node that `words` begin with, if it has that hash.
    #[inline]
    pub fn at(words: &'a [AtomicU64], hash: u64) -> Option<Self> {
        let head = Self(words.get(..HEAD_WORDS)?);
        if head.hash() != hash {
            return None;
        }
        words.get(..Self::words(head.width())).map(Self)
    }

    /// Fills `words` with a node that has been visited once and has no edges.
    #[inline]
    pub fn leaf(words: &'a [AtomicU64], hash: u64, sight: FirstSight, estimate: Estimate) -> Self {
        let FirstSight { evaluation: Evaluation { value, fall, rise }, mean, deviation } = sight;
        let parts = [(fall.index() << 8 | rise.index()) as i32, value, deviation, mean];
        let sight = parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part as u16));
        for (word, value) in words.iter().zip([hash, estimate.pack(), 1, sight]) {
            word.store(value, Relaxed);
        }
        Self(words)
    }

    /// Copies it to `words`. If they have room for more edges, those must then be set. `moves` is how
    /// many it may have in the end.
    #[inline]
    pub fn copy_to(self, words: &'a [AtomicU64], moves: usize) -> Self {
        for (to, from) in words.iter().zip(self.0) {
            to.store(from.load(Relaxed), Relaxed);
        }
        let width = (words.len() - HEAD_WORDS) / EDGE_WORDS;
        let counts = u64::from(self.visits()) | (width as u64) << 32 | (moves as u64) << 48;
        words[COUNTS].store(counts, Relaxed);
        words[FIRST_SIGHT].store(self.word(FIRST_SIGHT) & !IS_COPIED, Relaxed);
        self.0[FIRST_SIGHT].store(self.word(FIRST_SIGHT) | IS_COPIED, Relaxed);
        Self(words)
    }

    #[inline]
    fn word(self, index: usize) -> u64 {
        self.0[index].load(Relaxed)
    }

    #[inline]
    pub fn hash(self) -> u64 {
        self.word(HASH)
    }

    #[inline]
    pub fn estimate(self) -> Estimate {
        Estimate::unpack(self.word(ESTIMATE))
    }

    #[inline]
    pub fn visits(self) -> u32 {
        self.word(COUNTS) as u32
    }

    /// Whether a newer record has taken its place.
    #[inline]
    pub fn is_copied(self) -> bool {
        self.word(FIRST_SIGHT) & IS_COPIED != 0
    }

    /// How many edges it has.
    #[inline]
    pub fn width(self) -> usize {
        usize::from((self.word(COUNTS) >> 32) as u16)
    }

    /// How many moves the policy has ranked, with an edge or without.
    #[inline]
    pub fn moves(self) -> usize {
        (self.word(COUNTS) >> 48) as usize
    }

    #[inline]
    pub fn first_sight(self) -> FirstSight {
        let word = self.word(FIRST_SIGHT);
        let [mean, deviation, value] = [0, 16, 32].map(|at| i32::from((word >> at) as i16));
        let [fall, rise] = [56, 48].map(|at| Spread::from_bits(word >> at));
        FirstSight { evaluation: Evaluation { value, fall, rise }, mean, deviation }
    }

    #[inline]
    pub fn update(self, estimate: Estimate, visits: u32) {
        self.0[ESTIMATE].store(estimate.pack(), Relaxed);
        let counts = self.word(COUNTS) >> 32 << 32 | u64::from(visits.min(MOST_VISITS));
        self.0[COUNTS].store(counts, Relaxed);
    }

    #[inline]
    fn edge_words(self) -> &'a [[AtomicU64; EDGE_WORDS]] {
        self.0[HEAD_WORDS..].as_chunks().0
    }

    #[inline]
    pub fn edges(self) -> impl Iterator<Item = Edge> + Clone {
        self.edge_words().iter().map(Edge::load)
    }

    #[inline]
    pub fn edge(self, index: usize) -> Option<Edge> {
        self.edge_words().get(index).map(Edge::load)
    }

    /// The edges that have been visited.
    #[inline]
    pub fn tried(self) -> impl Iterator<Item = Edge> + Clone {
        self.edges().take_while(|edge| edge.visits > 0)
    }

    #[inline]
    pub fn set_edge(self, index: usize, Edge { point, prior, visits, estimate }: Edge) {
        let word = (point.index() as u64) << 48 | u64::from(prior) << 32;
        let [first, second] = &self.edge_words()[index];
        second.store(estimate.pack(), Relaxed);
        first.store(word | u64::from(visits.min(MOST_VISITS)), Relaxed);
    }
}
