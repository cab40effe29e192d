//! Alpha-beta search: from a board and a budget to the best moves.

mod branches;
mod deepening;
mod depth;
mod exact;
mod limits;
mod line;
mod node;
mod ordering;
mod params;
mod plan;
mod report;
mod root;
mod score;
mod table;
mod threads;
mod verdict;
mod worker;

use std::sync::Arc;

pub use limits::{Budget, Limits};
pub use report::Report;
pub use table::Table;
pub use verdict::Verdict;

use crate::eval::Network;
use crate::game::Board;
use crate::position::PointSet;
use crate::simd::InstructionSet;

/// One search, and all that its threads share. [`Search::run`] carries it out.
pub struct Search<'a> {
    /// A game that has not ended.
    pub board: &'a Board,
    /// The moves that may be played: some or all of the board's empty points.
    pub legal: PointSet,
    pub network: &'a Arc<Network>,
    pub instructions: InstructionSet,
    pub table: &'a Table,
    pub limits: &'a Limits<'a>,
    pub threads: usize,
    pub max_depth: Option<i32>,
    /// Chooses among equal moves.
    pub seed: u64,
    /// How many of the best moves to score.
    pub lines: usize,
    /// Whether to search even when the move is plain.
    pub wants_score: bool,
    /// Called after each depth, with a way to make a report for those who want one.
    pub progress: &'a (dyn Fn(&mut dyn FnMut() -> Report) + Sync),
}
