//! A relevance zone: how a position may differ from the one checked, and the strategy still hold.
//!
//! The prover may have more stones, and the opponent fewer. The opponent may also have *extra*
//! stones, if they keep off the cells that the strategy plays on, and if no window gets more of
//! them than its slack. This is what lets one check stand for every distant reply.

use std::iter::zip;

use super::field::{EMPTY, Field, OPPONENT, PROVER, places_of};

/// The slack of a window that the opponent can never fill.
const UNLIMITED: u8 = u8::MAX;

// What a strategy asks of a cell.
/// The opponent must not have it.
const FREE: u8 = 1;
/// It must keep its stone, or else a reply would get an answer that was not checked.
const FIXED: u8 = 2;

#[derive(Clone)]
pub struct Zone {
    demands: Vec<u8>,
    slack: Vec<u8>,
}

/// A zone, with the position that was checked.
pub struct KeptZone {
    zone: Zone,
    stones: Vec<u8>,
}

/// The slack of a window with this tally, if it may hold at most `most` of the opponent's stones.
fn slack_up_to(most: u8, tally: u8) -> u8 {
    if tally < PROVER { most.saturating_sub(tally) } else { UNLIMITED }
}

impl Zone {
    fn new(field: &Field, free: &[usize], slack: Vec<u8>) -> Self {
        let mut demands = vec![0; field.stones.len()];
        for &index in free {
            demands[index] = FREE;
        }
        Self { demands, slack }
    }

    /// The prover makes five on `index`, so the opponent need only not have made five before.
    pub fn of_five(field: &Field, index: usize) -> Self {
        let slack = field.tallies.iter().map(|&tally| slack_up_to(4, tally));
        Self::new(field, &[index], slack.collect())
    }

    /// Every window is blocked by a stone, or by a pair among the `free` cells.
    pub fn of_pairs(field: &Field, free: &[usize]) -> Self {
        Self::new(field, free, vec![UNLIMITED; field.windows.len()])
    }

    pub fn of_this_position_alone(field: &Field) -> Self {
        let demands = field.stones.iter().map(|&stone| if stone == EMPTY { FREE } else { FIXED });
        Self { demands: demands.collect(), slack: vec![UNLIMITED; field.windows.len()] }
    }

    /// The cells where one extra stone would leave the zone, some of them more than once.
    pub fn spoilers(&self, field: &Field) -> Vec<usize> {
        let needed = places_of(&self.demands, FREE);
        needed.chain(places_of(&self.slack, 0).flat_map(|window| field.windows[window])).collect()
    }

    /// The pass may be a stone in any window, but one with no slack has had all its cells tried.
    pub fn before_pass(mut self) -> Self {
        for slack in &mut self.slack {
            *slack = slack.saturating_sub(u8::from(*slack != UNLIMITED));
        }
        self
    }

    pub fn before_provers_move(mut self, index: usize) -> Self {
        self.demands[index] = FREE;
        self
    }

    pub fn before_opponents_move(mut self, index: usize) -> Self {
        self.demands[index] = 0;
        self
    }

    /// Leaves no room for a four, which would be answered in another way.
    pub fn with_no_four(mut self, field: &Field) -> Self {
        for (slack, &tally) in zip(&mut self.slack, &field.tallies) {
            *slack = slack_up_to(3, tally).min(*slack);
        }
        self
    }

    pub fn rely_on_stone(&mut self, field: &Field, index: usize) {
        if field.stones[index] == OPPONENT {
            self.demands[index] = FIXED;
        }
    }

    /// Allows only what `other` allows too.
    pub fn narrow_to(&mut self, other: &Self) {
        zip(&mut self.demands, &other.demands).for_each(|(own, other)| *own |= other);
        zip(&mut self.slack, &other.slack).for_each(|(own, &other)| *own = other.min(*own));
    }

    pub fn kept_for(&self, field: &Field) -> KeptZone {
        KeptZone { zone: self.clone(), stones: field.stones.clone() }
    }
}

impl KeptZone {
    /// What is left of the zone in the position on `field`, if that lies within it.
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would keep it from vectorising")]
    pub fn carried_to(&self, field: &Field) -> Option<Zone> {
        let cells = || zip(zip(&self.stones, &field.stones), &self.zone.demands);
        let is_outside = cells().fold(false, |any, ((&then, &now), &demand)| {
            let is_lost = (then == PROVER) | (demand & FIXED != 0);
            let is_taken = (now == OPPONENT) & (demand & FREE != 0);
            any | (then != now) & (is_lost | is_taken)
        });
        if is_outside {
            return None;
        }
        let limited = zip(&self.zone.slack, &field.tallies);
        let mut slack: Vec<u8> = limited
            .map(|(&slack, &tally)| if tally < PROVER { slack } else { UNLIMITED })
            .collect();
        let extra = places_of(&field.stones, OPPONENT).filter(|&index| self.stones[index] == EMPTY);
        for &window in extra.flat_map(|index| &field.through[index]) {
            if slack[window] != UNLIMITED {
                slack[window] = slack[window].checked_sub(1)?;
            }
        }
        Some(Zone { demands: self.zone.demands.clone(), slack })
    }
}
