//! What the network says of a position.

use super::layout::{ONE, USUAL_SPREAD};

/// How far a search moves the value one way, in one position of five. It is kept in four bits, as a
/// number of half doublings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread(u8);

impl Spread {
    /// How many there are.
    pub const COUNT: usize = 16;
    /// What a network says if it was not trained to know better.
    pub const USUAL: Self = Self(8);

    /// The nearest to so many doublings of the usual, in units of `ONE`.
    #[inline(always)]
    pub(super) fn of_doublings(doublings: i32) -> Self {
        let steps = (doublings + ONE / 4).div_euclid(ONE / 2);
        Self((steps + i32::from(Self::USUAL.0)).clamp(0, Self::COUNT as i32 - 1) as u8)
    }

    /// The one whose [`Spread::index`] is the low bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits as u8 % Self::COUNT as u8)
    }

    /// A number below [`Spread::COUNT`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The half doublings by which it passes the usual.
    #[inline]
    pub fn excess(self) -> i32 {
        i32::from(self.0) - i32::from(Self::USUAL.0)
    }

    /// Its size, as a score.
    #[inline]
    pub fn score(self) -> i32 {
        (USUAL_SPREAD * [128, 181][self.index() % 2]) << (self.0 / 2) >> (7 + Self::USUAL.0 / 2)
    }
}

/// A position's value for its mover, and how sure that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// The logit of the expected result, in 256ths.
    pub value: i32,
    /// How far a search may lower it.
    pub fall: Spread,
    /// How far a search may raise it.
    pub rise: Spread,
}

impl Evaluation {
    /// An even position, of the usual kind.
    pub const EVEN: Self = Self { value: 0, fall: Spread::USUAL, rise: Spread::USUAL };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_is_the_nearest_half_doubling() {
        for doublings in (-4 * ONE..=7 * ONE / 2).step_by(7) {
            let exact = f64::from(USUAL_SPREAD) * (f64::from(doublings) / f64::from(ONE)).exp2();
            let ratio = f64::from(Spread::of_doublings(doublings).score()) / exact;
            assert!((0.8..1.2).contains(&ratio), "{ratio} at {doublings}");
        }
        assert_eq!(Spread::of_doublings(0), Spread::USUAL);
        assert_eq!(Spread::of_doublings(99 * ONE).index(), Spread::COUNT - 1);
        assert_eq!(Spread::of_doublings(-99 * ONE).index(), 0);
    }
}
