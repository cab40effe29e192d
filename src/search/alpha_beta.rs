//! Principal-variation search (PVS) below the root, with fail-soft scores.
//!
//! A won or lost score is a value and never a bound, whatever the window: a win comes only from the
//! threat tests or from a loss one ply on, and a loss only once every move has been refuted.

use super::move_picker::MovePicker;
use super::moves::Moves;
use super::node::{MoveLoop, Node};
use super::pruning::{
    PLY, late_move_count, late_move_reduction, razoring_margin, reduction_by_kind,
    reverse_futility_margin, threat_extension,
};
use super::score::{CERTAIN, INFINITE, is_certain, is_decisive, only_likely, win_at};
use super::transposition::{Bound, TtEntry};
use super::worker::Worker;
use crate::position::{FixedRule, Point, PointSet};
use crate::simd;
use crate::threats::{QuickResult, quick_result};

/// The score of the position for its mover. It means nothing if the counter has stopped.
pub fn search(worker: &mut Worker<'_, impl FixedRule>, mut node: Node) -> i32 {
    // Step 1. Results that need no search.
    let ply = node.ply as i32;
    match quick_result(&worker.position) {
        QuickResult::Win(win) => return win_at(ply + win.plies),
        QuickResult::Loss(_) => return -win_at(ply + 2),
        QuickResult::Block(block) => return search_forced_block(worker, node, block),
        QuickResult::EitherBlock(blocks) => return search_either_block(worker, node, blocks),
        QuickResult::Unsettled if !worker.position.has_move() => return 0,
        QuickResult::Unsettled => {}
    }

    // Step 2. Transposition table cutoff.
    let stored = worker.probe(node.ply);
    if let Some(entry) = stored {
        let is_enough =
            entry.depth >= node.depth && !node.is_pv() && !node.needs_certainty(entry.score);
        if is_certain(entry.score) || is_enough && entry.cuts(node.alpha, node.beta) {
            return entry.score;
        }
    }

    // Step 3. Static evaluation, which a stored bound may improve on.
    let static_eval = stored.map_or_else(|| worker.evaluate(), |entry| entry.static_eval);
    worker.static_evals[node.ply] = static_eval;
    let value = static_eval.value;
    let improving = node.ply < 2 || value > worker.static_evals[node.ply - 2].value;
    let eval = stored
        .filter(|entry| !is_decisive(entry.score) && entry.cuts(value, value))
        .map_or(value, |entry| entry.score);

    // Steps 4 to 6. Reverse futility pruning, VCF and razoring.
    if let Some(score) = prune_node(worker, &node, stored, eval, improving) {
        return score;
    }

    simd::prefetch(worker.table.shortlist(worker.position.hash()));

    // Step 7. Internal iterative reduction: a node with no TT move is probably unimportant.
    let tt_move = stored
        .and_then(|entry| entry.best)
        .filter(|&best| worker.position.empty_points().contains(best));
    if tt_move.is_none() && node.depth > 3 * PLY {
        node.depth -= if node.is_pv() || node.expects_cutoff {
            worker.params.internal_iterative_reduction
        } else {
            worker.params.internal_iterative_reduction_elsewhere
        };
    }

    // Steps 8 to 14. The moves.
    let mut state = MoveLoop::new(node, &worker.position, improving);
    search_moves(worker, &mut state, tt_move.zip(stored));
    if worker.counter.stopped() {
        return 0;
    }

    // Step 15. Store the result.
    let score = state.best_score;
    let bound = bound_of(score, &node);
    let best = state.best.filter(|_| bound != Bound::Upper);
    worker.store(node.ply, TtEntry { score, bound, static_eval, best, depth: node.depth });
    score
}

#[inline]
fn bound_of(score: i32, node: &Node) -> Bound {
    match score {
        _ if is_decisive(score) => Bound::Exact,
        _ if score >= node.beta => Bound::Lower,
        _ if score > node.alpha => Bound::Exact,
        _ => Bound::Upper,
    }
}

/// The block of a four is the only move, so it is extended.
fn search_forced_block(worker: &mut Worker<'_, impl FixedRule>, node: Node, block: Point) -> i32 {
    worker.static_evals[node.ply] = worker.static_evals[node.ply.saturating_sub(2)];
    worker.make(block);
    let score = -search(worker, node.child(node.depth + worker.params.block_extension));
    worker.position.unmake();
    score
}

