//! The board that the search plays on: every empty point knows what a stone there would make.

mod geometry;
mod grid;
mod hash;
mod lines;
mod pattern;
mod point;
mod point_set;
mod queries;
mod shape;
#[cfg(test)]
pub(crate) mod tests;
mod threat;

pub use hash::mix;
pub use pattern::{PATTERN_SLOTS, PATTERNS, Pattern, boxed_array};
pub use point::{POINTS, Point, SLOTS};
pub use point_set::PointSet;
pub use shape::Shape;
pub use threat::{Threat, ThreatCounts};

use crate::game::{Board, Colour, Size};
use grid::{Grid, MOST_CHANGES, Spot};
use hash::{BLACK_TO_MOVE, size_hash, stone_hash};
use lines::{Lines, stone_code};

/// What it takes to undo a move.
#[derive(Clone)]
struct Undo {
    summary: Summary,
    /// The spots as they were, the move's own first.
    spots: [Spot; MOST_CHANGES],
    changes: usize,
}

/// The state that is cheaper to copy than to work back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Summary {
    hash: u64,
    counts: [ThreatCounts; 2],
    /// The neighbourhoods of all the stones.
    near: PointSet,
    /// The stars of all the stones.
    in_sight: PointSet,
    /// The last move and the one before it.
    recent: [Option<Point>; 2],
}

/// A position that makes and unmakes moves fast. It does not notice the end of the game.
#[derive(Clone)]
pub struct Position {
    size: Size,
    to_move: Colour,
    empty: PointSet,
    empty_count: usize,
    stones: [PointSet; 2],
    lines: Lines,
    grid: Grid,
    summary: Summary,
    /// Only grows, so that making a move seldom has to write a whole entry.
    undos: Vec<Undo>,
    moves_made: usize,
}

impl Position {
    /// The position on `board`. Its moves so far cannot be taken back.
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let mut recent = board.moves().iter().rev().map(|&cell| Point::from(cell));
        let mut position = Self {
            size,
            to_move: board.to_move(),
            empty: size.cells().map(Point::from).collect(),
            empty_count: size.area(),
            stones: [PointSet::EMPTY; 2],
            lines: Lines::new(size),
            grid: Grid::new(),
            summary: Summary {
                hash: size_hash(size) ^ (BLACK_TO_MOVE * board.to_move().index() as u64),
                counts: [ThreatCounts::default(); 2],
                near: PointSet::EMPTY,
                in_sight: PointSet::EMPTY,
                recent: [recent.next(), recent.next()],
            },
            undos: Vec::new(),
            moves_made: 0,
        };
        board.stones().for_each(|(cell, colour)| position.put_stone(cell.into(), colour));
        let mut counts = position.summary.counts;
        for point in position.empty {
            for direction in 0..4 {
                let key = position.lines.view(point, direction).key();
                position.grid.reread(point, direction, key, &mut counts);
            }
        }
        position.summary.counts = counts;
        position
    }

    /// Plays the mover's stone on an empty `point`.
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
        if self.moves_made == self.undos.len() {
            self.undos.push(Undo {
                summary: self.summary,
                spots: [Spot::default(); MOST_CHANGES],
                changes: 0,
            });
        }
        self.undos[self.moves_made].summary = self.summary;
        self.put_stone(point, self.to_move);
        self.to_move = self.to_move.opponent();
        self.summary.hash ^= BLACK_TO_MOVE;
        self.summary.recent = [Some(point), self.summary.recent[0]];

        let undo = &mut self.undos[self.moves_made];
        undo.changes =
            self.grid.cover(point, &self.lines, &mut self.summary.counts, &mut undo.spots);
        self.moves_made += 1;
    }

    /// Gives the move to the other side. Calling it again takes that back.
    pub fn pass(&mut self) {
        self.to_move = self.to_move.opponent();
        self.summary.hash ^= BLACK_TO_MOVE;
    }

    /// Takes back the last move made.
    ///
    /// # Panics
    /// If no move has been made.
    pub fn unmake(&mut self) {
        self.moves_made = self.moves_made.checked_sub(1).expect("a move was made");
        let undo = &self.undos[self.moves_made];
        let point = undo.spots[0].point;
        self.grid.restore(&undo.spots[..undo.changes]);
        self.summary = undo.summary;
        self.to_move = self.to_move.opponent();
        self.lines.toggle(point, stone_code(self.to_move));
        self.stones[self.to_move.index()].remove(point);
        self.empty.insert(point);
        self.empty_count += 1;
    }

    #[inline]
    fn put_stone(&mut self, point: Point, colour: Colour) {
        self.lines.toggle(point, stone_code(colour));
        self.stones[colour.index()].insert(point);
        self.empty.remove(point);
        self.empty_count -= 1;
        self.summary.hash ^= stone_hash(point, colour);
        self.summary.near = self.summary.near | point.neighbourhood();
        self.summary.in_sight = self.summary.in_sight | point.star();
    }
}
