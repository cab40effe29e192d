//! One search thread's state.

use std::sync::Arc;

use super::Search;
use super::limits::Meter;
use super::ordering::History;
use super::root::Headway;
use super::score::MAX_VALUE;
use super::table::Table;
use crate::eval::{Evaluator, RankedMove};
use crate::position::{POINTS, Point, Position, SLOTS, mix};

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone, Copy)]
pub struct Frame {
    pub value: i32,
    /// The move that last refuted a position at this ply.
    pub killer: Point,
}

pub struct Worker<'a> {
    pub position: Position,
    pub evaluator: Evaluator,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub history: [History; 2],
    pub frames: Vec<Frame>,
    /// The move lists of the nodes in the current line.
    pub moves: Vec<RankedMove>,
    /// No line is searched beyond this ply, however it is extended.
    pub horizon: usize,
    pub headway: Headway,
    seed: u64,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search<'a>, position: Position, percent: u32) -> Self {
        let network = Arc::clone(search.network);
        Self {
            evaluator: Evaluator::new(network, position.size(), search.instructions),
            position,
            table: search.table,
            meter: Meter::new(search.limits, percent),
            history: [[0; SLOTS]; 2],
            frames: vec![Frame { value: 0, killer: Point::from_index(POINTS) }; POINTS + 2],
            moves: Vec::with_capacity(4 * POINTS),
            horizon: POINTS,
            headway: Headway::NoScore,
            seed: search.seed,
        }
    }

    #[inline]
    pub fn make(&mut self, point: Point) {
        self.table.prefetch(self.position.hash_after(point));
        self.position.make(point);
        self.meter.count(1);
    }

    /// The network's value, blurred a little by the seed so that games vary among equal moves.
    #[inline]
    pub fn evaluate(&mut self) -> i32 {
        let blur = (mix(self.position.hash() ^ self.seed) % 7) as i32 - 3;
        (self.evaluator.value(&self.position) + blur).clamp(-MAX_VALUE, MAX_VALUE)
    }
}
