//! Iterative deepening, with aspiration windows, over the root's moves.

use super::Purpose;
use super::depth::{PLY, move_limit, reduction};
use super::node::Node;
use super::params;
use super::root::{Headway, RootMove};
use super::score::{CERTAIN, DECISIVE, INFINITE, MAX_VALUE, is_certain, is_decisive, win_at};
use super::worker::Worker;
use crate::position::Threat;

/// No search gets this deep unless the position is all but dead.
pub const MAX_DEPTH: i32 = 99;

/// If the first move loses, brings forward one that is not known to, or else the slowest loss.
fn avoid_known_loss(moves: &mut [RootMove]) {
    if moves[0].score <= -DECISIVE {
        moves.sort_by_key(|root_move| -root_move.score.min(-MAX_VALUE));
        moves[0].score = moves[0].score.min(-MAX_VALUE);
    }
}

impl Worker<'_> {
    /// Searches one ply deeper. The first `lines` of `moves` end up as the best, in order. If the
    /// meter stops, they are the best found so far.
    pub(super) fn deepen(
        &mut self,
        moves: &mut [RootMove],
        lines: usize,
        plies: i32,
        purpose: Purpose,
    ) {
        self.headway = Headway::NoScore;
        self.horizon = (2 * plies + 16) as usize;
        let lines = lines.min(moves.len());
        for line in 0..lines {
            self.aspire(&mut moves[line..], plies * PLY);
            if purpose != Purpose::AnyWin {
                self.confirm(&mut moves[line..], plies * PLY);
            }
            avoid_known_loss(&mut moves[line..]);
            if self.meter.stopped() {
                break;
            }
        }
        moves[..lines].sort_by_key(|root_move| -root_move.score);
    }

    /// Finds the best of `moves`, in a window around the last score that widens as it fails.
    ///
    /// Wins and losses fall outside even the widest window, so no effort goes into their lengths.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let guess = moves[0].score;
        let mut width = params::ASPIRATION_WIDTH + guess.abs() / 16;
        let (mut alpha, mut beta) = match guess {
            CERTAIN.. => (guess - 1, INFINITE),
            DECISIVE.. => (DECISIVE - 1, DECISIVE),
            _ if depth < 4 * PLY || is_decisive(guess) => (-DECISIVE, DECISIVE),
            _ => (guess - width, guess + width),
        };
        let mut rises = 0;
        loop {
            let depth = (depth - rises * PLY / 2).max(PLY);
            let score =
                self.search_root(moves, Node { alpha, beta, depth, ply: 0, expects_cut: false });
            if self.meter.stopped() || is_decisive(score) {
                return;
            }
            width *= 2;
            if score <= alpha {
                (alpha, rises) = ((score - width).max(-DECISIVE), 0);
            } else if score >= beta {
                (beta, rises) = ((score + width).min(DECISIVE), rises + 1);
            } else {
                return;
            }
        }
    }

    /// Tries to turn a likely win or loss into a certain one.
    fn confirm(&mut self, moves: &mut [RootMove], depth: i32) {
        let likely = moves[0].score;
        if !is_decisive(likely) || self.meter.stopped() {
            return;
        }
        let alpha = if likely > 0 { CERTAIN - 1 } else { -CERTAIN };
        let node = Node { alpha, beta: alpha + 1, depth, ply: 0, expects_cut: likely > 0 };
        let needed = if likely > 0 { 1 } else { moves.len() };
        for root_move in &mut moves[..needed] {
            let score =
                self.score_root_move(*root_move, |worker| -worker.search(node.reply(depth)));
            if self.meter.stopped() || !is_certain(score) {
                return;
            }
            root_move.score = score;
        }
    }

    /// Makes the move and asks `search` for its score, unless that is known.
    fn score_root_move(
        &mut self,
        root_move: RootMove,
        search: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        if is_certain(root_move.score) {
            return root_move.score;
        }
        if self.position.threat(root_move.point, self.position.to_move()) == Threat::Five {
            return win_at(1);
        }
        self.make(root_move.point);
        let score = search(self);
        self.position.unmake();
        score
    }

    /// Brings each move that beats alpha to the front, and returns the best score.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> i32 {
        let depth = node.depth - PLY;
        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let (root_move, count) = (moves[index], index as i32 + 1);
            if best_score > -DECISIVE && count > 2 * move_limit(node.depth, true) + 2 {
                break;
            }
            let score = self.score_root_move(root_move, |worker| {
                if index == 0 {
                    return -worker.search(node.reply(depth));
                }
                worker.search_later_move(
                    &node,
                    depth,
                    reduction(node.depth, count, root_move.gap) - PLY,
                )
            });
            if self.meter.stopped() {
                break;
            }
            let headway = if score > node.alpha { Headway::FoundMove } else { Headway::FailedLow };
            self.headway = self.headway.max(headway);
            if index == 0
                || score > node.alpha
                || is_decisive(score)
                || is_decisive(root_move.score)
            {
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
}
