//! The policy's best moves for a position, as the table keeps them. Each depth comes back to the nodes
//! of the last, and the policy costs more than all the rest of a node.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::eval::RankedMove;

/// The hash XOR all the rest, so that one which two threads wrote at once matches no hash. Then the
/// moves, two a word.
pub type PackedShortlist = [AtomicU64; 8];

const LENGTH: usize = 14;
const NO_MOVE: RankedMove = RankedMove(i32::MIN);

/// In no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortlist([RankedMove; LENGTH]);

impl Shortlist {
    /// The best of `ranked`, which it reorders.
    pub fn of(ranked: &mut [RankedMove]) -> Self {
        let left_out = ranked.len().saturating_sub(LENGTH);
        if left_out > 0 {
            ranked.select_nth_unstable(left_out);
        }
        let mut moves = [NO_MOVE; LENGTH];
        moves[..ranked.len() - left_out].copy_from_slice(&ranked[left_out..]);
        Self(moves)
    }

    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = RankedMove> {
        self.0.iter().copied().take_while(|&ranked| ranked != NO_MOVE)
    }

    /// No move that is left out has a higher logit.
    #[inline]
    pub fn floor(&self) -> i32 {
        self.0[0].logit()
    }

    #[inline]
    pub fn load([check, words @ ..]: &PackedShortlist, hash: u64) -> Option<Self> {
        let (mut moves, mut check) = ([NO_MOVE; LENGTH], check.load(Relaxed));
        for (pair, word) in moves.as_chunks_mut().0.iter_mut().zip(words) {
            let word = word.load(Relaxed);
            *pair = [RankedMove(word as i32), RankedMove((word >> 32) as i32)];
            check ^= word;
        }
        (check == hash).then_some(Self(moves))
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
    use crate::position::Point;

    #[test]
    fn the_best_moves_come_back_under_their_own_hash_alone() {
        for count in [0, 3, LENGTH, 60] {
            let rank = |i: usize| RankedMove::new(Point::from_index(i), (i * 37 % 61) as i32 - 30);
            let mut ranked: Vec<_> = (0..count).map(rank).collect();
            let packed = PackedShortlist::default();
            Shortlist::of(&mut ranked).store(&packed, 77);
            assert_eq!(Shortlist::load(&packed, 78), None);

            let shortlist = Shortlist::load(&packed, 77).unwrap();
            let mut kept: Vec<_> = shortlist.moves().collect();
            kept.sort_unstable();
            ranked.sort_unstable();
            let (left_out, best) = ranked.split_at(count.saturating_sub(LENGTH));
            assert_eq!(kept, best);
            assert!(left_out.iter().all(|ranked| ranked.logit() <= shortlist.floor()));
        }
    }
}
