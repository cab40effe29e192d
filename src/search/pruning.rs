//! The formulas of pruning, reduction and extension. `alpha_beta.rs` says where each applies.

use super::node::{MoveLoop, Node};
use super::params::AlphaBetaParams;
use crate::eval::Spread;
use crate::eval::layout::{ONE, USUAL_SPREAD};
use crate::position::Threat;

/// One ply of depth. Depth is fractional, so that small adjustments add up.
pub const PLY: i32 = 64;

/// `log2(n)` in sixteenths, by straight lines between the powers of two.
#[inline]
fn log2(n: i32) -> i32 {
    let whole = n.max(1).ilog2();
    16 * whole as i32 + ((n.max(1) << 4) >> whole) - 16
}

/// A margin for the `usual` spread, with `share` 64ths of it scaled to this one.
#[inline]
fn scaled(usual: i32, share: i32, spread: Spread) -> i32 {
    let weight = (64 - share) * USUAL_SPREAD + share * spread.score();
    (i64::from(usual) * i64::from(weight.max(0)) / i64::from(64 * USUAL_SPREAD)) as i32
}

/// Reverse futility pruning: how far above beta an evaluation must be for the node to be cut.
#[inline]
pub fn reverse_futility_margin(
    params: &AlphaBetaParams,
    depth: i32,
    improving: bool,
    fall: Spread,
) -> i32 {
    let depth = depth - if improving { params.reverse_futility_improving } else { 0 };
    let usual = params.reverse_futility_base + depth.max(0) * params.reverse_futility_per_ply / PLY;
    scaled(usual, params.reverse_futility_spread, fall)
}

/// Razoring: how far below alpha an evaluation must be for only VCF to be tried.
#[inline]
pub fn razoring_margin(params: &AlphaBetaParams, depth: i32, rise: Spread) -> i32 {
    let usual = params.razoring_base
        + depth * params.razoring_per_ply / PLY
        + depth * depth * params.razoring_per_ply_squared / (PLY * PLY);
    scaled(usual, params.razoring_spread, rise)
}

/// Late-move pruning: how many moves a node tries, once one of them does not lose.
#[inline]
pub fn late_move_count(params: &AlphaBetaParams, depth: i32, improving: bool) -> i32 {
    let count = params.late_move_count_base
        + depth * params.late_move_count_per_ply / PLY
        + (i64::from(depth * depth) * i64::from(params.late_move_count_per_ply_squared)
            / i64::from(PLY * PLY * 16)) as i32;
    (if improving { count } else { count * params.late_move_count_not_improving / 64 }) / 16
}

/// Policy pruning: how far a move's logit may trail the best for it to be tried, where the
/// static evaluation is `shortfall` below alpha.
#[inline]
pub fn policy_pruning_gap(params: &AlphaBetaParams, node: &Node, shortfall: i32) -> i32 {
    let gap = params.policy_pruning_base + node.depth * params.policy_pruning_per_ply / PLY;
    let shortfall = if node.is_pv() { 0 } else { shortfall.clamp(-ONE, 2 * ONE) };
    gap - shortfall * params.policy_pruning_shortfall / 64
}

/// Late-move reduction: how much less deep a node's `number`-th move is searched at first, when its
/// logit trails the best by `policy_gap`.
#[inline]
pub fn late_move_reduction(
    params: &AlphaBetaParams,
    depth: i32,
    number: i32,
    policy_gap: i32,
) -> i32 {
    (log2(depth) - log2(PLY)).max(0) * log2(number) * params.lmr_factor / 1024
        + policy_gap * params.lmr_per_policy_gap / ONE
}

/// What the kind of node, and the move's `threat`, add to that reduction.
#[inline]
pub fn reduction_by_kind(params: &AlphaBetaParams, state: &MoveLoop, threat: Threat) -> i32 {
    let mut reduction = if state.node.expects_cutoff { params.lmr_cut_node } else { 0 };
    reduction += if state.improving { 0 } else { params.lmr_not_improving };
    reduction -= if state.node.is_pv() { params.lmr_pv_node } else { 0 };
    if threat >= Threat::Four && state.under_attack {
        reduction += params.lmr_delaying_four;
    } else if threat >= Threat::Three {
        reduction -= params.lmr_attack;
    }
    reduction
}

/// The depth added to a move with this `threat`. Threes and their defences are few, so they come cheap.
#[inline]
pub fn threat_extension(params: &AlphaBetaParams, state: &MoveLoop, threat: Threat) -> i32 {
    if state.under_attack {
        return if threat < Threat::Four { params.defence_extension } else { 0 };
    }
    let is_three = (Threat::Three..Threat::Four).contains(&threat);
    i32::from(state.is_forced) * params.fork_defence_extension
        + i32::from(is_three) * params.three_extension
}
