//! The principal variation: the play expected after a move, read back from the table and the threat tests.

use super::root::playable_moves;
use super::worker::{VCF_BUDGET, Worker};
use crate::position::{FixedRule, Point, Threat};
use crate::threats::{QuickResult, forced_replies, forcing_win, quick_result};

/// `first` and its continuation, as far as it is known.
pub fn principal_variation(worker: &mut Worker<'_, impl FixedRule>, first: Point) -> Vec<Point> {
    let mut line = Vec::new();
    let mut next = Some(first);
    while let Some(point) = next {
        let is_five = worker.position.threat(point, worker.position.to_move()) == Threat::Five;
        line.push(point);
        worker.position.make(point);
        next = if is_five { None } else { expected_move(worker) };
    }
    for _ in &line {
        worker.position.unmake();
    }
    line
}

fn expected_move(worker: &mut Worker<'_, impl FixedRule>) -> Option<Point> {
    let quick = quick_result(&worker.position);
    match quick {
        QuickResult::Win(win) => return Some(win.first),
        QuickResult::Loss(_) | QuickResult::Block(_) => {
            return playable_moves(&worker.position, false).first();
        }
        QuickResult::EitherBlock(_) | QuickResult::Unsettled => {}
    }
    let win = forcing_win(&mut worker.position, &mut { VCF_BUDGET });
    let stored = worker.table.probe(worker.position.hash()).and_then(|entry| entry.best);
    let stored = stored.filter(|&best| worker.position.legal_points().contains(best));
    win.map(|win| win.first).or(stored).or_else(|| {
        if let QuickResult::EitherBlock([block, _]) = quick {
            return Some(block);
        }
        let is_hopeless = forced_replies(&worker.position)?.is_empty();
        playable_moves(&worker.position, false).first().filter(|_| is_hopeless)
    })
}
