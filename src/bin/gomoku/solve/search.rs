//! What the commands see of a search for a proof, whether it is the solver's or the blocker's.

use std::time::Duration;

use anyhow::{Result, ensure};
use gomoku::game::{Board, Cell, Outcome, Rule, Size};
use gomoku::internals::strategy::Finisher;

use super::writer::Form;
use crate::shard::Shard;

/// How often a search asks whether to go on.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub trait ProofSearch {
    /// Works on every core until there is no more to do, or `goes_on` says no. It runs only once.
    fn run(&self, goes_on: &mut dyn FnMut() -> Result<bool>) -> Result<StopReason>;

    fn size(&self) -> Size;

    /// The effort so far, in nodes.
    fn work(&self) -> u64;

    fn progress(&self) -> Progress;

    /// The proof so far, which has gaps unless the position is solved.
    fn certificate(&self, form: Form) -> Vec<u8>;
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// The only result to try for.
    pub claim: Option<Outcome>,
    /// Prove an empty board's result for every board down to this one.
    pub least: Option<Size>,
    pub memory_mb: usize,
    pub shard: Shard,
    pub finisher_nodes: u64,
    /// Whether to play only the moves of the certificate that it starts from, and those only where
    /// the finisher is not enough.
    pub trims: bool,
}

impl Settings {
    pub fn new(memory_mb: usize) -> Self {
        let (shard, finisher_nodes) = (Shard::WHOLE, Finisher::MOST_NODES);
        Self { claim: None, least: None, memory_mb, shard, finisher_nodes, trims: false }
    }

    /// Refuses what cannot be solved.
    pub fn check(&self, board: &Board) -> Result<()> {
        let (rule, size) = (board.rule(), board.size());
        ensure!(rule == Rule::Freestyle, "only freestyle can be solved, and this game is {rule}");
        ensure!(board.outcome().is_none(), "the game is over");
        let least = self.least.unwrap_or(size);
        ensure!(least.fits_in(size), "a {least} board does not fit in a {size} one");
        let is_empty = board.stones().next().is_none();
        ensure!(is_empty || least == size, "only an empty board can stand for smaller ones");
        Ok(())
    }
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// It has a whole strategy, which is yet to be checked.
    Solved,
    /// Its shard is done, or it sees no way to any result.
    NoMoves,
    OutOfMemory,
    /// Its caller wanted that.
    Asked,
}

/// One of the opponent's turns, on the line that is being worked on.
#[derive(Clone)]
pub struct Stage {
    /// The opponent's move that led here, or `None` for a pass or the start, and the prover's answer.
    pub moves: [Option<Cell>; 2],
    pub answered: usize,
    /// The replies that may need an answer.
    pub replies: usize,
}

pub struct Progress {
    pub claim: Outcome,
    /// The positions that have been proved, each with all that follows it.
    pub positions: u64,
    /// The first has the first replies of all the strategies that the claim needs.
    pub line: Vec<Stage>,
}
