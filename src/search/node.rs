//! Principal-variation search below the root.
//!
//! A proved score is always true, whatever its bound: a win comes only from the threat tests or
//! from a proved loss one ply on, and a loss only once every move has been refuted.

use super::depth::{PLY, futility_margin, move_limit, razor_margin, reduction};
use super::params;
use super::score::{
    DECISIVE, INFINITE, PROVED, is_decisive, is_proved, only_likely, rebased, win_at,
};
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::position::{Point, PointSet, Threat};
use crate::threats::{Glance, forced_replies, glance, win_by_fours};

/// The moves that a search by fours may make.
pub const FOURS_BUDGET: i32 = 64;

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach beta.
    pub expects_cut: bool,
}

impl Node {
    #[inline]
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The question for the opponent, after a move.
    #[inline]
    pub fn reply(&self, depth: i32) -> Self {
        let expects_cut = !self.is_principal() && !self.expects_cut;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cut }
    }

    /// The same, asking only whether the move beats alpha.
    #[inline]
    pub fn test_reply(&self, depth: i32, expects_cut: bool) -> Self {
        Self { alpha: -self.alpha - 1, expects_cut, ..self.reply(depth) }
    }

    /// Whether a likely result would not answer the question.
    #[inline]
    fn needs_proof(&self, score: i32) -> bool {
        is_decisive(score)
            && if score > 0 { self.alpha >= PROVED - 1 } else { self.beta <= 1 - PROVED }
    }
}

/// What is known of a node before its moves are tried, and the best of them so far.
struct Progress {
    node: Node,
    improving: bool,
    /// Whether the opponent threatens a winning four.
    under_attack: bool,
    tried: i32,
    best_score: i32,
    best: Option<Point>,
}

impl Progress {
    /// Moves may be skipped only once one is known not to lose.
    #[inline]
    fn may_prune(&self) -> bool {
        self.best_score > -DECISIVE
    }

    #[inline]
    fn is_settled(&self) -> bool {
        self.best_score >= self.node.beta || self.best_score >= PROVED
    }
}

