//! What a search is given.

use std::sync::Arc;

use parking_lot::Mutex;

use super::limits::Limits;
use super::monte_carlo::Graph;
use super::params::Params;
use super::report::Report;
use super::transposition::TranspositionTable;
use crate::eval::Network;
use crate::position::{PointSet, Position};
use crate::simd::InstructionSet;
use crate::threats::EndingTable;

/// What a search is for, which says when it may stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A move to play, so a forced one needs no search.
    Move,
    /// A score and a verdict too.
    Score,
    /// Advice for a prover, which has no use for a shorter or a surer win than the first.
    AnyWin,
}

/// One search, and all that its threads share. [`run`](super::run) carries it out.
#[derive(Clone, Copy)]
pub struct Search<'a, R> {
    /// A game that has not ended.
    pub position: &'a Position<R>,
    /// The moves that may be played: some or all of the board's allowed points. The exhaustive search
    /// of an ending reports a win that begins with any move.
    pub legal: PointSet,
    pub network: &'a Arc<Network>,
    pub instructions: InstructionSet,
    pub table: &'a TranspositionTable,
    /// With this, the search may go best first. `legal` must then have every allowed point.
    pub graph: Option<&'a Graph>,
    pub params: &'a Params,
    pub limits: &'a Limits<'a>,
    pub threads: usize,
    pub max_depth: Option<i32>,
    /// With this, an ending first gets an exhaustive search.
    pub ending_table: Option<&'a Mutex<EndingTable>>,
    /// Chooses among equal moves.
    pub seed: u64,
    /// How many of the best moves to score.
    pub lines: usize,
    pub purpose: Purpose,
    /// Called after each depth, with a way to make a report for those who want one.
    pub progress: &'a (dyn Fn(&mut dyn FnMut() -> Report) + Sync),
}
