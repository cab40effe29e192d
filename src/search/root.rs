//! The moves that the root considers.

use super::score::{CERTAIN, is_certain, rebased, win_at};
use super::transposition::{Bound, TtEntry};
use super::worker::Worker;
use crate::game::Symmetry;
use crate::position::{FixedRule, Point, PointSet, Position, Threat, mix};
use crate::threats::{QuickResult, forced_replies, forcing_win, quick_result};

/// A move at the root, and its latest score.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub point: Point,
    pub score: i32,
    /// How far its logit trails the best.
    pub policy_gap: i32,
}

/// Allowed moves that include a best one. If they all lose, every move does.
pub fn playable_moves(position: &Position<impl FixedRule>, wants_alternatives: bool) -> PointSet {
    let forced = match quick_result(position) {
        QuickResult::Win(win) if !wants_alternatives => return PointSet::of(win.first),
        QuickResult::Win(_) => None,
        QuickResult::Loss(five) if position.is_forbidden(five) => return position.legal_points(),
        QuickResult::Loss(block) | QuickResult::Block(block) => return PointSet::of(block),
        QuickResult::EitherBlock(blocks) => return PointSet::from_iter(blocks),
        QuickResult::Unsettled => forced_replies(position),
    };
    let moves = match forced {
        // Nothing helps, but a fallible opponent may need its best point.
        Some(none) if none.is_empty() => position
            .allowed(position.points_reaching(position.to_move().opponent(), Threat::DoubleThree)),
        Some(replies) => replies,
        None => position.sufficient_moves(),
    };
    if moves.is_empty() { position.legal_points() } else { moves }
}

fn symmetries(position: &Position<impl FixedRule>) -> Vec<Symmetry> {
    Symmetry::all(position.size()).filter(|&symmetry| position.keeps(symmetry)).collect()
}

fn image(symmetry: Symmetry, point: Point) -> Point {
    symmetry.apply(point.cell()).into()
}

/// Of the `symmetries` that take `point` to one of `moves`, one that takes it where `seed` prefers.
fn chosen(symmetries: &[Symmetry], point: Point, moves: PointSet, seed: u64) -> Option<Symmetry> {
    let allowed = symmetries.iter().filter(|&&symmetry| moves.contains(image(symmetry, point)));
    allowed.copied().max_by_key(|&symmetry| mix(mix(seed) ^ image(symmetry, point).index() as u64))
}

/// Keeps one move of each set that the position's symmetries make equal, chosen by `seed`.
pub fn distinct_moves(position: &Position<impl FixedRule>, moves: PointSet, seed: u64) -> PointSet {
    let symmetries = symmetries(position);
    let is_chosen = |&point: &Point| {
        chosen(&symmetries, point, moves, seed).is_some_and(|it| image(it, point) == point)
    };
    moves.into_iter().filter(is_chosen).collect()
}

/// Turns `line` so that it begins with the move that [`distinct_moves`] keeps. The network is not quite
/// symmetric, so a search of all the moves would favour the same one in every game.
pub fn turn_line(
    position: &Position<impl FixedRule>,
    line: &mut [Point],
    moves: PointSet,
    seed: u64,
) {
    if let Some(symmetry) = chosen(&symmetries(position), line[0], moves, seed) {
        for point in line {
            *point = image(symmetry, *point);
        }
    }
}

/// Twice the distance from the centre of the board, in rows and columns together.
pub fn off_centre(position: &Position<impl FixedRule>, point: Point) -> i32 {
    let along = |at: u8, side: u8| (2 * i32::from(at) + 1 - i32::from(side)).abs();
    along(point.cell().row, position.size().rows())
        + along(point.cell().col, position.size().cols())
}

/// Orders `moves` by the policy, with those far from every stone last, the central ones first.
pub fn rank_root(worker: &mut Worker<'_, impl FixedRule>, moves: PointSet) -> Vec<RootMove> {
    const FAR_GAP: i32 = 1024;
    let near = worker.position.likely_moves(moves);
    let score = worker.evaluate().value;
    let mut ranked = Vec::new();
    let best = worker.evaluator.rank(&worker.position, near, &mut ranked);
    let near_gaps = ranked.iter().map(|ranked| (ranked.point(), best - ranked.logit()));
    let far_gaps = (moves - near)
        .into_iter()
        .map(|point| (point, FAR_GAP + 32 * off_centre(&worker.position, point)));
    let mut root: Vec<RootMove> = near_gaps
        .chain(far_gaps)
        .map(|(point, policy_gap)| RootMove { point, score, policy_gap })
        .collect();
    root.sort_by_key(|root_move| root_move.policy_gap);
    root
}

/// Gives `moves` the certain results that are known already, and puts a win first and losses
/// last. So a win is kept however little time there is, and however low the policy ranks it.
pub fn recall_results(
    worker: &mut Worker<'_, impl FixedRule>,
    moves: &mut Vec<RootMove>,
    legal: PointSet,
) {
    for root_move in moves.iter_mut() {
        let stored = worker.table.probe(worker.position.hash_after(root_move.point));
        if let Some(entry) = stored.filter(|entry| is_certain(entry.score)) {
            root_move.score = -rebased(entry.score, -1);
        }
    }
    if let Some((point, score)) = known_win(worker).filter(|&(point, _)| legal.contains(point)) {
        moves.retain(|root_move| root_move.point != point);
        moves.insert(0, RootMove { point, score, policy_gap: 0 });
    }
    moves.sort_by_key(|root_move| if is_certain(root_move.score) { -root_move.score } else { 0 });
}

/// A move that wins for certain, and its score, by the table or the threat tests.
fn known_win(worker: &mut Worker<'_, impl FixedRule>) -> Option<(Point, i32)> {
    /// Far more than a leaf's, so that the rest of a win which a leaf found is found again.
    const ROOT_VCF_BUDGET: i32 = 2048;
    let stored = worker.table.probe(worker.position.hash()).filter(|entry| entry.score >= CERTAIN);
    let win = match quick_result(&worker.position) {
        QuickResult::Win(win) => win,
        QuickResult::Unsettled | QuickResult::EitherBlock(_) => {
            match stored.and_then(|entry| Some((entry.best?, entry.score))) {
                None => forcing_win(&mut worker.position, &mut { ROOT_VCF_BUDGET })?,
                stored => return stored,
            }
        }
        QuickResult::Block(_) | QuickResult::Loss(_) => return None,
    };
    Some((win.first, win_at(win.plies)))
}

/// Stores the root's best move if it wins for certain, for a search of the same position.
pub fn store_win(worker: &mut Worker<'_, impl FixedRule>, best: RootMove, depth: i32) {
    if best.score >= CERTAIN {
        let (score, static_eval) = (best.score, worker.evaluate());
        worker.store(
            0,
            TtEntry { score, bound: Bound::Exact, static_eval, best: Some(best.point), depth },
        );
    }
}
