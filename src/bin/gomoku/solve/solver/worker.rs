//! One of the solver's threads.

use std::collections::HashMap;
use std::thread;

use gomoku::internals::position::Point;
use parking_lot::MutexGuard;

use super::attempt::Attempt;
use super::task::Task;
use super::workbench::Workbench;
use super::{Search, Solver, StopReason};

/// The number of an attempt, and of one of its provers.
type ProverId = (usize, usize);

pub struct Worker<'a> {
    solver: &'a Solver,
    benches: HashMap<ProverId, Workbench>,
    /// The moves down to the task at hand.
    path: Vec<Option<Point>>,
}

impl<'a> Worker<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, benches: HashMap::new(), path: Vec::new() }
    }

    /// Takes tasks until the search stops.
    pub fn work(mut self) {
        let solver = self.solver;
        let mut search = solver.search.lock();
        while search.stopped.is_none() {
            match self.next_task(&mut search) {
                Some((id, task)) => self.run(&mut search, id, task),
                None if search.attempts.iter().any(Attempt::is_solved) => {
                    solver.halt(&mut search, StopReason::Solved);
                }
                None if search.busy == 0 => _ = solver.halt(&mut search, StopReason::NoMoves),
                None => solver.changed.wait(&mut search),
            }
        }
    }

    /// A task of the attempt that is furthest behind its share of the effort.
    fn next_task(&mut self, search: &mut Search) -> Option<(ProverId, Task)> {
        /// The work that each attempt is taken to have had, so that the likeliest begins.
        const HEAD_START: u64 = 20_000;
        let attempts = &mut search.attempts;
        let mut ids: Vec<ProverId> = (0..attempts.len())
            .filter(|&it| !attempts[it].is_hopeless())
            .flat_map(|it| (0..attempts[it].provers.len()).map(move |prover| (it, prover)))
            .collect();
        ids.sort_by_key(|&(attempt, prover)| {
            let attempt = &attempts[attempt];
            (
                ((attempt.work() + HEAD_START) as f64 / attempt.weight) as u64,
                attempt.provers[prover].work,
            )
        });
        for id in ids {
            if attempts.iter().any(Attempt::is_solved) {
                break;
            }
            let (prover, Solver { table, stop, .. }) =
                (&mut attempts[id.0].provers[id.1], self.solver);
            let new = || Workbench::new(prover.method, prover.start.clone(), table, stop);
            let bench = self.benches.entry(id).or_insert_with(new);
            if let Some(task) = prover.next_task(bench, &mut self.path) {
                return Some((id, task));
            }
        }
        None
    }

    fn run(&mut self, search: &mut MutexGuard<'_, Search>, id: ProverId, task: Task) {
        let (solver, path) = (self.solver, &mut self.path);
        let bench = self.benches.get_mut(&id).expect("it found the task");
        let (work, bytes, hash) = (bench.work(), bench.bytes(), bench.situation.hash());
        search.busy += 1;
        let outcome = MutexGuard::unlocked(search, || {
            let outcome = bench.run(task);
            // A proof that begins on the opponent's turn has no first move.
            let made = &path[path.len() - bench.situation.depth()..];
            made.iter().rev().for_each(|&point| bench.situation.unmake(point));
            outcome
        });
        search.busy -= 1;
        // A task that was cut short has shown nothing.
        if search.stopped.is_none() {
            search.attempts[id.0].provers[id.1].take(path, hash, outcome, bench.work() - work + 1);
        }
        path.clear();
        search.bytes = search.bytes + bench.bytes() - bytes;
        if search.bytes > solver.most_bytes {
            solver.halt(search, StopReason::OutOfMemory);
        }
        solver.changed.notify_all();
    }
}

impl Drop for Worker<'_> {
    /// The others must not wait for a thread that has panicked.
    fn drop(&mut self) {
        if thread::panicking() {
            self.solver.halt(&mut self.solver.search.lock(), StopReason::Asked);
        }
    }
}
