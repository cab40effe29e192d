//! Scores, for the side to move. Ordinary ones are logits in units of [`ONE`].
//!
//! A *certain* win holds against every reply. A *likely* win holds against every reply near the
//! stones, which is all that play needs; the root then searches again to make it certain. Both count
//! down with the plies from the root, so that shorter wins score more.

use crate::eval::layout::ONE;

pub const INFINITE: i32 = 31_000;
const WIN: i32 = 30_000;
const LIKELY_WIN: i32 = 20_000;
/// More plies than any game has.
const BAND: i32 = 1000;
/// The lowest score of a certain win.
pub const CERTAIN: i32 = WIN - BAND;
/// The lowest score of a likely win, and so of any win.
pub const DECISIVE: i32 = LIKELY_WIN - BAND;
/// The largest ordinary score.
pub const MAX_VALUE: i32 = 16 * ONE;

/// The expected result of a likely win, in thousandths.
pub const LIKELY_WIN_RESULT: i32 = 999;

/// A certain win with its five at `ply`.
#[inline]
pub const fn win_at(ply: i32) -> i32 {
    WIN - ply
}

/// The ply of a win's five, be it certain or likely.
#[inline]
pub const fn plies_to_win(win: i32) -> i32 {
    (WIN - win) % (WIN - LIKELY_WIN)
}

/// A certain loss, as a likely one of the same length.
#[inline]
pub const fn only_likely(loss: i32) -> i32 {
    loss + (WIN - LIKELY_WIN)
}

#[inline]
pub const fn is_decisive(score: i32) -> bool {
    score.abs() >= DECISIVE
}

#[inline]
pub const fn is_certain(score: i32) -> bool {
    score.abs() >= CERTAIN && score.abs() <= WIN
}

/// `score` with its plies counted from `plies` further down the line, or up it if negative.
#[inline]
pub const fn rebased(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

/// The mover's expected result in thousandths, reaching -1000 or 1000 only if certain.
pub fn expected_result(score: i32) -> i32 {
    /// `e^(-1/ONE)`, in units of 2^-32. Floating point can trap in a Lisp host.
    const DECAY: u64 = 4_278_222_805;
    const UNIT: u64 = 1 << 32;

    if is_decisive(score) {
        return score.signum() * if is_certain(score) { 1000 } else { LIKELY_WIN_RESULT };
    }
    let odds = (0..score.abs()).fold(UNIT, |odds, _| odds * DECAY / UNIT);
    score.signum() * (1000 * (UNIT - odds) / (UNIT + odds)).min(998) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_result_is_the_logistic_of_the_score() {
        for score in [-900, -256, 0, 40, 256, 1000] {
            let exact = 1000.0 * (f64::from(score) / f64::from(2 * ONE)).tanh();
            assert!((f64::from(expected_result(score)) - exact).abs() < 1.01, "{score}");
        }
        assert_eq!(expected_result(MAX_VALUE), 998);
        assert_eq!(expected_result(only_likely(-win_at(8))), -999);
        assert_eq!(expected_result(win_at(9)), 1000);
    }
}
