//! Settles an ending before the ordinary search, which then picks among the right moves.

use super::Verdict;
use super::limits::{Limits, Meter};
use crate::position::{Point, Position};
use crate::threats::{Ending, Exhausted};

/// With more useful points than this, an exhaustive search seldom ends in time.
const MOST_USEFUL_POINTS: usize = 56;
/// The share of the budget that the attempt may take, in percent.
const SHARE: u32 = 30;

/// A position's exact value, and moves that keep it.
pub struct Solution {
    pub verdict: Verdict,
    pub moves: Vec<Point>,
}

/// Solves the position, if it is an ending and the budget allows. `moves` must hold a best one.
pub fn solve(position: &Position, moves: &[Point], limits: &Limits<'_>) -> Option<Solution> {
    if position.useful_points().len() > MOST_USEFUL_POINTS {
        return None;
    }
    let mut meter = Meter::new(limits, SHARE);
    let mut ending = Ending::new(position, || {
        meter.count(1);
        !meter.stopped()
    })?;
    if let Some(winner) = ending.winning_move().ok()? {
        return Some(Solution { verdict: Verdict::Win, moves: vec![winner] });
    }
    let mut safe = Vec::new();
    for &point in moves {
        match ending.loses(point) {
            Ok(true) => {}
            Ok(false) => safe.push(point),
            Err(Exhausted) if safe.is_empty() => return None,
            Err(Exhausted) => break,
        }
    }
    Some(if safe.is_empty() {
        Solution { verdict: Verdict::Loss, moves: moves.to_vec() }
    } else {
        Solution { verdict: Verdict::Draw, moves: safe }
    })
}
