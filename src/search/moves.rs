//! Move generation below the root.

use super::score::{INFINITE, win_at};
use super::worker::Worker;
use crate::position::{FixedRule, PointSet, Position, Threat};
use crate::threats::{forced_replies, vcf_defences};

/// The moves of a position that has no quick result. Against a threat, they are only its defences.
pub struct Moves {
    /// If these all lose, the loss is certain.
    pub all: PointSet,
    /// Those near the stones. If they all lose, the loss is likely.
    pub near: PointSet,
    /// Whether they are the defences to a quick win.
    pub is_forced: bool,
    /// The score of the moves that are left out, or less than any if none is.
    pub floor: i32,
}

impl Moves {
    /// For a position that is `ply` from the root, unless neither side can make five any more.
    #[inline]
    pub fn of(position: &Position<impl FixedRule>, ply: usize) -> Option<Self> {
        if let Some(all) = forced_replies(position) {
            let threats = position.counts(position.to_move().opponent());
            let plies = if threats.reach(Threat::WinningFour) { 4 } else { 6 };
            return Some(Self {
                all,
                near: all,
                is_forced: true,
                floor: -win_at(ply as i32 + plies),
            });
        }
        let all = position.sufficient_moves();
        let mut near = position.likely_moves(all);
        if near.is_empty() {
            near = Some(all).filter(|_| !position.useful_points().is_empty())?;
        }
        Some(Self { all, near, is_forced: false, floor: -INFINITE })
    }

    /// The same, but against the threat of a VCF only its defences. The policy knows those well enough
    /// for play, so this is for a side whose every move may have to be refuted.
    #[inline]
    pub(super) fn in_trouble(worker: &mut Worker<'_, impl FixedRule>, ply: usize) -> Option<Self> {
        let moves = Self::of(&worker.position, ply)?;
        if moves.is_forced {
            return Some(moves);
        }
        let defences = worker.search_fours(vcf_defences);
        Some(defences.map_or(moves, |(all, plies)| Self {
            all,
            near: all,
            is_forced: false,
            floor: -win_at(ply as i32 + plies),
        }))
    }
}
