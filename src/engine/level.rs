//! The weaker levels. They think less, and the lowest overlook stones as a beginner does.

use crate::game::{Board, Cell, Colour};
use crate::position::mix;

#[derive(Clone, Copy)]
pub struct Level {
    pub nodes: u64,
    pub depth: i32,
    /// The chance, in percent, of overlooking each stone away from the last move.
    oversight: u64,
}

const LEVELS: [Level; 9] = [
    Level { nodes: 128, depth: 1, oversight: 55 },
    Level { nodes: 128, depth: 1, oversight: 30 },
    Level { nodes: 128, depth: 1, oversight: 15 },
    Level { nodes: 128, depth: 1, oversight: 5 },
    Level { nodes: 128, depth: 1, oversight: 0 },
    Level { nodes: 512, depth: 4, oversight: 0 },
    Level { nodes: 2_000, depth: 99, oversight: 0 },
    Level { nodes: 8_000, depth: 99, oversight: 0 },
    Level { nodes: 32_000, depth: 99, oversight: 0 },
];

impl Level {
    /// Level 1 to 9. Level 10 has no handicap.
    pub fn numbered(number: u64) -> Option<Self> {
        LEVELS.get(number as usize - 1).copied()
    }

    /// The board less the stones overlooked on this move, unless that is none.
    ///
    /// Stones next to the last move are always seen, and so is a five of one's own.
    pub fn partial_view(self, board: &Board, seed: u64) -> Option<Board> {
        let mover = board.to_move();
        if self.oversight == 0 || board.empty_cells().any(|cell| board.makes_five(cell, mover)) {
            return None;
        }
        let count = board.stones().count();
        let draws_the_eye = |cell: Cell| {
            let last = board.last_move();
            last.is_some_and(|last| {
                last.row.abs_diff(cell.row).max(last.col.abs_diff(cell.col)) <= 1
            })
        };
        let is_seen = |&(cell, _): &(Cell, Colour)| {
            let lot = mix(mix(seed) ^ (count << 16 | board.size().index(cell)) as u64);
            draws_the_eye(cell) || lot % 100 >= self.oversight
        };
        let stones: Vec<_> = board.stones().filter(is_seen).collect();
        let view = Board::from_stones(board.size(), &stones, mover).ok()?;
        (stones.len() < count).then_some(view)
    }
}
