//! The board that the search plays on: every empty point knows what a stone there would make.

// Items are described where their names do not say enough.
#![allow(missing_docs)]

mod fixed_rule;
mod fouls;
mod geometry;
mod grid;
mod lines;
mod pattern;
mod point;
mod point_set;
mod queries;
mod scan;
mod shape;
mod sight;
#[cfg(test)]
pub(crate) mod tests;
mod threat;
mod walls;
mod zobrist;

pub use fixed_rule::{AnyRule, FixedRule, Freestyle, Walled};
pub use fouls::Imagined;
pub use pattern::{PATTERN_SLOTS, PATTERNS, Pattern, boxed_array, prepare_tables};
pub use point::{POINTS, Point, SLOTS};
pub use point_set::PointSet;
pub use shape::Shape;
pub use threat::{Threat, ThreatCounts, ThreatPair};
pub use walls::Walls;
pub use zobrist::mix;

use std::marker::PhantomData;
use std::sync::Arc;

use crate::game::{Board, Colour, Rule, Size};
use crate::simd::InstructionSet;
use grid::{Grid, MOST_CHANGES, Spot};
use lines::Lines;
use sight::stone_code;
use zobrist::{BLACK_TO_MOVE, empty_board_hash, stone_hash};

/// What it takes to undo a move.
#[derive(Clone)]
struct Undo {
    snapshot: Snapshot,
    reach: Reach,
    /// The spots as they were, the move's own first.
    spots: [Spot; MOST_CHANGES],
    changes: usize,
}

/// The state that is cheaper to copy than to work back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Snapshot {
    hash: u64,
    counts: [ThreatCounts; 2],
    /// The last move and the one before it.
    recent: [Option<Point>; 2],
}

/// More of that state. Together they would be so large that the compiler copied them by a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Reach {
    /// The neighbourhoods of all the stones.
    near: PointSet,
    /// The stars of all the stones.
    in_sight: PointSet,
}

/// A position that makes and unmakes moves fast. It does not notice the end of the game.
#[derive(Clone)]
pub struct Position<R> {
    compiled_for: PhantomData<R>,
    /// What it is scanned with. They are the fastest, unless a search is given others.
    pub instructions: InstructionSet,
    rule: Rule,
    size: Size,
    to_move: Colour,
    empty: PointSet,
    empty_count: usize,
    stones: [PointSet; 2],
    lines: Lines,
    grid: Grid,
    snapshot: Snapshot,
    reach: Reach,
    /// Only grows, so that making a move seldom has to write a whole entry.
    undos: Vec<Undo>,
    moves_made: usize,
}

impl<R: FixedRule> Position<R> {
    /// The position on `board`. Its moves so far cannot be taken back.
    pub fn new(board: &Board) -> Self {
        Self::within(board, None)
    }

    /// The same with `walls`, which only [`Walled`] heeds.
    pub fn within(board: &Board, walls: Option<Arc<Walls>>) -> Self {
        let (rule, size) = (board.rule(), board.size());
        debug_assert!(!R::IS_FREESTYLE || rule == Rule::Freestyle);
        let mut recent = board.moves().iter().rev().map(|&cell| Point::from(cell));
        let mut position = Self {
            compiled_for: PhantomData,
            instructions: InstructionSet::best(),
            rule,
            size,
            to_move: board.to_move(),
            empty: size.cells().map(Point::from).collect(),
            empty_count: size.area(),
            stones: [PointSet::EMPTY; 2],
            lines: Lines::of_cells(size.cells()),
            grid: Grid::new(rule, walls),
            snapshot: Snapshot {
                hash: empty_board_hash(rule, size)
                    ^ (BLACK_TO_MOVE * board.to_move().index() as u64),
                counts: [ThreatCounts::default(); 2],
                recent: [recent.next(), recent.next()],
            },
            reach: Reach::default(),
            undos: Vec::new(),
            moves_made: 0,
        };
        board.stones().for_each(|(cell, colour)| position.put_stone(cell.into(), colour));
        let mut counts = position.snapshot.counts;
        for point in position.empty {
            for direction in 0..4 {
                let sight = position.lines.view(point, direction).sight();
                position.grid.reread::<R>(point, direction, sight, &mut counts);
            }
        }
        position.snapshot.counts = counts;
        position
    }

    /// Plays the mover's stone on an empty `point`.
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
        if self.moves_made == self.undos.len() {
            self.undos.push(Undo {
                snapshot: self.snapshot,
                reach: self.reach,
                spots: [Spot::default(); MOST_CHANGES],
                changes: 0,
            });
        }
        let undo = &mut self.undos[self.moves_made];
        // As one tuple, these would be copied by way of the stack.
        undo.snapshot = self.snapshot;
        undo.reach = self.reach;
        self.put_stone(point, self.to_move);
        self.to_move = self.to_move.opponent();
        self.snapshot.hash ^= BLACK_TO_MOVE;
        self.snapshot.recent = [Some(point), self.snapshot.recent[0]];

        let undo = &mut self.undos[self.moves_made];
        undo.changes =
            self.grid.cover::<R>(point, &self.lines, &mut self.snapshot.counts, &mut undo.spots);
        self.moves_made += 1;
    }

    /// Gives the move to the other side. Calling it again takes that back.
    pub fn pass(&mut self) {
        self.to_move = self.to_move.opponent();
        self.snapshot.hash ^= BLACK_TO_MOVE;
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
        (self.snapshot, self.reach) = (undo.snapshot, undo.reach);
        self.to_move = self.to_move.opponent();
        self.lines.toggle(point, stone_code(self.to_move));
        self.stones[self.to_move.index()].remove(point);
        self.empty.insert(point);
        self.empty_count += 1;
    }

    #[expect(clippy::inline_always, reason = "`make` reuses the lines that this finds")]
    #[inline(always)]
    fn put_stone(&mut self, point: Point, colour: Colour) {
        self.lines.toggle(point, stone_code(colour));
        self.stones[colour.index()].insert(point);
        self.empty.remove(point);
        self.empty_count -= 1;
        self.snapshot.hash ^= stone_hash(point, colour);
        if self.walls().is_none_or(|walls| walls.inside.contains(point)) {
            self.reach.near = self.reach.near | self.seen(point.neighbourhood());
            self.reach.in_sight = self.reach.in_sight | self.seen(point.star());
        }
    }
}
