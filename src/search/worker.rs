//! One search thread's state.

use std::sync::Arc;

use super::limits::NodeCounter;
use super::params::{AlphaBetaParams, GraphParams};
use super::refutations::Refutations;
use super::score::rebased;
use super::setup::Search;
use super::shortlist::Shortlist;
use super::transposition::{MAX_STATIC_VALUE, TranspositionTable, TtEntry};
use crate::eval::{Evaluation, Evaluator, RankedMove};
use crate::position::{FixedRule, POINTS, Point, PointSet, Position, mix};
use crate::threats::{Win, vcf};

/// The moves that a VCF search below the root may make.
pub const VCF_BUDGET: i32 = 96;

pub struct Worker<'a, R> {
    pub position: Position<R>,
    pub evaluator: Evaluator,
    pub table: &'a TranspositionTable,
    pub params: &'a AlphaBetaParams,
    pub graph_params: &'a GraphParams,
    pub counter: NodeCounter<'a>,
    pub refutations: Refutations,
    /// The static evaluation at each ply of the line that the search is in.
    pub static_evals: Vec<Evaluation>,
    /// Room for the policy's answer.
    pub moves: Vec<RankedMove>,
    /// No line is searched beyond this ply, however it is extended.
    pub max_ply: usize,
    seed: u64,
}

impl<'a, R: FixedRule> Worker<'a, R> {
    /// A worker at the root, which stops at `percent` of the budget.
    pub fn new(search: &'a Search<'a, R>, percent: u32) -> Self {
        let network = Arc::clone(search.network);
        let mut position = search.position.clone();
        position.instructions = search.instructions;
        Self {
            evaluator: Evaluator::for_position(network, search.position, search.instructions),
            position,
            table: search.table,
            params: &search.params.alpha_beta,
            graph_params: &search.params.graph,
            counter: NodeCounter::new(search.limits, percent),
            refutations: Refutations::new(),
            static_evals: vec![Evaluation::EVEN; POINTS + 2],
            moves: Vec::with_capacity(POINTS),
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
    pub fn evaluate(&mut self) -> Evaluation {
        let blur = (mix(self.position.hash() ^ self.seed) % 7) as i32 - 3;
        let evaluation = self.evaluator.evaluate(&self.position);
        let value = (evaluation.value + blur).clamp(-MAX_STATIC_VALUE, MAX_STATIC_VALUE);
        Evaluation { value, ..evaluation }
    }

    /// The policy's best of the position's `likely` moves.
    #[inline]
    pub fn shortlist(&mut self, likely: PointSet) -> Shortlist {
        let hash = self.position.hash();
        let packed = self.table.shortlist(hash);
        Shortlist::load(packed, hash).unwrap_or_else(|| {
            self.moves.clear();
            let best = self.evaluator.rank(&self.position, likely, &mut self.moves);
            let shortlist = Shortlist::of(&self.moves, best);
            shortlist.store(packed, hash);
            shortlist
        })
    }

    /// Looks for a VCF.
    #[inline]
    pub fn vcf(&mut self) -> Option<Win> {
        self.search_fours(vcf)
    }

    /// Runs a search of fours on a VCF's budget, and counts its moves as nodes.
    #[inline]
    pub fn search_fours<T>(&mut self, search: impl FnOnce(&mut Position<R>, &mut i32) -> T) -> T {
        let mut budget = VCF_BUDGET;
        let found = search(&mut self.position, &mut budget);
        self.counter.count((VCF_BUDGET - budget) as u64);
        found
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
