//! What renju's fouls add to the tactics.
//!
//! The second player's stones never make a point suspect. So an attack of the first player's that
//! uses no suspect point stands, whatever the defender does off its lines.

use crate::game::Colour;
use crate::position::{FixedRule, Point, PointSet, Position, Threat};

const FIRST: Colour = Colour::White;
const SECOND: Colour = Colour::Black;

/// A four of the second player's that the first may not block.
pub fn four_with_forbidden_block(position: &Position<impl FixedRule>) -> Option<Point> {
    let now = position.imagined();
    // Of the two empty points of a window, each completes a four on the other.
    let blocks = position.suspects(FIRST) & position.points_reaching(SECOND, Threat::Four);
    blocks.into_iter().find_map(|block| {
        let mut fours = position.completions(block, SECOND).into_iter();
        fours.find(|&four| now.with(four, SECOND).forbids(block))
    })
}

/// Whether the block of the second player's `four` is in line with another of its fours, whose
/// block it may so come to forbid.
pub fn may_prepare_foul(position: &Position<impl FixedRule>, four: Point, fours: PointSet) -> bool {
    position.blocks(four, SECOND).first().is_some_and(|block| {
        !((block.star() & fours) - PointSet::from_iter([four, block])).is_empty()
    })
}

/// How surely the first player may turn a three into a straight four.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Three {
    /// Every point that would do so is suspect.
    Doubtful,
    /// Some are.
    Narrowed,
    /// None is.
    Sure,
}

/// The three of the first player's four-three on `point`, once `block` has stopped the four.
pub fn three_after(position: &Position<impl FixedRule>, point: Point, block: Point) -> Three {
    let now = position.imagined();
    let attacked = now.with(point, FIRST);
    let blocked = attacked.with(block, SECOND);
    let (mut has_suspect, mut has_other) = (false, false);
    for (direction, shape) in position.shapes(point, FIRST).into_iter().enumerate() {
        if shape.is_open_three() {
            for next in now.straighteners(point, direction) {
                let is_suspect = blocked.threat(next) == Threat::SUSPECT;
                has_suspect |= is_suspect;
                has_other |= !is_suspect;
            }
        }
    }
    match (has_other, has_suspect) {
        (false, _) => Three::Doubtful,
        (true, true) => Three::Narrowed,
        (true, false) => Three::Sure,
    }
}

/// Whether the first player will still have a move after one more of each side's. With none, it
/// would draw against any threat but a four.
pub fn has_moves_to_spare(position: &Position<impl FixedRule>) -> bool {
    /// The two moves, and the points whose lines its own changes.
    const MOST_LOST: usize = 2 + 4 * 10;
    position.empty_count() > position.suspect_count(FIRST) + MOST_LOST
}
