//! Runs the checker on every core.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::Result;
use gomoku::internals::proof::{Certificate, check_shares};
use parking_lot::Mutex;

/// Checks the claim, and returns the steps that took. `progress` is told the steps so far, and how
/// many shares of the work have been begun.
pub fn check_on_all_cores(
    certificate: &Certificate<'_>,
    progress: &(dyn Fn(u64, usize) + Sync),
) -> Result<u64> {
    let owners = Mutex::new(HashMap::new());
    let (steps, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
    let results = rayon::broadcast(|thread| {
        let takes = |share| {
            let owner = *owners.lock().entry(share).or_insert(thread.index());
            owner == thread.index() && !has_failed.load(Ordering::Relaxed)
        };
        let told = Cell::new(0);
        let tell = |own| {
            let more = own - told.replace(own);
            let begun = owners.lock().len();
            progress(steps.fetch_add(more, Ordering::Relaxed) + more, begun);
        };
        check_shares(certificate, &takes, &tell)
            .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
    });
    Ok(results.into_iter().sum::<Result<u64, _>>()?)
}
