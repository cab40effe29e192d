//! VCF: victory by continuous fours. Each move of the attacker forces the reply.

use super::quick::{QuickResult, Win, quick_result};
use super::renju;
use crate::position::{FixedRule, Point, PointSet, Position, Threat};

/// Looks for a VCF, and leaves `position` as it was.
///
/// [`quick_result`] must have left the position unsettled. Each move made is taken from `budget`. Only
/// fours that prepare something are tried, each in line with the one before, so a win may be
/// missed.
#[inline]
pub fn vcf(position: &mut Position<impl FixedRule>, budget: &mut i32) -> Option<Win> {
    let anywhere = position.empty_points();
    attack(position, anywhere, budget, &mut ())
}

/// A quick win or a VCF, in any position: also one in which the mover must block first.
pub fn forcing_win(position: &mut Position<impl FixedRule>, budget: &mut i32) -> Option<Win> {
    let anywhere = position.empty_points();
    carry_on(position, anywhere, budget, &mut ())
}

/// Is told of the steps of a VCF once it is found, the last first.
pub(super) trait Trail {
    /// The mover wins within five plies.
    fn add_quick_win(&mut self, _: &mut Position<impl FixedRule>) {}
    /// The mover must play here, which makes a winning four.
    fn add_winning_block(&mut self, _: Point) {}
    /// These two moves have just been made.
    fn add_four(&mut self, _: &Position<impl FixedRule>, _four: Point, _block: Point) {}
}

impl Trail for () {}

/// Tries the fours `within` a set.
pub(super) fn attack(
    position: &mut Position<impl FixedRule>,
    within: PointSet,
    budget: &mut i32,
    trail: &mut impl Trail,
) -> Option<Win> {
    let attacker = position.to_move();
    let seeks_fouls = position.restricts(attacker.opponent());
    let least = if seeks_fouls { Threat::Four } else { Threat::SupportedFour };
    if !position.counts(attacker).reach(least) {
        return None;
    }
    let fours = position.points_reaching(attacker, least);
    (fours & within).into_iter().find_map(|four| {
        let prepares = !seeks_fouls
            || position.threat(four, attacker) >= Threat::SupportedFour
            || renju::may_prepare_foul(position, four, fours);
        if prepares { play_four(position, four, budget, trail) } else { None }
    })
}

/// Plays a simple four, which must win against each of its blocks.
fn play_four(
    position: &mut Position<impl FixedRule>,
    four: Point,
    budget: &mut i32,
    trail: &mut impl Trail,
) -> Option<Win> {
    if *budget <= 0 {
        return None;
    }
    let mut blocks = position.blocks(four, position.to_move()).into_iter();
    *budget -= 1;
    position.make(four);
    let longest = blocks.try_fold(1, |longest, block| {
        if position.is_forbidden(block) {
            return Some(longest);
        }
        *budget -= 1;
        position.make(block);
        let rest = carry_on(position, four.star(), budget, trail);
        if rest.is_some() {
            trail.add_four(position, four, block);
        }
        position.unmake();
        Some(rest?.plies.max(longest))
    });
    position.unmake();
    Some(Win { first: four, plies: longest? + 2 })
}

#[inline]
fn carry_on(
    position: &mut Position<impl FixedRule>,
    within: PointSet,
    budget: &mut i32,
    trail: &mut impl Trail,
) -> Option<Win> {
    match quick_result(position) {
        QuickResult::Win(win) => {
            trail.add_quick_win(position);
            Some(win)
        }
        QuickResult::Block(reply) => block_with_four(position, reply, budget, trail),
        QuickResult::EitherBlock(replies) => {
            replies.into_iter().find_map(|reply| block_with_four(position, reply, budget, trail))
        }
        QuickResult::Loss(_) => None,
        QuickResult::Unsettled => attack(position, within, budget, trail),
    }
}

/// The defender has made a four. The attack goes on only if blocking that makes one too.
fn block_with_four(
    position: &mut Position<impl FixedRule>,
    block: Point,
    budget: &mut i32,
    trail: &mut impl Trail,
) -> Option<Win> {
    match position.threat(block, position.to_move()) {
        threat if threat >= Threat::WinningFour => {
            trail.add_winning_block(block);
            Some(Win { first: block, plies: 3 })
        }
        threat if threat >= Threat::Four => play_four(position, block, budget, trail),
        _ => None,
    }
}
