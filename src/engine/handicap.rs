//! The weaker levels. They think less, and the lowest overlook stones as a beginner does.

use super::level::Level;
use crate::game::{Board, Cell, Colour};
use crate::position::mix;

#[derive(Clone, Copy)]
pub struct Handicap {
    pub nodes: u64,
    pub depth: i32,
    /// The chance, in percent, of overlooking each stone away from the last move.
    oversight: u64,
}

/// Each scores about four points in five against the one before.
const LEVELS: [Handicap; 9] = [
    Handicap { nodes: 128, depth: 1, oversight: 70 },
    Handicap { nodes: 128, depth: 1, oversight: 28 },
    Handicap { nodes: 128, depth: 1, oversight: 8 },
    Handicap { nodes: 128, depth: 1, oversight: 0 },
    Handicap { nodes: 256, depth: 3, oversight: 0 },
    Handicap { nodes: 640, depth: 6, oversight: 0 },
    Handicap { nodes: 2_000, depth: 10, oversight: 0 },
    Handicap { nodes: 7_000, depth: 14, oversight: 0 },
    Handicap { nodes: 30_000, depth: 20, oversight: 0 },
];

impl Handicap {
    /// The top level has none.
    pub fn of(level: Level) -> Option<Self> {
        LEVELS.get(usize::from(level.number()) - 1).copied()
    }

    /// The board less the stones overlooked on this move, unless that is none.
    ///
    /// Even a beginner sees the last two moves, the stones beside the last, and a five on offer.
    pub fn partial_view(self, board: &Board, seed: u64) -> Option<Board> {
        let is_five = |cell| Colour::BOTH.iter().any(|&colour| board.makes_five(cell, colour));
        if self.oversight == 0 || board.empty_cells().any(is_five) {
            return None;
        }
        let count = board.stones().count();
        let draws_the_eye = |cell: Cell| {
            let is_beside =
                |last: Cell| last.row.abs_diff(cell.row).max(last.col.abs_diff(cell.col)) <= 1;
            board.last_move().is_some_and(is_beside)
                || board.moves().iter().nth_back(1) == Some(&cell)
        };
        let is_seen = |&(cell, _): &(Cell, Colour)| {
            let lot = mix(mix(seed) ^ (count << 16 | board.size().index(cell)) as u64);
            draws_the_eye(cell) || lot % 100 >= self.oversight
        };
        let stones: Vec<_> = board.stones().filter(is_seen).collect();
        let view =
            Board::from_stones_under(board.rule(), board.size(), &stones, board.to_move()).ok()?;
        // An overline with a stone overlooked can be a five.
        (stones.len() < count && view.outcome().is_none()).then_some(view)
    }
}
