//! The order in which a node tries its moves.

use super::depth::{PLY, logit_limit};
use super::params;
use super::worker::Worker;
use crate::eval::RankedMove;
use crate::position::{Point, PointSet, SLOTS};

/// For one colour, what each move's record of refuting others adds to its logit.
pub type History = [i16; SLOTS];

/// Moves a record toward its limit, more slowly as it nears it.
#[inline]
fn credit(record: &mut i16, bonus: i32) {
    let limit = params::HISTORY_LIMIT;
    let bonus = bonus * limit / 8192;
    *record += (bonus - i32::from(*record) * bonus.abs() / limit) as i16;
}

/// A node's moves, handed out best first. They lie on the worker's stack of moves.
pub struct MoveList {
    start: usize,
    next: usize,
    /// The moves from here on trail too far to be tried, unless all the others lose.
    unlikely: usize,
    best_logit: i32,
}

impl Worker<'_> {
    /// Ranks `moves` by the policy and by what has worked so far.
    pub(super) fn list_moves(&mut self, moves: PointSet, ply: usize, depth: i32) -> MoveList {
        let start = self.moves.len();
        let history = &mut self.history[self.position.to_move().index()];
        let killer = self.frames[ply].killer.index();
        history[killer] += params::KILLER_BONUS as i16;
        let best_logit = self.evaluator.rank(&self.position, moves, history, &mut self.moves);
        history[killer] -= params::KILLER_BONUS as i16;

        let least = best_logit - logit_limit(depth);
        let listed = &mut self.moves[start..];
        let mut likely = 0;
        for index in 0..listed.len() {
            // Swapping whatever the outcome spares a branch that cannot be predicted.
            let is_likely = listed[index].logit() >= least;
            listed.swap(index, likely);
            likely += usize::from(is_likely);
        }
        MoveList { start, next: start, unlikely: start + likely, best_logit }
    }

    /// The best move left, and how far its logit trails the best of all.
    #[inline]
    pub(super) fn next_move(
        &mut self,
        list: &mut MoveList,
        may_prune: bool,
    ) -> Option<(Point, i32)> {
        let end =
            if may_prune || list.next < list.unlikely { list.unlikely } else { self.moves.len() };
        let rest = self.moves.get_mut(list.next..end)?;
        let best: RankedMove = rest.iter().copied().max()?;
        rest.swap(0, rest.iter().position(|&ranked| ranked == best)?);
        list.next += 1;
        Some((best.point(), list.best_logit - best.logit()))
    }

    /// Pops the list, first crediting the move that refuted the position, if one did.
    pub(super) fn close_list(&mut self, list: &MoveList, refutation: Option<Point>, depth: i32) {
        if let Some(refutation) = refutation {
            let history = &mut self.history[self.position.to_move().index()];
            let bonus = (depth * 150 / PLY + 50).min(1500);
            credit(&mut history[refutation.index()], bonus);
            let tried = self.moves[list.start..list.next].iter().map(|tried| tried.point());
            for failed in tried.take(8).filter(|&point| point != refutation) {
                credit(&mut history[failed.index()], -bonus);
            }
        }
        self.moves.truncate(list.start);
    }
}
