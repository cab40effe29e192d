//! What the search believes of a position, and how that follows from its moves.

use super::fixed_point::{WHOLE, decay, over_root};
use crate::search::score::rebased;

/// A win, as an expected result. A loss is its negative.
pub const UNIT: i32 = 1 << 14;

/// For the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The expected result, averaged over the playouts.
    pub mean: i32,
    /// The same, backed up by minimax.
    pub minimax: i32,
    /// The standard deviation of the playouts' results.
    pub deviation: i32,
    /// The score of a win or a loss, with its plies counted from the position. Otherwise 0.
    pub score: i32,
}

/// The expected result of a logit.
#[inline]
pub fn result_of(logit: i32) -> i32 {
    let (whole, odds) = (WHOLE as i32 - 1, decay(logit.abs()));
    logit.signum() * (UNIT * (whole - odds) / (whole + odds))
}

impl Estimate {
    pub const DRAW: Self = Self { mean: 0, minimax: 0, deviation: 0, score: 0 };

    #[inline]
    pub fn decided(score: i32) -> Self {
        let mean = score.signum() * UNIT;
        Self { mean, minimax: mean, deviation: 0, score }
    }

    /// The same, as the position `plies` earlier sees it.
    #[inline]
    pub fn before(self, plies: i32) -> Self {
        let sign = 1 - plies % 2 * 2;
        Self {
            mean: sign * self.mean,
            minimax: sign * self.minimax,
            deviation: self.deviation,
            score: sign * rebased(self.score, -plies),
        }
    }

    /// The mean, drawn toward the minimax by `share` 256ths.
    #[inline]
    pub fn blend(self, share: i32) -> i32 {
        self.mean + (((self.minimax - self.mean) * share) >> 8)
    }

    #[inline]
    pub fn pack(self) -> u64 {
        let parts = [self.score, self.deviation, self.minimax, self.mean];
        parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part as u16))
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        let [mean, minimax, deviation, score] =
            [0, 16, 32, 48].map(|at| i32::from((word >> at) as i16));
        Self { mean, minimax, deviation, score }
    }
}

/// A weighted average of estimates.
#[derive(Default)]
pub struct Average {
    weight: i64,
    sum: i64,
    squares: i64,
}

impl Average {
    /// The low bits of a square are dropped, so that their sum cannot overflow.
    const DROPPED_BITS: u32 = 10;

    #[inline]
    pub fn add(&mut self, Estimate { mean, deviation, .. }: Estimate, weight: i64) {
        self.weight += weight;
        self.sum += weight * i64::from(mean);
        self.squares +=
            weight * i64::from((mean * mean + deviation * deviation) >> Self::DROPPED_BITS);
    }

    /// The mean and the deviation. Something must have been added.
    #[inline]
    pub fn moments(&self) -> (i32, i32) {
        let mean = (self.sum / self.weight) as i32;
        let variance = (((self.squares / self.weight) as i32) << Self::DROPPED_BITS) - mean * mean;
        (mean, over_root(variance.into(), variance.max(1) as u32).max(0) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::win_at;

    #[test]
    fn a_win_is_a_longer_loss_for_the_side_before() {
        let win = Estimate::decided(win_at(5));
        assert_eq!(win.before(1), Estimate::decided(-win_at(6)));
        assert_eq!(Estimate::unpack(win.before(3).pack()), Estimate::decided(-win_at(8)));
        assert_eq!(win.before(2), Estimate::decided(win_at(7)));
    }

    #[test]
    fn an_average_spreads_as_its_parts_do_and_as_they_differ() {
        let part = |mean, deviation| Estimate { mean, minimax: mean, deviation, score: 0 };
        let mut average = Average::default();
        average.add(part(4096, 2048), 3 << 30);
        assert_eq!(average.moments(), (4096, 2048));
        average.add(part(-4096, 2048), 1 << 30);
        assert_eq!(average.moments(), (2048, 4096));
    }
}
