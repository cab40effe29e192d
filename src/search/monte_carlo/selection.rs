//! Which move to look at next (PUCT), and which to play.

use std::hint::select_unpredictable;

use super::estimate::{Estimate, UNIT};
use super::fixed_point::{WHOLE, over_root, whole};
use super::node::{Edge, Node};
use crate::position::SLOTS;
use crate::search::logarithm::{DOUBLING, log2};
use crate::search::params::GraphParams;

/// About half as deep as playouts go.
const MIDDLE_LEVEL: i32 = 6;
/// The logarithm of a prior of an eighth.
const EIGHTH: i32 = (WHOLE / 8).ilog2() as i32 * DOUBLING;
/// The logarithm of the visits from which a node has tried all that its policy suggests.
const MATURE: i32 = 8 * DOUBLING;
const INDEX_BITS: u32 = SLOTS.ilog2();

/// It shifts, as [`whole`] does.
#[inline]
fn per_doubling(amount: i32, doublings: i32) -> i32 {
    (amount * doublings) >> DOUBLING.ilog2()
}

/// The edge with the highest bound, and its index, in a node `level` edges from the root, with 256ths
/// of the budget `spent`. `None` asks for more edges.
#[inline]
pub fn select(
    params: &GraphParams,
    node: Node<'_>,
    level: i32,
    spent: i32,
) -> Option<(usize, Edge)> {
    // Nearly half of all nodes that are asked have nothing to compare.
    let first = node.edge(0)?;
    if first.visits == 0 {
        return Some((0, first));
    }
    let (Estimate { mean, deviation, .. }, visits) = (node.estimate(), node.visits());
    // A position that is nearly settled has little to find, and its values differ by little.
    let unrest = i64::from(
        params.exploration_base * UNIT
            + params.exploration_by_deviation * deviation
            + params.exploration_by_evenness * (UNIT - mean * mean / UNIT),
    ) >> 8;
    let doublings = log2(visits.into());
    let growth = 256 + per_doubling(params.exploration_growth, doublings);
    let by_deficit = |share: i32| (share * -mean) >> UNIT.ilog2();
    let depth = (level - MIDDLE_LEVEL).min(MIDDLE_LEVEL);
    let need = by_deficit(params.exploration_by_deficit)
        + params.exploration_by_level * depth
        + params.exploration_by_rise * node.first_sight().evaluation.rise.excess();
    let mut growth = (growth * (256 + need).max(50)) >> 8;
    let mut optimism = params.optimism
        + per_doubling(params.optimism_growth, (doublings - MATURE).max(0))
        - params.optimism_fading * depth;
    if level == 0 {
        // The root needs only to find its best move, and not to know its worth.
        let boldness = (256 - params.root_fading * (spent - 128) / 128).max(1);
        growth = growth * params.exploration_at_root / 256 * boldness / 256;
        optimism = (optimism + params.optimism_at_root) * boldness / 256;
    }
    let exploration = over_root(((unrest * i64::from(growth)) >> 8) * i64::from(visits), visits);
    // In 65,536ths, this is the number times the root of the doublings.
    let optimism = 4 * over_root((optimism * doublings).into(), doublings as u32 + 1);
    let minimax_share = (params.minimax_share + by_deficit(params.minimax_by_deficit)
        - per_doubling(params.minimax_fading, doublings))
    .max(0);
    let first_play_bonus = params.first_play_bonus + by_deficit(params.first_play_by_deficit);

    // The bound is kept with the index below it, so that the highest is found with no branch.
    let (mut highest, mut mass, mut prior, mut tried) = (i64::MIN, 0, 0, 0);
    let untried = |mass: i64, prior: i64| {
        let reduction = whole(i64::from(params.first_play_reduction) * mass);
        let by_prior = per_doubling(params.first_play_by_prior, log2(prior.max(1) as u64) - EIGHTH);
        let urgency = ((i64::from(first_play_bonus + by_prior) - reduction) * unrest) >> 8;
        i64::from(mean) + urgency + whole(exploration * prior)
    };
    for edge in node.edges() {
        prior = edge.prior.into();
        if edge.visits == 0 {
            break;
        }
        mass += prior;
        let standing =
            (prior * i64::from(edge.visits)).max(1).ilog2() as i32 - WHOLE.ilog2() as i32;
        let trust = (256 + params.optimism_by_standing * standing).max(0);
        let doubt = over_root(exploration * prior, edge.visits + 1)
            + optimism * i64::from((edge.estimate.deviation * trust) >> 8);
        let value = i64::from(edge.estimate.blend(minimax_share));
        let bound = value + whole(over_root(doubt, edge.visits + 1));
        let ranked = bound << INDEX_BITS | (SLOTS - 1 - tried) as i64;
        highest = highest.max(select_unpredictable(edge.estimate.score == 0, ranked, i64::MIN));
        tried += 1;
    }
    let (bound, best) = (highest >> INDEX_BITS, !highest as usize % SLOTS);
    let index = if tried < node.width() {
        select_unpredictable(untried(mass, prior) > bound, tried, best)
    } else {
        let is_enough = tried == node.moves() || bound >= untried(mass, prior * 3 / 4);
        (highest != i64::MIN && is_enough).then_some(best)?
    };
    Some((index, node.edge(index)?))
}

/// The move to play: a win, or the best lower bound among the well tried, or the slowest loss.
pub fn best_edge(params: &GraphParams, node: Node<'_>) -> Option<Edge> {
    let open = node.tried().filter(|edge| edge.estimate.score == 0);
    let most_visits = open.map(|edge| edge.visits).max().unwrap_or(0);
    let merit = |&Edge { visits, estimate, .. }: &Edge| {
        let doubt = i64::from(params.choice_caution * (estimate.deviation + UNIT / 50) / 256);
        let bound = i64::from(estimate.blend(params.choice_minimax_share))
            - over_root(doubt, visits.isqrt());
        (estimate.score, visits >= most_visits / 10, bound)
    };
    node.tried().max_by_key(merit)
}
