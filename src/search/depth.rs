//! How deep each move is searched, and which are not searched at all.

use super::params;
use crate::eval::layout::ONE;

/// One ply of depth. Depth is fractional, so that small adjustments add up.
pub const PLY: i32 = 64;

/// `log2(n)` in sixteenths, by straight lines between the powers of two.
#[inline]
fn log2(n: i32) -> i32 {
    let whole = n.max(1).ilog2();
    16 * whole as i32 + ((n.max(1) << 4) >> whole) - 16
}

/// How far above beta a value must be for the node to be left unsearched.
#[inline]
pub fn futility_margin(depth: i32, improving: bool) -> i32 {
    params::FUTILITY_BASE
        + (depth - if improving { params::FUTILITY_IMPROVING } else { 0 }).max(0)
            * params::FUTILITY_PER_PLY
            / PLY
}

/// How far below alpha a value must be for only fours to be tried.
#[inline]
pub fn razor_margin(depth: i32) -> i32 {
    params::RAZOR_BASE
        + depth * params::RAZOR_PER_PLY / PLY
        + depth * depth * params::RAZOR_PER_PLY_SQUARED / (PLY * PLY)
}

/// How many moves a node tries, once one of them does not lose.
#[inline]
pub fn move_limit(depth: i32, improving: bool) -> i32 {
    let limit = params::MOVES_BASE
        + depth * params::MOVES_PER_PLY / PLY
        + depth * depth * params::MOVES_PER_PLY_SQUARED / (PLY * PLY * 16);
    (if improving { limit } else { limit * params::MOVES_WORSENING / 64 }) / 16
}

/// How far a move's logit may trail the best for it to be tried.
#[inline]
pub fn logit_limit(depth: i32) -> i32 {
    params::GAP_BASE + depth * params::GAP_PER_PLY / PLY
}

/// How much less deep the move numbered `count` is tried first, when its logit trails by `gap`.
#[inline]
pub fn reduction(depth: i32, count: i32, gap: i32) -> i32 {
    (log2(depth) - log2(PLY)).max(0) * log2(count) * params::LATE_REDUCTION / 1024
        + gap * params::GAP_REDUCTION / ONE
}
