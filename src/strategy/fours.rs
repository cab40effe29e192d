//! VCF, as a strategy. The search has a VCF of its own, which is free to change.

use super::plan::Plan;
use super::replay::Replayer;
use super::situation::Situation;
use super::zone::Proof;
use crate::position::{Freestyle, Point, PointSet, Position, Threat};

/// The fours that one search may try.
const MOST_FOURS: u64 = 32;

/// A five or a VCF, with the prover to move.
pub fn win_by_fours(situation: &mut Situation, replayer: &mut Replayer) -> Option<Box<Proof>> {
    let (mut left, anywhere) = (MOST_FOURS, situation.terms.inner);
    let plan = attack(&mut situation.position, anywhere, &mut left);
    situation.work += 2 * (MOST_FOURS - left);
    // The search saw only the smaller board.
    let zone = replayer.zone_of(situation, plan.as_ref()?)?;
    Some(Proof::new(plan?, zone, situation))
}

/// Tries the fours `within` a set, and any that is forced or comes with a three.
fn attack(position: &mut Position<Freestyle>, within: PointSet, left: &mut u64) -> Option<Plan> {
    let (attacker, defender) = (position.to_move(), position.to_move().opponent());
    let (own, theirs) = (position.counts(attacker), position.counts(defender));
    if own.reach(Threat::Five) {
        return Some(Plan::Five);
    }
    if !own.reach(Threat::Four) || theirs.of(Threat::Five) > 1 {
        return None;
    }
    let reaching = |threat| position.points_reaching(attacker, threat);
    let groups = if theirs.reach(Threat::Five) {
        [position.points_reaching(defender, Threat::Five) & reaching(Threat::Four), PointSet::EMPTY]
    } else if own.reach(Threat::WinningFour) {
        [reaching(Threat::WinningFour), PointSet::EMPTY]
    } else {
        let strong = reaching(Threat::FourThree);
        [strong, (reaching(Threat::SupportedFour) & within) - strong]
    };
    groups
        .into_iter()
        .flatten()
        .find_map(|four| Some(Plan::of_move(four, play(position, four, left)?)))
}

/// What wins after `four` and its block.
fn play(position: &mut Position<Freestyle>, four: Point, left: &mut u64) -> Option<Plan> {
    let attacker = position.to_move();
    if position.threat(four, attacker) >= Threat::WinningFour {
        return Some(Plan::Five);
    }
    *left = left.checked_sub(1)?;
    let block = position.blocks(four, attacker).first()?;
    position.make(four);
    position.make(block);
    let rest = attack(position, four.star(), left);
    position.unmake();
    position.unmake();
    rest
}
