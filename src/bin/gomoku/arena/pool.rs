//! Runs jobs on several threads.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use parking_lot::Mutex;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The processor cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many jobs run at once.
#[derive(Clone, Copy)]
pub enum Workers {
    Free(usize),
    /// Each has an equal share of the cores, for itself and the processes that it starts. A player
    /// with many threads then slows no other game.
    Pinned(usize),
}

/// Keeps this thread to the `index`-th of `count` shares of the cores, if the system allows it.
fn pin(index: usize, count: usize) {
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    let (share, mut own) = (cores.len() / count, CpuSet::new());
    cores[index * share..][..share].iter().for_each(|&core| own.set(core));
    let _ = sched_setaffinity(None, &own);
}

/// Does `work` on each of `jobs`, and gives the results to `collect` on this
/// thread as they come. A break or an error begins no more jobs; those under way are collected.
pub fn run<Job, Done: Send>(
    workers: Workers,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> anyhow::Result<Done> + Sync,
    mut collect: impl FnMut(Done) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let jobs = Mutex::new(jobs);
    let stopped = AtomicBool::new(false);
    let next_job = || if stopped.load(Ordering::Relaxed) { None } else { jobs.lock().next() };
    // With no buffer, a result is never waiting in memory while another job runs.
    let (sender, results) = mpsc::sync_channel(0);
    thread::scope(|scope| {
        let (Workers::Free(count) | Workers::Pinned(count)) = workers;
        for (index, sender) in std::iter::repeat_n(sender, count).enumerate() {
            let (next_job, work) = (&next_job, &work);
            scope.spawn(move || {
                if matches!(workers, Workers::Pinned(_)) {
                    pin(index, count);
                }
                while let Some(job) = next_job() {
                    let _ = sender.send(work(job));
                }
            });
        }
        let mut first_error = None;
        for result in results {
            let flow = result.and_then(&mut collect).unwrap_or_else(|error| {
                first_error.get_or_insert(error);
                ControlFlow::Break(())
            });
            stopped.fetch_or(flow.is_break(), Ordering::Relaxed);
        }
        first_error.map_or(Ok(()), Err)
    })
}
