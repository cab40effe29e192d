//! The policy's best moves for a position, as the table keeps them. Each depth comes back to the nodes
//! of the last, and the policy costs more than all the rest of a node.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::eval::RankedMove;
use crate::eval::layout::ONE;
use crate::position::Point;

/// The hash XOR all the rest, so that one which two threads wrote at once matches no hash. Then the
/// entries, two a word.
pub type PackedShortlist = [AtomicU64; 8];

/// The most moves on a shortlist.
pub const LENGTH: usize = 13;
/// Below every move. Its point is on no board.
pub const NO_MOVE: RankedMove = RankedMove(i32::MIN / 2 - 1);
/// No move that trails the best by more is listed.
const WIDEST_GAP: i32 = 8 * ONE;

/// The moves in no order, and then the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortlist([RankedMove; LENGTH + 1]);

impl Shortlist {
    /// About the best of `ranked`, whose highest logit is `best`. Counting the moves above a floor takes
    /// no branches, and so is about twice as fast as selecting them.
    pub fn of(ranked: &[RankedMove], best: i32) -> Self {
        let at = |logit: i32| RankedMove::new(Point::from_index(0), logit);
        let mut floor = best + 1;
        for step in [2, 4, 8, 16, 32, 64].map(|part| WIDEST_GAP / part) {
            let lower = at(floor - step);
            let count: u32 = ranked.iter().map(|ranked| u32::from(ranked.0 >= lower.0)).sum();
            floor -= step * i32::from(count as usize <= LENGTH);
        }
        let (mut entries, mut count) = ([NO_MOVE; (LENGTH + 1).next_power_of_two()], 0);
        for &ranked in ranked {
            entries[count % entries.len()] = ranked;
            count += usize::from(ranked.0 >= at(floor).0);
        }
        entries[count] = NO_MOVE;
        entries[LENGTH] = if count == ranked.len() { NO_MOVE } else { at(floor) };
        Self(std::array::from_fn(|index| entries[index]))
    }

    /// The moves, filled up with [`NO_MOVE`].
    #[inline]
    pub fn moves(&self) -> [RankedMove; LENGTH] {
        std::array::from_fn(|index| self.0[index])
    }

    /// Every move that is left out has a lower logit.
    #[inline]
    pub fn floor(&self) -> i32 {
        self.0[LENGTH].logit()
    }

    #[inline]
    pub fn load([check, words @ ..]: &PackedShortlist, hash: u64) -> Option<Self> {
        let (mut entries, mut check) = ([NO_MOVE; LENGTH + 1], check.load(Relaxed));
        for (pair, word) in entries.as_chunks_mut().0.iter_mut().zip(words) {
            let word = word.load(Relaxed);
            *pair = [RankedMove(word as i32), RankedMove((word >> 32) as i32)];
            check ^= word;
        }
        (check == hash).then_some(Self(entries))
    }

    #[inline]
    pub fn store(&self, [check, words @ ..]: &PackedShortlist, mut hash: u64) {
        for ([low, high], word) in self.0.as_chunks().0.iter().zip(words) {
            let pair = u64::from(low.0 as u32) | u64::from(high.0 as u32) << 32;
            word.store(pair, Relaxed);
            hash ^= pair;
        }
        check.store(hash, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_above_the_floor_come_back_under_their_own_hash_alone() {
        // With a gap of 0 all the moves tie, and with the last most are too far behind to list.
        for (count, gap, listed) in [
            (1, 40, 1),
            (3, 40, 3),
            (LENGTH, 32, LENGTH),
            (61, 40, LENGTH),
            (61, 0, 0),
            (61, 900, 3),
        ] {
            let rank =
                |i| RankedMove::new(Point::from_index(i), 99 - (i * 37 % count) as i32 * gap);
            let ranked: Vec<_> = (0..count).map(rank).collect();
            let packed = PackedShortlist::default();
            Shortlist::of(&ranked, 99).store(&packed, 77);
            assert_eq!(Shortlist::load(&packed, 78), None);

            let shortlist = Shortlist::load(&packed, 77).unwrap();
            let kept: Vec<_> = shortlist.moves().into_iter().filter(|&it| it != NO_MOVE).collect();
            let above = ranked.into_iter().filter(|ranked| ranked.logit() >= shortlist.floor());
            assert_eq!(kept, above.collect::<Vec<_>>());
            assert_eq!(kept.len(), listed, "of {count}, {gap} apart");
        }
    }
}
