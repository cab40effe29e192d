//! Lazy SMP: each thread runs the same search, and they share only the table.

use super::deepening::{IterationProgress, MAX_DEPTH, deepen};
use super::limits::Limits;
use super::plan::RootPlan;
use super::pruning::PLY;
use super::report::Report;
use super::root::{RootMove, store_win};
use super::score::{CERTAIN, DECISIVE, is_certain};
use super::setup::{Purpose, Search};
use super::worker::Worker;
use crate::platform::threads::with_helpers;
use crate::position::FixedRule;

/// Where one thread's search ended.
struct ThreadResult {
    moves: Vec<RootMove>,
    /// The last depth that it finished.
    depth: i32,
    /// How far it got with the next.
    progress: IterationProgress,
}

impl ThreadResult {
    /// Which thread to believe: one with a win or a certain loss, or else the one that got furthest.
    /// A higher score alone may mean only that a thread has yet to see its move's refutation.
    fn merit(&self) -> (bool, i32, IterationProgress, i32) {
        let score = self.moves[0].score;
        if score >= DECISIVE {
            (true, score, IterationProgress::NoScore, self.depth)
        } else {
            let is_settled = self.moves.iter().all(|root_move| is_certain(root_move.score));
            (is_settled, self.depth, self.progress, score)
        }
    }
}

/// Stops the other threads when its own ends, by a panic too.
struct FinishOnDrop<'a>(&'a Limits<'a>);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}

/// Searches with `worker` on this thread, and with others like it on the rest of `threads`.
pub fn run<R: FixedRule>(
    search: &Search<'_, R>,
    worker: &mut Worker<'_, R>,
    plan: &RootPlan,
    threads: usize,
) -> Report {
    let help =
        |number| deepen_until_done(search, &mut Worker::new(search, plan.share()), plan, number);
    let (own, others) =
        with_helpers(threads - 1, help, || deepen_until_done(search, worker, plan, 0));
    let better = |best: ThreadResult, other: ThreadResult| {
        if other.merit() > best.merit() { other } else { best }
    };
    let result = others.into_iter().fold(own, better);
    store_win(worker, result.moves[0], result.depth * PLY);
    plan.report(worker, &result.moves, search.lines, result.depth)
}

/// Deepens until the budget is spent or there is no more to learn.
fn deepen_until_done(
    search: &Search<'_, impl FixedRule>,
    worker: &mut Worker<'_, impl FixedRule>,
    plan: &RootPlan,
    number: usize,
) -> ThreadResult {
    let _finish = FinishOnDrop(search.limits);
    let mut result =
        ThreadResult { moves: plan.moves.clone(), depth: 0, progress: IterationProgress::NoScore };
    let max_depth = if plan.is_obvious { 1 } else { search.max_depth.unwrap_or(MAX_DEPTH) };
    let mut nodes_at_win = None;
    while result.depth < max_depth {
        // Every other helper keeps a ply ahead, so that the threads do different work.
        let step = if result.depth == 2 && max_depth > 3 { 1 + number as i32 % 2 } else { 1 };
        let progress =
            deepen(worker, &mut result.moves, search.lines, result.depth + step, search.purpose);
        if worker.counter.stopped() {
            result.progress = progress;
            break;
        }
        result.depth += step;
        if number == 0 && result.depth as u32 > plan.depth {
            (search.progress)(&mut || {
                plan.report(worker, &result.moves, search.lines, result.depth)
            });
        }
        let best = &result.moves[..search.lines.min(result.moves.len())];
        let has_any_win = search.purpose == Purpose::AnyWin && best[0].score.abs() >= DECISIVE;
        if has_any_win || result.moves.iter().all(|root_move| is_certain(root_move.score)) {
            break;
        }
        if best.iter().all(|root_move| root_move.score >= CERTAIN) {
            // Look a while for a shorter win.
            let nodes = worker.counter.total();
            if nodes > *nodes_at_win.get_or_insert(nodes) * 3 / 2 + 300 {
                break;
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Point;

    fn merit(score: i32, depth: i32, progress: IterationProgress) -> impl Ord {
        let moves = vec![RootMove { point: Point::from_index(0), score, policy_gap: 0 }];
        ThreadResult { moves, depth, progress }.merit()
    }

    #[test]
    fn the_thread_that_has_seen_more_is_believed_whatever_its_score() {
        let least_first = [
            merit(300, 9, IterationProgress::NoScore),
            merit(200, 9, IterationProgress::FailedLow),
            merit(100, 9, IterationProgress::FoundMove),
            merit(0, 10, IterationProgress::NoScore),
            merit(DECISIVE, 3, IterationProgress::NoScore),
        ];
        assert!(least_first.is_sorted_by(|less, more| less < more));
    }
}
