//! Move ordering: the policy's logits, plus the history heuristic and a bonus for the killer move.

use super::node::Node;
use super::pruning::{PLY, policy_pruning_gap};
use super::worker::Worker;
use crate::eval::RankedMove;
use crate::position::{FixedRule, Point, PointSet};

/// Hands out a node's moves, best first. They lie on the worker's stack of moves: at first only those
/// on the shortlist, since few nodes get further.
pub struct MovePicker {
    start: usize,
    next: usize,
    killer: Point,
    /// The moves that the policy ranks in this position.
    likely: PointSet,
    /// The moves that are not yet on the stack, and the highest logit that they can have.
    rest: PointSet,
    rest_logit: i32,
    best_logit: i32,
    /// A move that trails the best by more is pruned, unless all the others lose.
    pruning_gap: i32,
}

/// History gravity: moves a move's history toward `limit`, more slowly as it nears it.
#[inline]
fn update_history(history: &mut i16, bonus: i32, limit: i32) {
    let bonus = bonus * limit / 8192;
    *history += (bonus - i32::from(*history) * bonus.abs() / limit) as i16;
}

impl MovePicker {
    /// For `moves`, which may be some of the `likely` ones, or others.
    pub fn new(
        worker: &mut Worker<'_, impl FixedRule>,
        moves: PointSet,
        likely: PointSet,
        node: &Node,
    ) -> Self {
        let (start, shortlist) = (worker.moves.len(), worker.shortlist(likely));
        let mut picker = Self {
            start,
            next: start,
            killer: worker.stack[node.ply].killer,
            likely,
            rest: moves,
            rest_logit: shortlist.floor(),
            best_logit: i32::MIN / 2,
            pruning_gap: policy_pruning_gap(worker.params, node.depth),
        };
        shortlist.moves().for_each(|ranked| picker.list(worker, ranked));
        picker
    }

    /// Puts a move on the stack, if it is one of the rest.
    #[inline]
    fn list(&mut self, worker: &mut Worker<'_, impl FixedRule>, ranked: RankedMove) {
        let point = ranked.point();
        if self.rest.contains(point) {
            self.rest.remove(point);
            let history = worker.history[worker.position.to_move().index()][point.index()];
            let killer = if point == self.killer { worker.params.killer_bonus } else { 0 };
            let ranked = ranked.plus(i32::from(history) + killer);
            self.best_logit = self.best_logit.max(ranked.logit());
            worker.moves.push(ranked);
        }
    }

    #[cold]
    fn list_the_rest(&mut self, worker: &mut Worker<'_, impl FixedRule>) {
        let mut all = Vec::new();
        worker.evaluator.rank(&worker.position, self.likely | self.rest, &mut all);
        for ranked in all {
            self.list(worker, ranked);
        }
    }

    /// The best move left, and how far its logit trails the best of all.
    #[inline]
    pub fn next(
        &mut self,
        worker: &mut Worker<'_, impl FixedRule>,
        may_prune: bool,
    ) -> Option<(Point, i32)> {
        let least = if may_prune { self.best_logit - self.pruning_gap } else { i32::MIN };
        if self.next == worker.moves.len() && !self.rest.is_empty() && self.rest_logit >= least {
            self.list_the_rest(worker);
        }
        let left = &mut worker.moves[self.next..];
        let best = left.iter().copied().max().filter(|best| best.logit() >= least)?;
        left.swap(0, left.iter().position(|&ranked| ranked == best)?);
        self.next += 1;
        Some((best.point(), self.best_logit - best.logit()))
    }

    /// Pops the moves. If one gave a `cutoff`, its history rises, and that of those before it falls.
    pub fn finish(
        self,
        worker: &mut Worker<'_, impl FixedRule>,
        cutoff: Option<Point>,
        depth: i32,
    ) {
        if let Some(cutoff) = cutoff {
            let history = &mut worker.history[worker.position.to_move().index()];
            let (bonus, limit) = ((depth * 150 / PLY + 50).min(1500), worker.params.history_limit);
            update_history(&mut history[cutoff.index()], bonus, limit);
            let tried = worker.moves[self.start..self.next].iter().map(|tried| tried.point());
            for failed in tried.take(8).filter(|&point| point != cutoff) {
                update_history(&mut history[failed.index()], -bonus, limit);
            }
        }
        worker.moves.truncate(self.start);
    }
}
