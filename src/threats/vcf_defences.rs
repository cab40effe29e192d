//! The defences to the threat of a VCF, in freestyle: the relevance zone of its one line.

use super::replies::forced_replies;
use super::vcf::{Trail, attack};
use crate::position::{FixedRule, Point, PointSet, Position, Threat};

/// The points on which one more stone of the defender's may spoil the line.
struct Zone(PointSet);

impl Trail for Zone {
    fn add_quick_win(&mut self, position: &mut Position<impl FixedRule>) {
        position.pass();
        self.0 = self.0 | forced_replies(position).unwrap_or(position.empty_points());
        position.pass();
    }

    fn add_winning_block(&mut self, block: Point) {
        self.0 = self.0 | block.star();
    }

    /// A stone that would make a four now would have made one of the block, and so have won a tempo.
    fn add_four(&mut self, position: &Position<impl FixedRule>, four: Point, block: Point) {
        self.0 = self.0 | position.points_reaching(position.to_move().opponent(), Threat::Four);
        self.0.insert(four);
        self.0.insert(block);
    }
}

/// If a pass would lose to a VCF: the only moves that may not, and the most plies in which the rest do.
///
/// [`forced_replies`] must have found no threat. Each move made is taken from `budget`, and `position` is
/// left as it was.
#[inline]
pub fn vcf_defences<R: FixedRule>(
    position: &mut Position<R>,
    budget: &mut i32,
) -> Option<(PointSet, i32)> {
    let (defender, empty) = (position.to_move(), position.empty_points());
    let is_plain = R::IS_FREESTYLE && !R::MAY_HAVE_WALLS;
    if !is_plain || !position.counts(defender.opponent()).reach(Threat::SupportedFour) {
        return None;
    }
    let mut zone = Zone(position.points_reaching(defender, Threat::Four));
    position.pass();
    let win = attack(position, empty, budget, &mut zone);
    position.pass();
    win.map(|win| (zone.0 & empty, win.plies + 1))
}
