//! Settles an ending before the ordinary search, which then picks among the right moves.

use super::limits::NodeCounter;
use super::setup::Search;
use super::verdict::Verdict;
use crate::position::{FixedRule, Point};
use crate::threats::{Ending, EndingSolver, Exhausted, ZugzwangSolver};

/// With more useful points than this, an exhaustive search seldom ends in time.
pub const MOST_USEFUL_POINTS: usize = 56;
/// The share of the budget that the attempt may take, in percent.
const SHARE: u32 = 30;

/// A position's exact value, and moves that keep it.
pub struct Solution {
    pub verdict: Verdict,
    pub moves: Vec<Point>,
}

/// Puts `question` to the exhaustive search, if the position is an ending and `percent` of the
/// budget is enough.
fn ask_ending<R: FixedRule, T>(
    search: &Search<'_, R>,
    percent: u32,
    question: impl FnOnce(&mut dyn Ending) -> Result<T, Exhausted>,
) -> Option<T> {
    if search.position.useful_points().len() > MOST_USEFUL_POINTS {
        return None;
    }
    let mut table = search.ending_table?.lock();
    table.make_room(search.limits.expected_nodes());
    let mut counter = NodeCounter::new(search.limits, percent);
    let may_go_on: &mut dyn FnMut() -> bool = &mut || {
        counter.count(1);
        !counter.stopped()
    };
    if R::IS_FREESTYLE {
        question(&mut EndingSolver::new(search.position, &mut table, may_go_on)?).ok()
    } else {
        question(&mut ZugzwangSolver::new(search.position, &mut table, may_go_on)?).ok()
    }
}

/// Solves the position, if it is an ending and the budget allows. `moves` must hold a best one.
pub fn solve_ending(search: &Search<'_, impl FixedRule>, moves: &[Point]) -> Option<Solution> {
    ask_ending(search, SHARE, |ending| {
        if let Some(winner) = ending.winning_move()? {
            return Ok(Solution { verdict: Verdict::Win, moves: vec![winner] });
        }
        let mut safe = Vec::new();
        for &point in moves {
            match ending.loses(point) {
                Ok(true) => {}
                Ok(false) => safe.push(point),
                Err(Exhausted) if safe.is_empty() => return Err(Exhausted),
                Err(Exhausted) => break,
            }
        }
        Ok(if safe.is_empty() {
            Solution { verdict: Verdict::Loss, moves: moves.to_vec() }
        } else {
            Solution { verdict: Verdict::Draw, moves: safe }
        })
    })
}

/// A move of an ending that wins, if the budget is enough to find one.
pub fn winning_move_in_ending(search: &Search<'_, impl FixedRule>) -> Option<Point> {
    ask_ending(search, 100, |ending| ending.winning_move())?
}

/// A move of an ending that does not lose, if the budget is enough to find one.
pub fn safe_move_in_ending(search: &Search<'_, impl FixedRule>) -> Option<Point> {
    ask_ending(search, 100, |ending| ending.safe_move())?
}

/// Whether the budget is enough to show that `point`, in an ending, does not lose.
pub fn is_safe_in_ending(search: &Search<'_, impl FixedRule>, point: Point) -> bool {
    ask_ending(search, 100, |ending| ending.loses(point)) == Some(false)
}
