//! The move with which a proof begins.

use gomoku::book::{Certificate, Link, Node};
use gomoku::game::Cell;

/// The mover's move, unless the position is lost.
pub fn first_move(certificate: &Certificate<'_>) -> Option<Cell> {
    let board = &certificate.board;
    match certificate.roots[board.to_move().index()] {
        Link::Five => board.empty_cells().find(|&cell| board.makes_five(cell, board.to_move())),
        Link::Gap => None,
        Link::Node(offset) => match certificate.node(offset).ok()? {
            Node::Step(step) => step.cell,
            // The opponent has no line left, so any move will do.
            Node::Pairs(_) => board.empty_cells().next(),
        },
    }
}
