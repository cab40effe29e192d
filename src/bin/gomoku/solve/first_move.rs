//! The move with which a proof begins.

use gomoku::game::Cell;
use gomoku::internals::proof::{Certificate, Link, StrategyNode};

/// The mover's move, unless the position is lost.
pub fn first_move(certificate: &Certificate<'_>) -> Option<Cell> {
    let board = &certificate.board;
    match certificate.roots[board.to_move().index()] {
        Link::Five => board.empty_cells().find(|&cell| board.makes_five(cell, board.to_move())),
        Link::Gap | Link::Finish => None,
        Link::Node(offset) => match certificate.node(offset).ok()? {
            StrategyNode::Step(step) => step.cell,
            // These hold with the opponent to move, so any move will do.
            StrategyNode::Pairs(_) => board.empty_cells().next(),
            StrategyNode::Blockade(_) => Some(board.size().centre()),
            StrategyNode::Edit(_) => None,
        },
    }
}