/// Caro's four may have two blocks. The table keeps the better, to be tried first.
fn search_either_block(
    worker: &mut Worker<'_, impl FixedRule>,
    node: Node,
    mut blocks: [Point; 2],
) -> i32 {
    let stored = worker.probe(node.ply);
    if let Some(entry) = stored.filter(|entry| is_certain(entry.score)) {
        return entry.score;
    }
    if stored.is_some_and(|entry| entry.best == Some(blocks[1])) {
        blocks.reverse();
    }
    let mut state = MoveLoop::new(node, &worker.position, false);
    for block in blocks {
        let score = search_forced_block(worker, state.node, block);
        if worker.counter.stopped() {
            return 0;
        }
        if score > state.best_score {
            (state.best_score, state.best) = (score, Some(block));
            state.node.alpha = score.clamp(node.alpha, node.beta - 1);
        }
        if state.has_cutoff() {
            break;
        }
    }
    let (score, static_eval) = (state.best_score, worker.static_evals[node.ply]);
    let bound = bound_of(score, &node);
    worker.store(
        node.ply,
        TtEntry { score, bound, static_eval, best: state.best, depth: node.depth },
    );
    score
}

/// The score of a leaf, of a VCF, or of a node too far outside the window to matter. VCF does the
/// job of a chess engine's quiescence search.
#[inline]
fn prune_node(
    worker: &mut Worker<'_, impl FixedRule>,
    node: &Node,
    stored: Option<TtEntry>,
    eval: i32,
    improving: bool,
) -> Option<i32> {
    let (params, static_eval) = (worker.params, worker.static_evals[node.ply]);
    let leaf = TtEntry {
        score: static_eval.value,
        bound: Bound::Exact,
        static_eval,
        best: None,
        depth: 0,
    };
    let is_leaf = node.depth <= 0 || node.ply >= worker.max_ply;
    // No evaluation comes near a won or lost score. Against such a bound, a side that needs only to
    // avoid a loss would always be cut, and one that needs a win always razored.
    let stand_in = |bound: i32| {
        if is_decisive(bound) { bound.signum() * params.decisive_bound_stand_in } else { bound }
    };

    // Step 4. Reverse futility pruning, which at a leaf is standing pat.
    let margin = if is_leaf {
        0
    } else {
        reverse_futility_margin(params, node.depth, improving, static_eval.fall)
    };
    let beta = if is_leaf || node.beta > 0 { node.beta } else { stand_in(node.beta) };
    if (is_leaf || !node.is_pv()) && eval - margin >= beta {
        if stored.is_none() {
            worker.store(node.ply, TtEntry { bound: Bound::Lower, ..leaf });
        }
        return Some(eval - margin * params.pruned_score_caution / 64);
    }

    // Step 5. VCF. A stored entry shows that it has failed here, unless step 4 stored that entry.
    if stored.is_none_or(|entry| entry.depth == 0 && entry.bound == Bound::Lower)
        && let Some(win) = worker.vcf()
    {
        let score = win_at(node.ply as i32 + win.plies);
        worker.store(node.ply, TtEntry { score, best: Some(win.first), ..leaf });
        return Some(score);
    }

    // Step 6. Razoring.
    let alpha = if node.alpha < 0 { node.alpha } else { stand_in(node.alpha) };
    let margin = if is_leaf { 0 } else { razoring_margin(params, node.depth, static_eval.rise) };
    if is_leaf || !node.is_pv() && eval + margin <= alpha {
        if stored.is_none_or(|entry| entry.depth == 0) {
            worker.store(node.ply, leaf);
        }
        return Some(eval + margin * params.pruned_score_caution / 64);
    }
    None
}

/// Tries the TT move, then the moves near the stones, then, if certainty needs them, all the rest.
fn search_moves(
    worker: &mut Worker<'_, impl FixedRule>,
    state: &mut MoveLoop,
    tt_move: Option<(Point, TtEntry)>,
) {
    // Step 8. Move generation. Against a threat, only its defences.
    let moves = if state.node.is_far_behind(worker.params) {
        Moves::in_trouble(worker, state.node.ply)
    } else {
        Moves::of(&worker.position, state.node.ply)
    };
    let Some(Moves { all: mut left, mut near, is_forced, floor }) = moves else {
        state.best_score = 0;
        return;
    };
    (state.is_forced, state.best_score) = (is_forced, floor);
    state.likely = near;

    if let Some((point, entry)) = tt_move.filter(|&(point, _)| left.contains(point)) {
        near.remove(point);
        left.remove(point);
        let extension = singular_extension(worker, state, near, entry);
        if state.has_cutoff() {
            return;
        }
        search_move(worker, state, point, 0, extension);
    }
    search_in_order(worker, state, near);

    let far = left - near;
    if state.best_score <= -CERTAIN && !far.is_empty() {
        if state.node.asks_for_certain_loss() {
            search_in_order(worker, state, far);
        } else {
            state.best_score = only_likely(state.best_score);
        }
    }
}