impl Worker<'_> {
    /// The score of the position for its mover. It means nothing if the meter has stopped.
    pub(super) fn search(&mut self, mut node: Node) -> i32 {
        let ply = node.ply as i32;
        match glance(&self.position) {
            Glance::Win(win) => return win_at(ply + win.plies),
            Glance::Loss(_) => return -win_at(ply + 2),
            Glance::Block(block) => return self.search_block(node, block),
            Glance::Open if self.position.empty_count() == 0 => return 0,
            Glance::Open => {}
        }

        let stored = self.table.probe(self.position.hash());
        let stored = stored.map(|entry| Entry { score: rebased(entry.score, -ply), ..entry });
        if let Some(entry) = stored {
            let is_enough =
                entry.depth >= node.depth && !node.is_principal() && !node.needs_proof(entry.score);
            if is_proved(entry.score) || is_enough && entry.settles(node.alpha, node.beta) {
                return entry.score;
            }
        }

        let value = stored.map_or_else(|| self.evaluate(), |entry| entry.value);
        self.frames[node.ply].value = value;
        let improving = node.ply < 2 || value > self.frames[node.ply - 2].value;
        let estimate = match stored {
            Some(entry) if !is_decisive(entry.score) && entry.settles(value, value) => entry.score,
            _ => value,
        };
        if let Some(score) = self.settle_without_moves(&node, stored, estimate, improving) {
            return score;
        }

        let hint = stored
            .and_then(|entry| entry.best)
            .filter(|&best| self.position.empty_points().contains(best));
        if hint.is_none() && node.depth > 3 * PLY && (node.is_principal() || node.expects_cut) {
            // No earlier search found this position worth a move, so it is probably not.
            node.depth -= params::UNHINTED_REDUCTION;
        }
        let mut progress = Progress {
            node,
            improving,
            under_attack: self
                .position
                .counts(self.position.to_move().opponent())
                .reach(Threat::WinningFour),
            tried: 0,
            best_score: -INFINITE,
            best: None,
        };
        self.try_moves(&mut progress, hint.zip(stored));
        if self.meter.stopped() {
            return 0;
        }

        let score = progress.best_score;
        let bound = match score {
            _ if score >= node.beta => Bound::AtLeast,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        let best = progress.best.filter(|_| bound != Bound::AtMost || is_decisive(score));
        self.remember(node.ply, Entry { score, bound, value, best, depth: node.depth });
        score
    }

    /// A forced block costs no depth.
    fn search_block(&mut self, node: Node, block: Point) -> i32 {
        self.frames[node.ply].value = self.frames[node.ply.saturating_sub(2)].value;
        self.make(block);
        let score = -self.search(node.reply(node.depth + params::BLOCK_EXTENSION));
        self.position.unmake();
        score
    }

    #[inline]
    fn remember(&self, ply: usize, entry: Entry) {
        let score = rebased(entry.score, ply as i32);
        self.table.store(self.position.hash(), Entry { score, ..entry });
    }

    /// The score of a leaf, of a win by fours, or of a node too far outside the window to matter.
    #[inline]
    fn settle_without_moves(
        &mut self,
        node: &Node,
        stored: Option<Entry>,
        estimate: i32,
        improving: bool,
    ) -> Option<i32> {
        let value = self.frames[node.ply].value;
        let leaf = Entry { score: value, bound: Bound::Exact, value, best: None, depth: 0 };
        let is_leaf = node.depth <= 0 || node.ply >= self.horizon;
        // A window among the wins is beyond any value; there, prune as if it were merely high.
        let edge = |bound: i32| {
            if is_decisive(bound) { bound.signum() * params::PROOF_EDGE } else { bound }
        };
        let is_narrow = !node.is_principal();

        let margin = if is_leaf { 0 } else { futility_margin(node.depth, improving) };
        let floor = if is_leaf || node.beta > 0 { node.beta } else { edge(node.beta) };
        if (is_leaf || is_narrow) && estimate - margin >= floor {
            if stored.is_none() {
                self.remember(node.ply, Entry { bound: Bound::AtLeast, ..leaf });
            }
            return Some(estimate);
        }

        // Any other entry was stored after the fours had been tried.
        if stored.is_none_or(|entry| entry.depth == 0 && entry.bound == Bound::AtLeast) {
            let mut budget = FOURS_BUDGET;
            let win = win_by_fours(&mut self.position, &mut budget);
            self.meter.count((FOURS_BUDGET - budget) as u64);
            if let Some(win) = win {
                let score = win_at(node.ply as i32 + win.plies);
                self.remember(node.ply, Entry { score, best: Some(win.first), ..leaf });
                return Some(score);
            }
        }

        let ceiling = if node.alpha < 0 { node.alpha } else { edge(node.alpha) };
        if is_leaf || is_narrow && estimate + razor_margin(node.depth) <= ceiling {
            if stored.is_none_or(|entry| entry.depth == 0) {
                self.remember(node.ply, leaf);
            }
            return Some(estimate);
        }
        None
    }

    /// Tries the table's move, then the likely ones, then, if a proof needs them, all the rest.
    fn try_moves(&mut self, progress: &mut Progress, hint: Option<(Point, Entry)>) {
        let ply = progress.node.ply as i32;
        let forced = forced_replies(&self.position);
        let mut left = forced.unwrap_or_else(|| self.position.useful_points());
        if forced.is_some() {
            // The moves left out lose this soon.
            let soon = if progress.under_attack { 4 } else { 6 };
            progress.best_score = -win_at(ply + soon);
        } else if left.is_empty() {
            progress.best_score = 0;
            return;
        }
        let mut near = if forced.is_some() { left } else { left & self.position.near_points() };
        if near.is_empty() {
            near = left;
        }

        if let Some((point, entry)) = hint.filter(|&(point, _)| left.contains(point)) {
            near.remove(point);
            left.remove(point);
            let extension = self.singular_extension(progress, near, entry);
            self.try_move(progress, point, 0, extension);
        }
        self.try_listed(progress, near);

        let far = left - near;
        if progress.best_score <= -PROVED && !far.is_empty() {
            if progress.node.beta <= 1 - PROVED {
                self.try_listed(progress, far);
            } else {
                progress.best_score = only_likely(progress.best_score);
            }
        }
    }

    /// Extra depth for the table's move if all the `others` fall well short of it.
    fn singular_extension(&mut self, progress: &Progress, others: PointSet, entry: Entry) -> i32 {
        let node = progress.node;
        let is_trusted = entry.bound != Bound::AtMost && entry.depth >= node.depth - 3 * PLY;
        if node.depth < 6 * PLY || !is_trusted || is_decisive(entry.score) {
            return 0;
        }
        let beta = entry.score - node.depth * params::SINGULAR_MARGIN / PLY;
        let mut test = Progress {
            node: Node { alpha: beta - 1, beta, depth: node.depth / 2, ..node },
            best_score: -INFINITE,
            ..*progress
        };
        self.try_listed(&mut test, others);
        if test.best_score < beta { params::SINGULAR_EXTENSION } else { 0 }
    }

    fn try_listed(&mut self, progress: &mut Progress, moves: PointSet) {
        let depth = progress.node.depth;
        let limit = move_limit(depth, progress.improving);
        let is_done = |worker: &Self, progress: &Progress| {
            progress.is_settled()
                || worker.meter.stopped()
                || progress.tried >= limit && progress.may_prune()
        };
        if is_done(self, progress) || moves.is_empty() {
            return;
        }
        let mut list = self.list_moves(moves, progress.node.ply, depth);
        while !is_done(self, progress)
            && let Some((point, gap)) = self.next_move(&mut list, progress.may_prune())
        {
            self.try_move(progress, point, gap, 0);
        }
        self.close_list(&list, progress.best.filter(|_| progress.is_settled()), depth);
    }

    fn try_move(&mut self, progress: &mut Progress, point: Point, gap: i32, extension: i32) {
        let node = progress.node;
        let threat = self.position.threat(point, self.position.to_move());
        progress.tried += 1;
        // Few replies to a three keep the tree thin, so they come cheap.
        let is_defence = progress.under_attack && threat < Threat::Four;
        let depth =
            node.depth - PLY + extension + if is_defence { params::DEFENCE_EXTENSION } else { 0 };

        self.make(point);
        let score = if progress.tried == 1 {
            -self.search(node.reply(depth))
        } else {
            let mut less = reduction(node.depth, progress.tried, gap);
            less += if node.expects_cut { params::CUT_REDUCTION } else { 0 }
                + if progress.improving { 0 } else { params::WORSENING_REDUCTION };
            less -= if node.is_principal() { params::PRINCIPAL_RELIEF } else { 0 };
            if threat >= Threat::Four && progress.under_attack {
                // A four that only puts the threat off.
                less += params::DELAYING_FOUR_REDUCTION;
            } else if threat >= Threat::Three {
                less -= params::ATTACK_RELIEF;
            }
            self.search_later_move(&node, depth, less)
        };
        self.position.unmake();

        if score > progress.best_score && !self.meter.stopped() {
            progress.best_score = score;
            progress.best = Some(point);
            if progress.is_settled() {
                self.frames[node.ply].killer = point;
            } else if score > node.alpha {
                progress.node.alpha = score;
                if node.depth > 2 * PLY && !is_decisive(score) {
                    // With a good move in hand, the rest need less care.
                    progress.node.depth -= params::SIBLING_REDUCTION;
                }
            }
        }
    }

    /// Scores a move just made that is expected to fail: first `less` deep, with a null window.
    pub(super) fn search_later_move(&mut self, node: &Node, depth: i32, less: i32) -> i32 {
        let mut score = INFINITE;
        if less > PLY / 4 && depth > 0 {
            score = -self.search(node.test_reply(depth - less, true));
        }
        if score > node.alpha && !is_proved(score) && !self.meter.stopped() {
            score = -self.search(node.test_reply(depth, !node.expects_cut));
        }
        if score > node.alpha && score < node.beta && !self.meter.stopped() {
            score = -self.search(node.reply(depth));
        }
        score
    }
}
