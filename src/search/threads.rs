//! The threads of one search. They share only the table, and live only as long as the search, so
//! that a host may fork or unload the library between moves.

use std::panic::resume_unwind;
use std::thread::{self, Builder, ScopedJoinHandle};

use super::deepening::MAX_DEPTH;
use super::limits::{Limits, Meter};
use super::plan::Plan;
use super::report::Report;
use super::root::{Headway, RootMove};
use super::score::{CERTAIN, DECISIVE, is_certain};
use super::worker::Worker;
use super::{Purpose, Search};

/// The C interface knows the search's threads by this.
pub const THREAD_NAME: &str = "gomoku-search";
/// More threads than this add little in a second, and take cores from the host.
const MOST_THREADS: usize = 4;
/// Room for a line that fills the largest board, in an unoptimised build too.
const STACK_BYTES: usize = 4 << 20;

/// Where one thread's search ended.
struct Finding {
    moves: Vec<RootMove>,
    /// The last depth that it finished.
    depth: i32,
    /// How far it got with the next.
    headway: Headway,
}

impl Finding {
    /// A win, or a certain loss, beats any depth. Depth and headway beat score, or a thread that has
    /// yet to see a move's refutation would overrule one that has.
    fn merit(&self) -> (bool, i32, Headway, i32) {
        let score = self.moves[0].score;
        if score >= DECISIVE {
            (true, score, Headway::NoScore, self.depth)
        } else {
            let is_settled = self.moves.iter().all(|root_move| is_certain(root_move.score));
            (is_settled, self.depth, self.headway, score)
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

fn builder() -> Builder {
    Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES)
}

fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Does `work` on a thread with room for a search. `None` means that it could not start.
pub fn on_search_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| builder().spawn_scoped(scope, work).ok().map(join))
}

impl Search<'_> {
    /// Searches with this thread, which must have an ample stack, as the first.
    pub fn run(&self) -> Report {
        let mut worker = Worker::new(self, self.position.clone(), 100);
        let plan = Plan::new(self, &mut worker);
        worker.meter = Meter::new(self.limits, plan.share());
        let finding = thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.thread_count(&plan))
                .map_while(|number| {
                    let (plan, position) = (&plan, worker.position.clone());
                    let help = move || {
                        self.think(&mut Worker::new(self, position, plan.share()), plan, number)
                    };
                    builder().spawn_scoped(scope, help).ok()
                })
                .collect();
            let own = self.think(&mut worker, &plan, 0);
            let better = |best: Finding, other: Finding| {
                if other.merit() > best.merit() { other } else { best }
            };
            helpers.into_iter().map(join).fold(own, better)
        });
        plan.report(&mut worker, &finding.moves, self.lines, finding.depth)
    }

    fn thread_count(&self, plan: &Plan) -> usize {
        if plan.is_plain || self.threads == 1 {
            return 1;
        }
        self.threads.min(MOST_THREADS).min(thread::available_parallelism().map_or(1, usize::from))
    }

    /// Deepens until the budget is spent or there is no more to learn.
    fn think(&self, worker: &mut Worker<'_>, plan: &Plan, number: usize) -> Finding {
        let _finish = FinishOnDrop(self.limits);
        let mut finding =
            Finding { moves: plan.moves.clone(), depth: 0, headway: Headway::NoScore };
        let max_depth = if plan.is_plain { 1 } else { self.max_depth.unwrap_or(MAX_DEPTH) };
        let mut nodes_at_win = None;
        while finding.depth < max_depth {
            // Every other helper keeps a ply ahead, so that the threads do different work.
            let step = if finding.depth == 2 { 1 + number as i32 % 2 } else { 1 };
            worker.deepen(&mut finding.moves, self.lines, finding.depth + step, self.purpose);
            if worker.meter.stopped() {
                finding.headway = worker.headway;
                break;
            }
            finding.depth += step;
            if number == 0 {
                (self.progress)(&mut || {
                    plan.report(worker, &finding.moves, self.lines, finding.depth)
                });
            }
            let best = &finding.moves[..self.lines.min(finding.moves.len())];
            let has_any_win = self.purpose == Purpose::AnyWin && best[0].score.abs() >= DECISIVE;
            if has_any_win || finding.moves.iter().all(|root_move| is_certain(root_move.score)) {
                break;
            }
            if best.iter().all(|root_move| root_move.score >= CERTAIN) {
                // Look a while for a shorter win.
                let nodes = worker.meter.total();
                if nodes > *nodes_at_win.get_or_insert(nodes) * 3 / 2 + 300 {
                    break;
                }
            }
        }
        finding
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Point;

    fn merit(score: i32, depth: i32, headway: Headway) -> impl Ord {
        let moves = vec![RootMove { point: Point::from_index(0), score, gap: 0 }];
        Finding { moves, depth, headway }.merit()
    }

    #[test]
    fn the_thread_that_has_seen_more_is_believed_whatever_its_score() {
        let least_first = [
            merit(300, 9, Headway::NoScore),
            merit(200, 9, Headway::FailedLow),
            merit(100, 9, Headway::FoundMove),
            merit(0, 10, Headway::NoScore),
            merit(DECISIVE, 3, Headway::NoScore),
        ];
        assert!(least_first.is_sorted_by(|less, more| less < more));
    }
}
