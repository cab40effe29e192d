//! A second look for a VCF, in positions that have had many visits.
//!
//! A leaf tries only the promising fours, and the policy thinks little of the others. A win that needs
//! several of those would take playouts beyond counting.

use crate::position::FixedRule;
use crate::search::pruning::PLY;
use crate::search::score::win_at;
use crate::search::transposition::{Bound, TtEntry};
use crate::search::worker::Worker;
use crate::threats::{ForcedLine, thorough_vcf};

/// The look is taken again each time the visits have grown so many times.
const GROWTH: u32 = 8;
const MOST_MOVES: u32 = 1 << 13;

/// The score of a win, if a look is due now that the position's visits have gone from `before` to `now`,
/// and finds one.
#[inline]
pub fn hidden_win(worker: &mut Worker<'_, impl FixedRule>, before: u32, now: u32) -> Option<i32> {
    let first = worker.graph_params.thorough_vcf_visits as u32;
    let looks = |visits: u32| (visits / first).checked_ilog(GROWTH);
    if now < first || looks(now) <= looks(before) {
        return None;
    }
    let allowed = now.min(MOST_MOVES) as i32;
    let mut budget = allowed;
    let line = thorough_vcf(&mut worker.position, &mut budget);
    worker.counter.count((allowed - budget) as u64);
    line.map(|line| store(worker, &line))
}

/// Stores every step, since no other search would find the rest of the win. Returns its score.
fn store(worker: &mut Worker<'_, impl FixedRule>, line: &ForcedLine) -> i32 {
    let score_with = |fours: usize| win_at(line.plies_after + 2 * fours as i32);
    for (later, &[four, block]) in line.fours.iter().enumerate().rev() {
        let (score, static_eval) = (score_with(later + 1), worker.evaluate());
        let (best, depth) = (Some(four), 12 * PLY);
        worker.store(0, TtEntry { score, bound: Bound::Exact, static_eval, best, depth });
        worker.position.make(four);
        worker.position.make(block);
    }
    for _ in line.fours.as_flattened() {
        worker.position.unmake();
    }
    score_with(line.fours.len())
}
