//! From the policy's logits to the likeliest moves and their priors, sixteen moves at a time.
#![allow(clippy::inline_always)]

use super::fixed_point::{WHOLE, halved};
use crate::eval::RankedMove;
use crate::position::{Point, PointSet};
use crate::simd::{Kernels, Task};

const LANES: usize = 16;
/// Fills the last lanes. It is too unlikely to have any odds.
const NO_MOVE: RankedMove = RankedMove(i32::MIN / 2);
/// Moves this far below the best have no odds, even at the least sharpness.
const FARTHEST_GAP: i32 = 1 << 16;
const LEAST_SHARPNESS: i32 = 16;
/// The halvings in a logit of 1, in 256ths.
const HALVINGS: i32 = 369;

pub struct Priors<'a, F> {
    /// All the moves. They are left changed.
    pub ranked: &'a mut Vec<RankedMove>,
    /// Each has a bonus for its logit.
    pub replies: [(Point, i32); 3],
    /// The inverse of the temperature, in 256ths.
    pub sharpness: i32,
    /// These have their share of the odds, but are passed over.
    pub listed: PointSet,
    /// There must be so many of the others.
    pub count: usize,
    /// Is given the likeliest, in order, each with its prior in 65,536ths.
    pub add: F,
}

/// The highest of the moves that are lower than `bound`.
#[inline(always)]
fn next_below(ranked: &[RankedMove], bound: i32) -> RankedMove {
    // The gap to any other wraps round, and so is larger.
    let gaps = ranked.iter().map(|ranked| (bound - 1).wrapping_sub(ranked.0) as u32);
    RankedMove((bound - 1).wrapping_sub_unsigned(gaps.fold(u32::MAX, u32::min)))
}

impl<F: FnMut(Point, u16)> Task for Priors<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Kernels) {
        let Self { ranked, replies, sharpness, listed, mut count, mut add } = self;
        ranked.extend_from_slice(&[NO_MOVE; LANES - 1]);
        let ranked = ranked.as_chunks_mut::<LANES>().0.as_flattened_mut();
        for ranked in &mut *ranked {
            let bonus = |(reply, bonus)| if ranked.point() == reply { bonus } else { 0 };
            *ranked = ranked.plus(bonus(replies[0]) + bonus(replies[1]) + bonus(replies[2]));
        }

        let mut next = next_below(ranked, i32::MAX);
        let (best, slope) = (next.logit(), sharpness.max(LEAST_SHARPNESS) * HALVINGS / 256);
        let odds = |ranked: RankedMove| {
            halved(((best - ranked.logit()).min(FARTHEST_GAP) * slope) as u32 >> 8)
        };
        let total: u32 = ranked.iter().copied().map(odds).sum();

        while count > 0 {
            if !listed.contains(next.point()) {
                add(next.point(), (odds(next) * (WHOLE as u32 - 1) / total).max(1) as u16);
                count -= 1;
            }
            next = next_below(ranked, next.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::simd::InstructionSet;

    #[test]
    fn the_priors_are_a_softmax_and_come_in_order() {
        let mut rng = StdRng::seed_from_u64(1);
        for moves in 1..100 {
            let logit =
                |index| RankedMove::new(Point::from_index(index), rng.random_range(-900..900));
            let plain: Vec<_> = (0..moves).map(logit).collect();
            let replies = [0, 3, 3].map(|index| (Point::from_index(index), 200));
            let listed: PointSet = (1..moves).step_by(5).map(Point::from_index).collect();

            let bonuses = [200, 0, 0, 400].into_iter().chain(std::iter::repeat(0));
            let mut sorted: Vec<_> = plain.iter().zip(bonuses).map(|(it, n)| it.plus(n)).collect();
            sorted.sort_by(|a, b| b.cmp(a));
            let odds = |it: &RankedMove| (f64::from(it.logit() * 160) / 65536.0).exp();
            let total: f64 = sorted.iter().map(odds).sum();
            sorted.retain(|it| !listed.contains(it.point()));

            for set in InstructionSet::available() {
                let (mut found, ranked, count) = (Vec::new(), &mut plain.clone(), sorted.len());
                let add = |point, prior| found.push((point, prior));
                set.run(Priors { ranked, replies, sharpness: 160, listed, count, add });
                assert_eq!(found.len(), count);
                for (&(point, prior), wanted) in found.iter().zip(&sorted) {
                    let exact = WHOLE as f64 * odds(wanted) / total;
                    assert_eq!(point, wanted.point());
                    assert!(
                        (f64::from(prior) - exact).abs() < 2.0 + exact / 40.0,
                        "{prior} {exact}"
                    );
                }
            }
        }
    }
}
