//! The moves that the root considers.

use super::worker::Worker;
use crate::game::Symmetry;
use crate::position::{Point, PointSet, Position, SLOTS, Threat, mix};
use crate::threats::{Glance, forced_replies, glance};

/// A move at the root, and its latest score.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub point: Point,
    pub score: i32,
    /// How far its logit trails the best.
    pub gap: i32,
}

/// How far the search of one depth has got with the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Headway {
    NoScore,
    /// Every move scored so far fell below the window.
    FailedLow,
    FoundMove,
}

/// Moves that include a best one. If they all lose, every move does.
pub fn playable_moves(position: &Position, wants_alternatives: bool) -> PointSet {
    let only = |point| PointSet::from_iter([point]);
    let forced = match glance(position) {
        Glance::Win(win) if !wants_alternatives => return only(win.first),
        Glance::Win(_) => None,
        Glance::Loss(block) | Glance::Block(block) => return only(block),
        Glance::Open => forced_replies(position),
    };
    match forced {
        // Nothing helps, but a fallible opponent may need its best point.
        Some(none) if none.is_empty() => {
            position.points_reaching(position.to_move().opponent(), Threat::DoubleThree)
        }
        Some(replies) => replies,
        None if position.useful_points().is_empty() => position.empty_points(),
        None => position.useful_points(),
    }
}

/// Keeps one move of each set that the position's symmetries make equal, chosen by `seed`.
pub fn distinct_moves(position: &Position, moves: PointSet, seed: u64) -> PointSet {
    let image = |symmetry: Symmetry, point: Point| Point::from(symmetry.apply(point.cell()));
    let symmetries: Vec<Symmetry> =
        Symmetry::all(position.size()).filter(|&symmetry| position.keeps(symmetry)).collect();
    let lot = |point: Point| mix(mix(seed) ^ point.index() as u64);
    let wins_lot = |&point: &Point| {
        let images = symmetries.iter().map(|&symmetry| image(symmetry, point));
        images.filter(|&other| moves.contains(other)).all(|other| lot(other) <= lot(point))
    };
    moves.into_iter().filter(wins_lot).collect()
}

/// Twice the distance from the centre of the board, in rows and columns together.
fn off_centre(position: &Position, point: Point) -> i32 {
    let along = |at: u8, side: u8| (2 * i32::from(at) + 1 - i32::from(side)).abs();
    along(point.cell().row, position.size().rows())
        + along(point.cell().col, position.size().cols())
}

impl Worker<'_> {
    /// Orders `moves` by the policy, with those far from every stone last, the central ones first.
    pub(super) fn rank_root(&mut self, moves: PointSet) -> Vec<RootMove> {
        const FAR_GAP: i32 = 1024;
        let near = moves & self.position.near_points();
        let score = self.evaluate();
        let mut ranked = Vec::new();
        let best = self.evaluator.rank(&self.position, near, &[0; SLOTS], &mut ranked);
        let near_gaps = ranked.iter().map(|ranked| (ranked.point(), best - ranked.logit()));
        let far_gaps = (moves - near)
            .into_iter()
            .map(|point| (point, FAR_GAP + 32 * off_centre(&self.position, point)));
        let mut root: Vec<RootMove> =
            near_gaps.chain(far_gaps).map(|(point, gap)| RootMove { point, score, gap }).collect();
        root.sort_by_key(|root_move| root_move.gap);
        root
    }
}
