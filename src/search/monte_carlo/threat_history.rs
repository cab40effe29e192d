//! A correction history by the threats on the board, whatever moves led to them.
//!
//! What the network overlooks is mostly an attack, which is there in every position that has the same
//! points to begin from. So a node's error is put down to each strong point, with its line patterns.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Colour;
use crate::position::{FixedRule, Position, Threat};

/// A word has a mean error in its high half, and in its low the errors that it has seen. Points that
/// share a word are not told apart.
#[derive(Clone, Copy)]
pub struct ThreatHistory<'a>(pub &'a [AtomicU64]);

impl ThreatHistory<'_> {
    /// The words that a graph of `total` gives it: few enough to stay in the processor's cache.
    pub fn words(total: usize) -> usize {
        (total / 16).min(1 << 15)
    }

    #[inline]
    fn for_each_word(self, position: &Position<impl FixedRule>, mut visit: impl FnMut(&AtomicU64)) {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        let strong = |colour| position.points_reaching(colour, Threat::SupportedThree);
        for point in (strong(Colour::White) | strong(Colour::Black)).in_bulk() {
            let patterns = position.patterns(point).into_iter().rev();
            let shapes = patterns.fold(0, |all, pattern| all << 16 | pattern.index() as u64);
            let place = (2 * point.index() + position.to_move().index()) as u64;
            let key = (shapes.wrapping_mul(SCATTER) ^ place << 32).wrapping_mul(SCATTER);
            visit(&self.0[(((key >> 32) * self.0.len() as u64) >> 32) as usize]);
        }
    }

    /// How much higher than the network's value the search is likely to find the mover's result.
    #[inline]
    pub fn error(self, position: &Position<impl FixedRule>) -> i32 {
        let (mut sum, mut count) = (0, 1);
        self.for_each_word(position, |word| {
            sum += (word.load(Relaxed) >> 32) as i32;
            count += 1;
        });
        sum / count
    }

    /// Takes note that a search found it higher by `error`.
    #[inline]
    pub fn learn(self, position: &Position<impl FixedRule>, error: i32) {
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
        self.for_each_word(position, |word| {
            let old = word.load(Relaxed);
            let (mean, seen) = ((old >> 32) as i32, (old as u32 as usize).min(MEMORY - 1));
            let mean = mean + (((error - mean) * SHARES[seen]) >> 12);
            word.store((mean as u64) << 32 | (seen as u64 + 1), Relaxed);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, parse_moves};
    use crate::position::Freestyle;

    fn after(moves: &str) -> Position<Freestyle> {
        let moves = parse_moves(moves).unwrap();
        Position::new(&Board::from_moves("15x15".parse().unwrap(), &moves).unwrap())
    }

    #[test]
    fn an_error_stays_with_the_threats_and_with_the_side_to_move() {
        let words: Vec<_> = (0..4096).map(|_| AtomicU64::new(0)).collect();
        let history = ThreatHistory(&words);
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
