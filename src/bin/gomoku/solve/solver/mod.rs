//! The solver: a proof-number search whose threads take tasks from one tree. It shares its effort
//! among the results that a position may have.

mod attempt;
mod blocking;
mod chooser;
mod descent;
mod draft;
mod guide;
mod pairing;
mod precedent;
mod progress;
mod prover;
mod replies;
mod task;
mod tree;
mod workbench;
mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;

use anyhow::{Context, Result, ensure};
use gomoku::game::{Board, Size};
use gomoku::internals::search::TranspositionTable;
use parking_lot::{Condvar, Mutex};

use super::search::{BETWEEN_LOOKS, Progress, ProofSearch, Settings, StopReason};
use super::strategies::Strategies;
use super::writer::{Form, write};
pub use attempt::looks_won;
use attempt::{Attempt, likelihoods};
use worker::Worker;

/// What the threads share.
struct Search {
    attempts: Vec<Attempt>,
    /// The threads that are at a task.
    busy: usize,
    bytes: usize,
    stopped: Option<StopReason>,
}

pub struct Solver {
    board: Board,
    search: Mutex<Search>,
    /// Tells the idle threads of a change to the tree.
    changed: Condvar,
    /// Tells the caller that the search has stopped.
    ended: Condvar,
    table: Arc<TranspositionTable>,
    stop: Arc<AtomicBool>,
    most_bytes: usize,
}

impl Solver {
    pub fn new(board: &Board, settings: Settings) -> Result<Self> {
        settings.check(board)?;
        let least = settings.least.unwrap_or(board.size());
        let table_mb = (settings.memory_mb / 16).clamp(1, 512);
        let table =
            TranspositionTable::new(table_mb << 20).context("there is no memory for the table")?;
        let table = Arc::new(table);
        let only = settings.claim.map(|claim| vec![(claim, 1.0)]);
        let mut weights = only.unwrap_or_else(|| likelihoods(board, least, &table));
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        if settings.shard.of > 1 {
            // Shards can be joined only if they prove the same thing.
            weights.truncate(1);
        }
        let attempt = |(claim, weight)| Attempt::new(board, claim, weight, &settings);
        let attempts = weights.into_iter().map(attempt).collect();
        Ok(Self {
            board: board.clone(),
            search: Mutex::new(Search { attempts, busy: 0, bytes: 0, stopped: None }),
            changed: Condvar::new(),
            ended: Condvar::new(),
            table,
            stop: Arc::default(),
            most_bytes: settings.memory_mb.saturating_sub(table_mb) << 20,
        })
    }

    /// Builds on strategies, whole or not, for this position or for an empty board of another size.
    pub fn start_from(&mut self, earlier: &Strategies) -> Result<()> {
        let (own, theirs) = (&self.board, &earlier.board);
        let is_same = own.size() == theirs.size() && own.stones().eq(theirs.stones());
        let are_empty = own.stones().chain(theirs.stones()).next().is_none();
        ensure!(
            (is_same || are_empty) && own.to_move() == theirs.to_move(),
            "it is for another position"
        );
        let attempts = &mut self.search.get_mut().attempts;
        let latest = attempts.iter().map(|attempt| attempt.heritage).max().unwrap_or(0);
        let attempt = attempts.iter_mut().find(|attempt| attempt.claim == earlier.claim);
        let attempt = attempt.context("it claims a result that this search does not try for")?;
        attempt.heritage = latest + 1;
        for prover in &mut attempt.provers {
            earlier.parts.iter().for_each(|part| prover.start_from(part));
        }
        Ok(())
    }

    /// Stops every thread, and returns the first reason that was given.
    fn halt(&self, search: &mut Search, reason: StopReason) -> StopReason {
        self.stop.store(true, std::sync::atomic::Ordering::Relaxed);
        self.changed.notify_all();
        self.ended.notify_all();
        *search.stopped.get_or_insert(reason)
    }

    /// Looks at the attempt that is solved, or else the one with most to lose: a certificate, or effort.
    fn of_leader<T>(&self, look: impl FnOnce(&Attempt) -> T) -> T {
        let merit = |it: &&Attempt| {
            (it.is_solved(), !it.is_hopeless(), it.heritage, (it.work() as f64 * it.weight) as u64)
        };
        look(
            self.search
                .lock()
                .attempts
                .iter()
                .rev()
                .max_by_key(merit)
                .expect("there is an attempt"),
        )
    }

    /// The strategies so far, which have gaps unless the position is solved.
    pub fn strategies(&self) -> Strategies {
        self.of_leader(|attempt| attempt.strategies(&self.board))
    }
}

impl ProofSearch for Solver {
    fn run(&self, goes_on: &mut dyn FnMut() -> Result<bool>) -> Result<StopReason> {
        /// A long run repays faster memory for the table.
        const LOOKS_BEFORE_SETTLING_IN: u32 = 20;
        const STACK_BYTES: usize = 32 << 20;
        thread::scope(|scope| {
            let mut watch = || {
                for _ in 0..rayon::current_num_threads() {
                    let builder = thread::Builder::new().stack_size(STACK_BYTES);
                    builder.spawn_scoped(scope, || Worker::new(self).work())?;
                }
                let mut looks = 0;
                while goes_on()? {
                    let mut search = self.search.lock();
                    if search.stopped.is_some() {
                        break;
                    }
                    self.ended.wait_for(&mut search, BETWEEN_LOOKS);
                    drop(search);
                    looks += 1;
                    if looks == LOOKS_BEFORE_SETTLING_IN {
                        self.table.use_huge_pages(|| true);
                    }
                }
                anyhow::Ok(())
            };
            let watched = watch();
            let reason = self.halt(&mut self.search.lock(), StopReason::Asked);
            watched.map(|()| reason)
        })
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn work(&self) -> u64 {
        self.search.lock().attempts.iter().map(Attempt::work).sum()
    }

    fn progress(&self) -> Progress {
        self.of_leader(Progress::of)
    }

    fn certificate(&self, form: Form) -> Vec<u8> {
        write(&self.strategies(), form)
    }
}
