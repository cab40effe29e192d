//! Relevance zones as a prover keeps them. The checker works out its own.

use super::plan::Plan;
use super::situation::{Situation, Stones};
use super::windows::{WindowSet, tighten};
use crate::position::{Point, PointSet};

/// How a position may differ from the one at hand, and a strategy still hold.
#[derive(Clone, Default)]
pub struct Zone {
    /// The points that it plays on.
    pub needed: PointSet,
    /// The opponent's stones without which it would play otherwise.
    pub fixed: PointSet,
    /// Set `n` has the windows that can bear at most `n` more of the opponent's stones.
    tight: [WindowSet; 4],
}

impl Zone {
    /// The zone of making five on `point`.
    pub fn of_five(situation: &Situation, point: Point) -> Self {
        let tight = [1, 2, 3, 4].map(|stones| situation.tally().lacking_at_most(stones));
        Self { needed: PointSet::of(point), fixed: PointSet::EMPTY, tight }
    }

    /// The zone of a strategy that needs these points, and fears no window.
    pub fn of_points(needed: PointSet) -> Self {
        Self { needed, ..Self::default() }
    }

    /// The empty points where one extra stone may spoil the strategy.
    pub fn spoilers(&self, situation: &Situation) -> PointSet {
        let windows = self.tight[0] & situation.tally().open;
        (self.needed | situation.terms.windows.points_of(windows)) & situation.empty_points()
    }

    /// Allows for a turn in which the opponent may add a stone anywhere but on the spoilers.
    pub fn add_pass(&mut self, situation: &Situation) {
        tighten(&mut self.tight, situation.tally().open);
    }

    /// Leaves the opponent no room for a four.
    pub fn bar_fours(&mut self, situation: &Situation) {
        let tally = situation.tally();
        for level in 0..3 {
            self.tight[level] = self.tight[level] | tally.lacking_at_most(level + 2);
        }
        self.tight[3] = self.tight[3] | tally.open;
    }

    /// Allows only what `other`, the zone after the opponent's `reply` or pass, allows too.
    pub fn add_reply(&mut self, reply: Option<Point>, other: &Self) {
        self.needed = self.needed | other.needed;
        self.fixed = self.fixed | (other.fixed - reply.into_iter().collect());
        for (own, &other) in self.tight.iter_mut().zip(&other.tight) {
            *own = *own | other;
        }
    }

    /// What is left in `situation` of the zone around `stones`, if that lies within it.
    pub fn carried(&self, stones: &Stones, situation: &Situation) -> Option<Self> {
        let [own, theirs] = situation.stones();
        let extra = theirs - stones[1];
        if !((stones[0] - own) | (self.fixed - theirs) | (extra & self.needed)).is_empty() {
            return None;
        }
        let through = |point| situation.terms.windows.through(point) & situation.tally().open;
        if extra.into_iter().any(|point| !(self.tight[0] & through(point)).is_empty()) {
            return None;
        }
        let mut zone = self.clone();
        for windows in extra.into_iter().map(through) {
            if !(zone.tight[0] & windows).is_empty() {
                return None;
            }
            tighten(&mut zone.tight, windows);
        }
        Some(zone)
    }
}

/// A strategy that holds in some position, with the prover to move.
#[derive(Clone)]
pub struct Proof {
    pub plan: Plan,
    pub zone: Zone,
    pub stones: Stones,
}

impl Proof {
    pub fn new(plan: Plan, zone: Zone, situation: &Situation) -> Box<Self> {
        Box::new(Self { plan, zone, stones: situation.stones() })
    }

    /// The same strategy in `situation`, if that lies within its zone.
    pub fn carried_to(&self, situation: &Situation) -> Option<Box<Self>> {
        let zone = self.zone.carried(&self.stones, situation)?;
        Some(Self::new(self.plan.clone(), zone, situation))
    }
}
