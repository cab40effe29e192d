//! The principal variation: the play expected after a move, read back from a search and the threat tests.

use super::root::playable_moves;
use super::score::DECISIVE;
use super::worker::{VCF_BUDGET, Worker};
use crate::position::{FixedRule, Point, Threat};
use crate::threats::{QuickResult, forced_replies, forcing_win, quick_result, vcf_defences};

/// `first` and its continuation, as far as it is known. `best` gives the search's move in a position.
pub fn principal_variation<'a, R: FixedRule>(
    worker: &mut Worker<'a, R>,
    first: Point,
    best: impl Fn(&Worker<'a, R>) -> Option<Point>,
) -> Vec<Point> {
    let mut line = Vec::new();
    let mut next = Some(first);
    while let Some(point) = next {
        let is_five = worker.position.threat(point, worker.position.to_move()) == Threat::Five;
        line.push(point);
        worker.position.make(point);
        next = if is_five { None } else { expected_move(worker, best(worker)) };
    }
    for _ in &line {
        worker.position.unmake();
    }
    line
}

/// The table's move for the position.
pub fn stored_move(worker: &Worker<'_, impl FixedRule>) -> Option<Point> {
    worker.table.probe(worker.position.hash())?.best
}

fn expected_move(worker: &mut Worker<'_, impl FixedRule>, stored: Option<Point>) -> Option<Point> {
    let quick = quick_result(&worker.position);
    match quick {
        QuickResult::Win(win) => return Some(win.first),
        QuickResult::Loss(_) | QuickResult::Block(_) => {
            return playable_moves(&worker.position, false).first();
        }
        QuickResult::EitherBlock(_) | QuickResult::Unsettled => {}
    }
    let win = forcing_win(&mut worker.position, &mut { VCF_BUDGET });
    let stored = stored.filter(|&best| worker.position.legal_points().contains(best));
    win.map(|win| win.first).or(stored).or_else(|| {
        if let QuickResult::EitherBlock([block, _]) = quick {
            return Some(block);
        }
        // A lost position has no stored move if none resists longer than those left out.
        if let Some(replies) = forced_replies(&worker.position) {
            return playable_moves(&worker.position, false).first().filter(|_| replies.is_empty());
        }
        worker.probe(0).filter(|entry| entry.score <= -DECISIVE)?;
        vcf_defences(&mut worker.position, &mut { VCF_BUDGET })?.0.first()
    })
}
