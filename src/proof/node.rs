//! The parts of a stored strategy.

use super::blockade::Blockade;
use crate::game::{Cell, Colour};

/// What the prover does at its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// It makes five.
    Five,
    /// The strategy does not say.
    Gap,
    /// In a book: it plays what the finisher finds for the imagined position.
    Finish,
    /// It follows this node.
    Node(u32),
}

/// One of the opponent's moves, and the answer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reply {
    /// The opponent's move.
    pub cell: Cell,
    /// Which of [`Symmetry::all`](crate::game::Symmetry::all) turns the board before `link` is
    /// followed.
    pub symmetry: u8,
    /// The answer.
    pub link: Link,
}

/// A move of the prover's, and its answer to each of the opponent's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// `None` where a proof begins on the opponent's turn.
    pub cell: Option<Cell>,
    /// Whether a four that is not listed is blocked, after which the same answers stand.
    pub blocks_fours: bool,
    /// The answer to a pass, and to any other move that is not listed.
    pub otherwise: Link,
    /// The moves with an answer of their own, in the order of their cells.
    pub replies: Vec<Reply>,
}

impl Step {
    /// The entry for the opponent's move on `cell`, if it has one.
    pub fn reply(&self, cell: Cell) -> Option<Reply> {
        let index = self.replies.binary_search_by_key(&cell, |reply| reply.cell).ok()?;
        Some(self.replies[index])
    }
}

/// A change to the position that a book imagines, so that one answer serves many positions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    /// Whether the reply that led here is left out.
    pub forgets_reply: bool,
    /// Stones to take off if they are there, and else to put on.
    pub stones: Vec<(Cell, Colour)>,
    /// What is followed then.
    pub link: Link,
}

/// A part of a strategy. It names no position, so many can share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StrategyNode {
    /// Play a move.
    Step(Step),
    /// Answer each of the opponent's moves in a pair with the other cell.
    Pairs(Vec<[Cell; 2]>),
    /// Block, and make no threat.
    Blockade(Blockade),
    /// Imagine another position.
    Edit(Edit),
}
