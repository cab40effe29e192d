//! One search thread's state.

use std::sync::Arc;

use super::limits::NodeCounter;
use super::params::Params;
use super::score::{MAX_VALUE, rebased};
use super::setup::Search;
use super::shortlist::Shortlist;
use super::transposition::{TranspositionTable, TtEntry};
use crate::eval::{Evaluator, RankedMove};
use crate::position::{FixedRule, POINTS, Point, PointSet, Position, SLOTS, mix};
use crate::threats::{Win, vcf};

/// The moves that a VCF search below the root may make.
pub const VCF_BUDGET: i32 = 64;

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone, Copy)]
pub struct Frame {
    pub static_eval: i32,
    /// The move that last gave a cutoff at this ply.
    pub killer: Point,
}

pub struct Worker<'a, R> {
    pub position: Position<R>,
    pub evaluator: Evaluator,
    pub table: &'a TranspositionTable,
    pub params: &'a Params,
    pub counter: NodeCounter<'a>,
    /// The history heuristic: for each colour, what a move's past cutoffs add to its logit.
    pub history: [[i16; SLOTS]; 2],
    pub stack: Vec<Frame>,
    /// The move lists of the nodes in the current line.
    pub moves: Vec<RankedMove>,
    /// No line is searched beyond this ply, however it is extended.
    pub max_ply: usize,
    seed: u64,
}

impl<'a, R: FixedRule> Worker<'a, R> {
    /// A worker at the root, which stops at `percent` of the budget.
    pub fn new(search: &'a Search<'a, R>, percent: u32) -> Self {
        let network = Arc::clone(search.network);
        Self {
            evaluator: Evaluator::new(network, search.position.size(), search.instructions),
            position: search.position.clone(),
            table: search.table,
            params: search.params,
            counter: NodeCounter::new(search.limits, percent),
            history: [[0; SLOTS]; 2],
            stack: vec![Frame { static_eval: 0, killer: Point::from_index(POINTS) }; POINTS + 2],
            moves: Vec::with_capacity(4 * POINTS),
            max_ply: POINTS,
            seed: search.seed,
        }
    }

    #[inline]
    pub fn make(&mut self, point: Point) {
        self.table.prefetch(self.position.hash_after(point));
        self.position.make(point);
        self.counter.count(1);
    }

    /// The network's value, blurred a little by the seed so that games vary among equal moves.
    #[inline]
    pub fn evaluate(&mut self) -> i32 {
        let blur = (mix(self.position.hash() ^ self.seed) % 7) as i32 - 3;
        (self.evaluator.value(&self.position) + blur).clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// The policy's best of the position's `likely` moves.
    #[inline]
    pub fn shortlist(&mut self, likely: PointSet) -> Shortlist {
        let (hash, start) = (self.position.hash(), self.moves.len());
        let packed = self.table.shortlist(hash);
        Shortlist::load(packed, hash).unwrap_or_else(|| {
            self.evaluator.rank(&self.position, likely, &mut self.moves);
            let shortlist = Shortlist::of(&mut self.moves[start..]);
            self.moves.truncate(start);
            shortlist.store(packed, hash);
            shortlist
        })
    }

    /// Looks for a VCF, and counts its moves as nodes.
    #[inline]
    pub fn vcf(&mut self) -> Option<Win> {
        let mut budget = VCF_BUDGET;
        let win = vcf(&mut self.position, &mut budget);
        self.counter.count((VCF_BUDGET - budget) as u64);
        win
    }

    /// The table's entry for the position, which is `ply` from the root. Its wins count from there.
    #[inline]
    pub fn probe(&self, ply: usize) -> Option<TtEntry> {
        let entry = self.table.probe(self.position.hash())?;
        Some(TtEntry { score: rebased(entry.score, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, ply: usize, entry: TtEntry) {
        let score = rebased(entry.score, ply as i32);
        self.table.store(self.position.hash(), TtEntry { score, ..entry });
    }
}
