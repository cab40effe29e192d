//! A correction history by the threats on the board, whatever moves led to them.
//!
//! What the network overlooks is mostly an attack, which is there in every position that has the same
//! points to begin from. So a node's error is put down to each strong point, with its line patterns.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::footprint::{Footprint, Key, KeyedWords};
use crate::position::{FixedRule, Position, Threat};
use crate::simd;

/// Hardly any position has more strong points. Those past this are left out.
const MOST_POINTS: usize = 48;

/// The history's words for a position's strong points.
pub struct StrongPoints {
    indices: [u16; MOST_POINTS],
    count: usize,
}

/// A word has a mean error in its high half, and in its low the errors that it has seen. Points that
/// share a word are not told apart.
#[derive(Clone, Copy)]
pub struct ThreatHistory<'a>(pub KeyedWords<'a>);

impl<'a> ThreatHistory<'a> {
    /// Finds the strong points, and begins to fetch what is known of them.
    #[expect(clippy::inline_always, reason = "the answer is then made in place")]
    #[inline(always)]
    pub fn prefetch(self, position: &Position<impl FixedRule>) -> StrongPoints {
        let points = position.points_reaching_for_either(Threat::SupportedThree);
        let (mut indices, mut count) = ([0; _], 0);
        for (index, point) in indices.iter_mut().zip(points.in_bulk()) {
            *index = self.0.index(Key::of(Footprint::of(position, point).0));
            simd::prefetch(self.0.at(*index));
            count += 1;
        }
        StrongPoints { indices, count }
    }

    #[inline]
    fn words(self, points: &StrongPoints) -> impl Iterator<Item = &'a AtomicU64> {
        points.indices[..points.count].iter().map(move |&index| self.0.at(index))
    }

    /// How much higher than the network's value the search is likely to find the mover's result.
    #[inline]
    pub fn error(self, points: &StrongPoints) -> i32 {
        self.words(points).map(|word| (word.load(Relaxed) >> 32) as i32).sum::<i32>()
            / (points.count as i32 + 1)
    }

    /// Takes note that a search found it higher by `error`.
    #[inline]
    pub fn learn(self, points: &StrongPoints, error: i32) {
        const MEMORY: usize = 24;
        /// What the next error counts for, in 4,096ths. A mean begins as if it had seen one of zero.
        const SHARES: [i32; MEMORY] = {
            let (mut shares, mut seen) = ([0; _], 0);
            while seen < MEMORY {
                shares[seen] = 4096 / (seen as i32 + 2);
                seen += 1;
            }
            shares
        };
        for word in self.words(points) {
            let old = word.load(Relaxed);
            let (mean, seen) = ((old >> 32) as i32, (old as u32 as usize).min(MEMORY - 1));
            let mean = mean + (((error - mean) * SHARES[seen]) >> 12);
            word.store((mean as u64) << 32 | (seen as u64 + 1), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, parse_moves};
    use crate::position::Freestyle;

    #[test]
    fn an_error_stays_with_the_threats_and_with_the_side_to_move() {
        let words: Vec<_> = (0..4096).map(|_| AtomicU64::new(0)).collect();
        let history = ThreatHistory(KeyedWords(&words));
        let after = |moves| {
            let board = Board::from_moves("15x15".parse().unwrap(), &parse_moves(moves).unwrap());
            history.prefetch(&Position::<Freestyle>::new(&board.unwrap()))
        };
        let attack = after("h8g8i8a1j8o1");
        history.learn(&attack, -8000);
        let first = history.error(&attack);
        assert!((-4000..-2000).contains(&first), "{first}");
        history.learn(&attack, -8000);
        let second = history.error(&attack);
        assert!(second < first);

        assert_eq!(history.error(&after("j8a15h8o14i8g8")), second);
        assert_eq!(history.error(&after("h8g8i8a1j8o1c14")), 0);
        assert_eq!(history.error(&after("h9g9i9a1j9o1")), 0);
    }
}
