//! The defences to an open three, a four-three or a double three.

use super::quick::{four_points, harmless_blocks, has_winning_double_three};
use super::renju::{self, Three};
use crate::position::{FixedRule, Point, PointSet, Position, Shape, Threat};

/// The only allowed moves that do not lose within six plies, if the opponent threatens a quick win.
///
/// [`quick_result`](super::quick_result) must have left the position unsettled, and the mover must have
/// a move. An empty set is a loss.
#[inline]
pub fn forced_replies(position: &Position<impl FixedRule>) -> Option<PointSet> {
    let (mover, attacker) = (position.to_move(), position.to_move().opponent());
    let mut defences = if position.counts(attacker).reach(Threat::WinningFour) {
        against_winning_fours(position)
    } else if position.counts(attacker).reach(Threat::FourThree) {
        against_four_threes(position)?
    } else if has_winning_double_three(position, attacker) {
        against_double_threes(position)
    } else {
        return None;
    };
    // A four of one's own, however distant, puts the threat off.
    if position.counts(mover).reach(Threat::Four) || position.suspect_count(mover) > 0 {
        defences = defences | four_points(position, mover);
    }
    Some(position.allowed(defences))
}

fn against_winning_fours(position: &Position<impl FixedRule>) -> PointSet {
    let attacker = position.to_move().opponent();
    let stones_to_stop = |shape| match shape {
        Shape::OpenFour => 2,
        Shape::SimpleFour => 1,
        _ => 0,
    };
    let mut common = position.empty_points();
    for point in position.points_reaching(attacker, Threat::WinningFour) {
        let mut defences = PointSet::of(point);
        // Taking one of three ways to five still leaves two.
        if position.shapes(point, attacker).map(stones_to_stop).iter().sum::<u8>() == 2 {
            defences = defences | position.spoilers(point, attacker, Shape::SimpleFour);
        }
        common = common & defences;
    }
    common
}

fn against_four_threes(position: &Position<impl FixedRule>) -> Option<PointSet> {
    let (mover, attacker) = (position.to_move(), position.to_move().opponent());
    let mut common = None;
    for point in position.points_reaching(attacker, Threat::FourThree) {
        let Some(blocks) = harmless_blocks(position, point, attacker) else { continue };
        let mut defences = position.spoilers(point, attacker, Shape::OpenThree);
        defences.insert(point);
        for block in blocks {
            defences = defences | position.four_makers(block, mover);
            // The defender may take the one point that is not suspect.
            if position.restricts(attacker)
                && renju::three_after(position, point, block) == Three::Narrowed
            {
                defences = defences | lines_with(position, point, Shape::is_open_three);
            }
        }
        // A stone on one end of the five makes the other end a block too.
        if position.rule().has_blockable_ends() {
            defences = defences | lines_with(position, point, |shape| shape == Shape::SimpleFour);
        }
        common = Some(common.map_or(defences, |common| common & defences));
    }
    common
}

/// The empty points of the lines through `point` in which the attacker's shape passes `test`.
fn lines_with(
    position: &Position<impl FixedRule>,
    point: Point,
    test: fn(Shape) -> bool,
) -> PointSet {
    let shapes = position.shapes(point, position.to_move().opponent());
    let directions = (0..4).filter(|&direction| test(shapes[direction]));
    directions.flat_map(|direction| position.empty_in_line(point, direction)).collect()
}

/// A double three wins only while the defender cannot make a four, so any three defends.
fn against_double_threes(position: &Position<impl FixedRule>) -> PointSet {
    let (mover, attacker) = (position.to_move(), position.to_move().opponent());
    let mut common = position.empty_points();
    for point in position.points_reaching(attacker, Threat::DoubleThree) {
        if position.threat(point, attacker) == Threat::DoubleThree {
            let mut defences = position.spoilers(point, attacker, Shape::OpenThree);
            defences.insert(point);
            common = common & defences;
        }
    }
    for point in position.near_points() & position.empty_points() {
        if position.makes_three(point, mover) {
            common.insert(point);
        }
    }
    common
}
