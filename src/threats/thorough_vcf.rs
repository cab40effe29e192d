//! A VCF search that tries every four, for freestyle. It costs as many moves as there are sets of fours,
//! so it is for the few positions on which much rests.

use std::iter::repeat;

use super::quick::{QuickResult, Win, quick_result};
use crate::position::{FixedRule, Point, PointSet, Position, Threat};

pub struct ForcedLine {
    /// Each four and its block, the last first.
    pub fours: Vec<[Point; 2]>,
    /// The plies to a five from the end of the line, where the win is plain.
    pub plies_after: i32,
}

/// Also finds a VCF whose fours prepare nothing yet, or lie far apart. Each move made is taken from
/// `budget`, and `position` is left as it was.
pub fn thorough_vcf(
    position: &mut Position<impl FixedRule>,
    budget: &mut i32,
) -> Option<ForcedLine> {
    let mut search = Search { position, budget, is_cut_short: true };
    let anywhere = search.position.empty_points();
    // Most wins need few jumps, and each one more multiplies the cost.
    for jumps in 0.. {
        if !std::mem::take(&mut search.is_cut_short) || *search.budget <= 0 {
            break;
        }
        if let Some(line) = search.attack(anywhere, jumps, PointSet::EMPTY) {
            return Some(line);
        }
    }
    None
}

struct Search<'a, R> {
    position: &'a mut Position<R>,
    budget: &'a mut i32,
    /// Whether a four was left out for want of a jump.
    is_cut_short: bool,
}

impl<R: FixedRule> Search<'_, R> {
    /// So many `jumps` may be made, to a four that is not `in_line` with the last.
    ///
    /// Fours on different lines come to the same in any order. So those that were `tried` in place of an
    /// earlier four are left out, until one in line with them is played.
    fn attack(&mut self, in_line: PointSet, jumps: u32, mut tried: PointSet) -> Option<ForcedLine> {
        let position = &*self.position;
        let attacker = position.to_move();
        let won = |plies_after| Some(ForcedLine { fours: Vec::new(), plies_after });
        let fours = match quick_result(position) {
            QuickResult::Win(Win { plies, .. }) => return won(plies),
            QuickResult::Block(block) => match position.threat(block, attacker) {
                threat if threat >= Threat::WinningFour => return won(3),
                threat if threat >= Threat::Four => [block].into_iter().collect(),
                _ => return None,
            },
            QuickResult::Loss(_) | QuickResult::EitherBlock(_) => return None,
            QuickResult::Unsettled => position.points_reaching(attacker, Threat::Four) - tried,
        };
        let (near, far) = (fours & in_line, fours - in_line);
        self.is_cut_short |= jumps == 0 && !far.is_empty();
        let far =
            jumps.checked_sub(1).into_iter().flat_map(|left| far.into_iter().zip(repeat(left)));
        for (four, jumps) in near.into_iter().zip(repeat(jumps)).chain(far) {
            if *self.budget <= 0 {
                break;
            }
            *self.budget -= 2;
            let block = self.position.blocks(four, attacker).first()?;
            self.position.make(four);
            self.position.make(block);
            let rest = self.attack(four.star(), jumps, tried - four.star());
            self.position.unmake();
            self.position.unmake();
            if let Some(mut line) = rest {
                line.fours.push([four, block]);
                return Some(line);
            }
            tried.insert(four);
        }
        None
    }
}
