//! Iterative deepening, with aspiration windows, over the root's moves.

use super::alpha_beta::{search, search_later_move};
use super::node::Node;
use super::pruning::{PLY, late_move_count, late_move_reduction};
use super::root::RootMove;
use super::score::{CERTAIN, DECISIVE, INFINITE, MAX_VALUE, is_certain, is_decisive, win_at};
use super::setup::Purpose;
use super::simulation::Simulation;
use super::worker::Worker;
use crate::position::{FixedRule, Threat};

/// How far the search of one depth has got with the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IterationProgress {
    NoScore,
    /// Every move scored so far fell below the window.
    FailedLow,
    FoundMove,
}

/// No search gets this deep unless the position is all but dead.
pub const MAX_DEPTH: i32 = 99;

/// If the first move loses, brings forward one that is not known to, or else the slowest loss.
fn avoid_known_loss(moves: &mut [RootMove]) {
    if moves[0].score <= -DECISIVE {
        moves.sort_by_key(|root_move| -root_move.score.min(-MAX_VALUE));
        moves[0].score = moves[0].score.min(-MAX_VALUE);
    }
}

/// Searches one ply deeper. The first `lines` of `moves` end up as the best, in order. If the
/// counter stops, they are the best found so far.
pub fn deepen(
    worker: &mut Worker<'_, impl FixedRule>,
    moves: &mut [RootMove],
    lines: usize,
    plies: i32,
    purpose: Purpose,
) -> IterationProgress {
    let mut progress = IterationProgress::NoScore;
    worker.max_ply = (2 * plies + 16) as usize;
    let lines = lines.min(moves.len());
    for line in 0..lines {
        search_in_aspiration_window(worker, &mut moves[line..], plies * PLY, &mut progress);
        if purpose != Purpose::AnyWin {
            confirm(worker, &mut moves[line..], plies * PLY);
        }
        avoid_known_loss(&mut moves[line..]);
        if worker.counter.stopped() {
            break;
        }
    }
    moves[..lines].sort_by_key(|root_move| -root_move.score);
    progress
}

/// Finds the best of `moves`, in a window around the last score that widens as it fails.
///
/// Wins and losses fall outside even the widest window, so no effort goes into their lengths.
fn search_in_aspiration_window(
    worker: &mut Worker<'_, impl FixedRule>,
    moves: &mut [RootMove],
    depth: i32,
    progress: &mut IterationProgress,
) {
    let guess = moves[0].score;
    let mut width = worker.params.aspiration_width + guess.abs() / 16;
    let (mut alpha, mut beta) = match guess {
        CERTAIN.. => (guess - 1, INFINITE),
        DECISIVE.. => (DECISIVE - 1, DECISIVE),
        _ if depth < 4 * PLY || is_decisive(guess) => (-DECISIVE, DECISIVE),
        _ => (guess - width, guess + width),
    };
    let mut fail_highs = 0;
    loop {
        let depth = (depth - fail_highs * PLY / 2).max(PLY);
        let score = search_root(
            worker,
            moves,
            Node { alpha, beta, depth, ply: 0, expects_cutoff: false },
            progress,
        );
        if worker.counter.stopped() || is_decisive(score) {
            return;
        }
        width *= 2;
        if score <= alpha {
            (alpha, fail_highs) = ((score - width).max(-DECISIVE), 0);
        } else if score >= beta {
            (beta, fail_highs) = ((score + width).min(DECISIVE), fail_highs + 1);
        } else {
            return;
        }
    }
}

/// Tries to turn a likely win or loss into a certain one. Failing that it stays likely, since the
/// attempt may only have been pruned; a real defence is in the table for the next depth to find.
fn confirm(worker: &mut Worker<'_, impl FixedRule>, moves: &mut [RootMove], depth: i32) {
    let likely = moves[0].score;
    if !is_decisive(likely) || worker.counter.stopped() {
        return;
    }
    if (DECISIVE..CERTAIN).contains(&likely)
        && let Some(score) = Simulation::new(true).play(worker, moves[0].point, 0, 0)
    {
        moves[0].score = score;
        return;
    }
    let alpha = if likely > 0 { CERTAIN - 1 } else { -CERTAIN };
    let node = Node { alpha, beta: alpha + 1, depth, ply: 0, expects_cutoff: likely > 0 };
    let needed = if likely > 0 { 1 } else { moves.len() };
    for root_move in &mut moves[..needed] {
        let score =
            score_root_move(worker, *root_move, |worker| -search(worker, node.child(depth)));
        if worker.counter.stopped() || !is_certain(score) {
            return;
        }
        root_move.score = score;
    }
}

/// Makes the move and asks `search` for its score, unless that is known.
fn score_root_move<'a, R: FixedRule>(
    worker: &mut Worker<'a, R>,
    root_move: RootMove,
    search: impl FnOnce(&mut Worker<'a, R>) -> i32,
) -> i32 {
    if is_certain(root_move.score) {
        return root_move.score;
    }
    if worker.position.threat(root_move.point, worker.position.to_move()) == Threat::Five {
        return win_at(1);
    }
    worker.make(root_move.point);
    let score = search(worker);
    worker.position.unmake();
    score
}

/// Brings each move that beats alpha to the front, and returns the best score.
fn search_root(
    worker: &mut Worker<'_, impl FixedRule>,
    moves: &mut [RootMove],
    mut node: Node,
    progress: &mut IterationProgress,
) -> i32 {
    let depth = node.depth - PLY;
    let mut best_score = -INFINITE;
    for index in 0..moves.len() {
        let (root_move, count) = (moves[index], index as i32 + 1);
        if best_score > -DECISIVE
            && count > 2 * late_move_count(worker.params, node.depth, true) + 2
        {
            break;
        }
        let score = score_root_move(worker, root_move, |worker| {
            if index == 0 {
                return -search(worker, node.child(depth));
            }
            search_later_move(
                worker,
                &node,
                depth,
                late_move_reduction(worker.params, node.depth, count, root_move.policy_gap) - PLY,
            )
        });
        if worker.counter.stopped() {
            break;
        }
        let reached = if score > node.alpha {
            IterationProgress::FoundMove
        } else {
            IterationProgress::FailedLow
        };
        *progress = reached.max(*progress);
        if index == 0 || score > node.alpha || is_decisive(score) || is_decisive(root_move.score) {
            moves[index].score = score;
        }
        // A move that is known to lose gives way even to one that fails low.
        let is_better = score > node.alpha || best_score <= -DECISIVE;
        if score > best_score && is_better {
            moves[index].score = score;
            moves[..=index].rotate_right(1);
        }
        best_score = best_score.max(score);
        node.alpha = node.alpha.max(score);
        if score >= node.beta {
            break;
        }
    }
    best_score
}
