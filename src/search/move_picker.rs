//! Move ordering: the policy's logits, plus a bonus for moves that gave cutoffs in like positions.

use super::node::Node;
use super::pruning::policy_pruning_gap;
use super::shortlist::{LENGTH, NO_MOVE};
use super::worker::Worker;
use crate::eval::RankedMove;
use crate::position::{FixedRule, Point, PointSet};

/// Hands out a node's moves, best first.
pub struct MovePicker {
    /// The best moves, with their bonuses. Few nodes get further.
    listed: [RankedMove; LENGTH],
    /// The moves that have not been handed out.
    left: PointSet,
    /// The moves that the policy ranks in this position.
    likely: PointSet,
    /// The others, worst first, once they are needed.
    rest: Option<Vec<RankedMove>>,
    /// Above the logit of each of those.
    floor: i32,
    best_logit: i32,
    /// A move that trails the best by more is pruned, unless all the others lose.
    pruning_gap: i32,
}

impl MovePicker {
    /// For `moves`, which may be some of the `likely` ones, or others.
    #[inline]
    pub fn new(
        worker: &mut Worker<'_, impl FixedRule>,
        moves: PointSet,
        likely: PointSet,
        node: &Node,
    ) -> Self {
        let (shortlist, params) = (worker.shortlist(likely), worker.params);
        let mut listed = shortlist.moves();
        let bonuses = [params.killer_bonus, params.counter_move_bonus, params.follow_up_bonus];
        for (point, bonus) in
            worker.refutations.of(&worker.position, node.ply).into_iter().zip(bonuses)
        {
            for ranked in &mut listed {
                *ranked = ranked.plus(bonus * i32::from(ranked.point() == point));
            }
        }
        let shortfall = node.alpha - worker.static_evals[node.ply].value;
        Self {
            listed,
            left: moves,
            likely,
            rest: None,
            floor: if (moves - likely).is_empty() { shortlist.floor() } else { i32::MAX },
            best_logit: NO_MOVE.logit(),
            pruning_gap: policy_pruning_gap(params, node, shortfall),
        }
    }

    /// The best move left, and how far its logit trails that of the first.
    #[inline]
    pub fn next(
        &mut self,
        worker: &mut Worker<'_, impl FixedRule>,
        may_prune: bool,
    ) -> Option<(Point, i32)> {
        let least = if may_prune { self.best_logit - self.pruning_gap } else { i32::MIN };
        let best = match self.next_listed() {
            Some(best) => best,
            None if self.floor <= least || self.left.is_empty() => return None,
            None => self.next_of_the_rest(worker)?,
        };
        self.left.remove(best.point());
        self.best_logit = self.best_logit.max(best.logit());
        (best.logit() >= least).then_some((best.point(), self.best_logit - best.logit()))
    }

    #[inline]
    fn next_listed(&mut self) -> Option<RankedMove> {
        loop {
            let best = RankedMove(self.listed.iter().fold(NO_MOVE.0, |best, it| best.max(it.0)));
            if best == NO_MOVE {
                return None;
            }
            for ranked in &mut self.listed {
                *ranked = if *ranked == best { NO_MOVE } else { *ranked };
            }
            if self.left.contains(best.point()) {
                return Some(best);
            }
        }
    }

    #[cold]
    fn next_of_the_rest(&mut self, worker: &mut Worker<'_, impl FixedRule>) -> Option<RankedMove> {
        let rest = self.rest.get_or_insert_with(|| {
            let mut all = Vec::new();
            worker.evaluator.rank(&worker.position, self.likely | self.left, &mut all);
            all.retain(|ranked| self.left.contains(ranked.point()));
            all.sort_unstable();
            all
        });
        rest.pop()
    }
}
