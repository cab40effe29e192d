//! The results that the threats on the board settle with no search.

use super::renju::{self, Three};
use crate::game::Colour;
use crate::position::{FixedRule, Point, PointSet, Position, Shape, Threat};

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// The move that begins it.
    pub first: Point,
    /// The most plies until five in line, that move included.
    pub plies: i32,
}

/// What the threats on the board settle with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickResult {
    /// The mover wins within five plies.
    Win(Win),
    /// No allowed move stops the opponent from making five, here or elsewhere.
    Loss(Point),
    /// Only this move stops the opponent from making five.
    Block(Point),
    /// In caro, only these two do: the point itself, and the free end of its five.
    EitherBlock([Point; 2]),
    /// None of these.
    Unsettled,
}

#[inline]
fn first_reaching(
    position: &Position<impl FixedRule>,
    colour: Colour,
    threat: Threat,
) -> Option<Point> {
    if position.counts(colour).reach(threat) {
        position.points_reaching(colour, threat).first()
    } else {
        None
    }
}

/// Whether a stone of `colour` on `point` would make a four, allowed or not.
#[inline]
pub(super) fn makes_four(
    position: &Position<impl FixedRule>,
    point: Point,
    colour: Colour,
) -> bool {
    if position.restricts(colour) {
        position.shapes(point, colour).into_iter().any(|shape| shape >= Shape::SimpleFour)
    } else {
        position.threat(point, colour) >= Threat::Four
    }
}

/// Every point where that holds.
#[inline]
pub(super) fn four_points(position: &Position<impl FixedRule>, colour: Colour) -> PointSet {
    let mut fours = position.points_reaching(colour, Threat::Four);
    if position.suspect_count(colour) > 0 {
        let suspects = position.suspects(colour).into_iter();
        fours = fours | suspects.filter(|&point| makes_four(position, point, colour)).collect();
    }
    fours
}

/// Where the opponent must block the four-three that `attacker` has on `point`, if it wins. It does
/// not if a block would itself make a four and so interrupt the attack, or if the three is false.
#[inline]
pub(super) fn harmless_blocks(
    position: &Position<impl FixedRule>,
    point: Point,
    attacker: Colour,
) -> Option<PointSet> {
    let blocks = position.blocks(point, attacker);
    let is_harmless = |block| {
        !makes_four(position, block, attacker.opponent())
            && (!position.restricts(attacker)
                || renju::three_after(position, point, block) != Three::Doubtful)
    };
    blocks.into_iter().all(is_harmless).then_some(blocks)
}

/// Whether a double three of `attacker`'s would win: the opponent has no four to answer it with.
#[inline]
pub(super) fn has_winning_double_three(
    position: &Position<impl FixedRule>,
    attacker: Colour,
) -> bool {
    let defender = attacker.opponent();
    position.counts(attacker).of(Threat::DoubleThree) > 0
        && !position.counts(defender).reach(Threat::Four)
        && !position.restricts(attacker)
        && (!position.restricts(defender)
            || renju::has_moves_to_spare(position) && four_points(position, defender).is_empty())
}

/// The mover's answer to the opponent's fives, of which `five` is one.
#[inline]
fn against_fives(position: &Position<impl FixedRule>, five: Point) -> QuickResult {
    let attacker = position.to_move().opponent();
    if position.rule().has_blockable_ends() {
        return against_blockable_fives(position, five);
    }
    if position.counts(attacker).of(Threat::Five) > 1 || position.is_forbidden(five) {
        QuickResult::Loss(five)
    } else {
        QuickResult::Block(five)
    }
}

/// In caro one stone can stop two fives, as either inner point does in `X.OOOO.X`.
fn against_blockable_fives(position: &Position<impl FixedRule>, five: Point) -> QuickResult {
    let attacker = position.to_move().opponent();
    let mut common = position.empty_points();
    for point in position.points_reaching(attacker, Threat::Five) {
        let lines = position.shapes(point, attacker).into_iter();
        let mut stops = PointSet::of(point);
        if lines.filter(|&shape| shape == Shape::Five).count() == 1 {
            stops = stops | position.spoilers(point, attacker, Shape::Five);
        }
        common = common & stops;
    }
    let mut stops = common.into_iter();
    match (stops.next(), stops.next()) {
        (Some(one), Some(other)) => QuickResult::EitherBlock([one, other]),
        (Some(only), None) => QuickResult::Block(only),
        (None, _) => QuickResult::Loss(five),
    }
}

/// Tests for the shortest wins first, so each test may assume that the earlier ones failed.
#[inline]
pub fn quick_result(position: &Position<impl FixedRule>) -> QuickResult {
    let mover = position.to_move();
    let win = |first, plies| QuickResult::Win(Win { first, plies });

    if let Some(five) = first_reaching(position, mover, Threat::Five) {
        return win(five, 1);
    }
    if let Some(five) = first_reaching(position, mover.opponent(), Threat::Five) {
        return against_fives(position, five);
    }
    if let Some(four) = first_reaching(position, mover, Threat::WinningFour) {
        return win(four, 3);
    }
    if position.suspect_count(mover.opponent()) > 0
        && position.counts(mover).reach(Threat::Four)
        && let Some(four) = renju::four_with_forbidden_block(position)
    {
        return win(four, 3);
    }
    if position.counts(mover).reach(Threat::FourThree) {
        let mut four_threes = position.points_reaching(mover, Threat::FourThree).into_iter();
        if let Some(four) = four_threes.find(|&p| harmless_blocks(position, p, mover).is_some()) {
            return win(four, 5);
        }
    }
    if has_winning_double_three(position, mover) {
        let mut strong = position.points_reaching(mover, Threat::DoubleThree).into_iter();
        if let Some(fork) = strong.find(|&p| position.threat(p, mover) == Threat::DoubleThree) {
            return win(fork, 5);
        }
    }
    QuickResult::Unsettled
}