/// Step 9. Singular extension: more depth for the TT move if all the `others` fall well short of it.
/// Multi-cut: if one of them reaches beta too, that is a cutoff.
fn singular_extension(
    worker: &mut Worker<'_, impl FixedRule>,
    state: &mut MoveLoop,
    others: PointSet,
    entry: TtEntry,
) -> i32 {
    let node = state.node;
    let is_trusted = entry.bound != Bound::Upper && entry.depth >= node.depth - 3 * PLY;
    if node.depth < worker.params.singular_depth || !is_trusted || is_decisive(entry.score) {
        return 0;
    }
    let beta = entry.score - node.depth * worker.params.singular_margin / PLY;
    let mut without = MoveLoop {
        node: Node { alpha: beta - 1, beta, depth: node.depth / 2, ..node },
        best_score: -INFINITE,
        ..*state
    };
    search_in_order(worker, &mut without, others);
    if without.best_score < beta {
        return worker.params.singular_extension;
    }
    if beta >= node.beta && !node.is_pv() && !is_decisive(node.beta) {
        state.best_score = beta;
    }
    0
}

/// Step 10. Move ordering, with late-move pruning here and policy pruning in the picker.
fn search_in_order(worker: &mut Worker<'_, impl FixedRule>, state: &mut MoveLoop, moves: PointSet) {
    let count = late_move_count(worker.params, state.node.depth, state.improving);
    let is_done =
        |state: &MoveLoop| state.has_cutoff() || state.tried >= count && state.has_escape();
    if is_done(state) || worker.counter.stopped() || moves.is_empty() {
        return;
    }
    let mut picker = MovePicker::new(worker, moves, state.likely, &state.node);
    while !is_done(state)
        && !worker.counter.stopped()
        && let Some((point, policy_gap)) = picker.next(worker, state.has_escape())
    {
        search_move(worker, state, point, policy_gap, 0);
    }
}

fn search_move(
    worker: &mut Worker<'_, impl FixedRule>,
    state: &mut MoveLoop,
    point: Point,
    policy_gap: i32,
    extension: i32,
) {
    let (node, params) = (state.node, worker.params);
    state.tried += 1;

    // Step 11. Simulation: where every move has lost so far, the next may lose in the same way.
    let is_losing = !state.has_escape() && node.is_far_behind(params);
    let refuted = (is_losing && state.tried > 1)
        .then(|| state.simulation.refute(worker, point, node.ply))
        .flatten();
    let score = refuted.unwrap_or_else(|| score_move(worker, state, point, policy_gap, extension));
    if is_losing {
        state.simulation.learn(worker, point);
    }

    // Step 14. A new best move.
    if score > state.best_score && !worker.counter.stopped() {
        state.best_score = score;
        state.best = Some(point);
        if state.has_cutoff() {
            worker.refutations.add(&worker.position, node.ply, point);
        } else if score > node.alpha {
            state.node.alpha = score.min(node.beta - 1);
            if node.depth > 2 * PLY && !is_decisive(score) {
                state.node.depth -= params.alpha_raise_reduction;
            }
        }
    }
}

/// Searches the latest of a node's moves, as deep as it deserves.
#[inline]
fn score_move(
    worker: &mut Worker<'_, impl FixedRule>,
    state: &MoveLoop,
    point: Point,
    policy_gap: i32,
    extension: i32,
) -> i32 {
    let (node, params) = (&state.node, worker.params);
    let threat = worker.position.threat(point, worker.position.to_move());

    // Step 12. Extension of threats and their defences.
    let depth = node.depth - PLY + extension + threat_extension(params, state, threat);
    worker.make(point);
    let score = if state.tried == 1 {
        -search(worker, node.child(depth))
    } else {
        // Step 13. Late-move reduction.
        let reduction = late_move_reduction(params, node.depth, state.tried, policy_gap)
            + reduction_by_kind(params, state, threat);
        search_later_move(worker, node, depth, reduction)
    };
    worker.position.unmake();
    score
}

/// Scores a move just made that is expected to fail low: by a reduced null-window search, and while
/// it beats alpha, again at full depth and then with the full window.
pub fn search_later_move(
    worker: &mut Worker<'_, impl FixedRule>,
    node: &Node,
    depth: i32,
    reduction: i32,
) -> i32 {
    let mut score = INFINITE;
    if reduction > PLY / 4 && depth > 0 {
        score = -search(worker, node.null_window_child(depth - reduction, true));
    }
    if score > node.alpha && !is_certain(score) && !worker.counter.stopped() {
        score = -search(worker, node.null_window_child(depth, !node.expects_cutoff));
    }
    if score > node.alpha && score < node.beta && !worker.counter.stopped() {
        score = -search(worker, node.child(depth));
    }
    score
}
