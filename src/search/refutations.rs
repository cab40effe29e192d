//! The moves that gave the latest cutoffs, which are likely to give the next.

use crate::position::{FixedRule, POINTS, Point, Position, SLOTS};

/// It is on no board.
const NONE: Point = Point::from_index(POINTS);

pub struct Refutations {
    /// By ply.
    killers: [Point; SLOTS],
    /// For each colour: its counter-move to each move of the opponent's, and its follow-up to each of its own.
    replies: [[[Point; SLOTS]; 2]; 2],
}

#[inline]
fn recent_slots(position: &Position<impl FixedRule>) -> [usize; 2] {
    position.recent_moves().map(|point| point.unwrap_or(NONE).index())
}

impl Refutations {
    pub fn new() -> Self {
        Self { killers: [NONE; SLOTS], replies: [[[NONE; SLOTS]; 2]; 2] }
    }

    /// The killer move, the counter-move and the follow-up, for a position that is `ply` from the root.
    #[inline]
    pub fn of(&self, position: &Position<impl FixedRule>, ply: usize) -> [Point; 3] {
        let [counters, follow_ups] = &self.replies[position.to_move().index()];
        let [last, own] = recent_slots(position);
        [self.killers[ply], counters[last], follow_ups[own]]
    }

    /// Takes note that `cutoff` refuted that position.
    #[inline]
    pub fn add(&mut self, position: &Position<impl FixedRule>, ply: usize, cutoff: Point) {
        let [counters, follow_ups] = &mut self.replies[position.to_move().index()];
        let [last, own] = recent_slots(position);
        (self.killers[ply], counters[last], follow_ups[own]) = (cutoff, cutoff, cutoff);
    }
}
