//! What a node's moves say of it. It is worked out afresh after each batch, since in a graph a move's
//! estimate also changes through playouts that came by other paths.

use super::estimate::{Average, Estimate, UNIT};
use super::fixed_point::{WHOLE, over_root, whole};
use super::node::{MOST_VISITS, Node};
use crate::search::params::GraphParams;

/// What a visit counts for, in a move that deviates as its node does.
const VISIT_WEIGHT: i32 = 16;
/// Added to the deviations that are compared, since small ones say little.
const LEAST_DEVIATION: i32 = UNIT / 8;

/// A node's estimate and its visits. It is no loss even if all its edges are.
#[inline]
pub fn back_up(params: &GraphParams, node: Node<'_>) -> (Estimate, u32) {
    let sight = node.first_sight();
    let doubt = UNIT + ((params.first_sight_doubt * sight.deviation) >> 8);
    let mut average = Average::default();
    let weight = params.first_sight_weight * (VISIT_WEIGHT / 4) * UNIT / doubt;
    average.add(sight.estimate(), weight.max(1).into());

    let usual = node.estimate().deviation;
    let slope = params.weight_by_deviation * VISIT_WEIGHT * 256 / (usual + LEAST_DEVIATION);

    let (mut visits, mut mass, mut minimax, mut score) = (1, 0, -UNIT, 0);
    for edge in node.tried() {
        let excess = (edge.estimate.deviation - usual).min(usual + LEAST_DEVIATION);
        let weight = (VISIT_WEIGHT - ((excess * slope) >> 16)).max(1);
        average.add(edge.estimate, i64::from(weight) * i64::from(edge.visits));
        visits += u64::from(edge.visits);
        mass += i64::from(edge.prior);
        minimax = minimax.max(edge.estimate.minimax);
        score = score.max(edge.estimate.score);
    }
    let visits = visits.min(MOST_VISITS.into()) as u32;
    if score > 0 {
        return (Estimate::decided(score), visits);
    }
    let (mean, deviation) = average.moments();
    if minimax == -UNIT {
        minimax = mean;
    } else {
        // The untried moves may yet bear the network out.
        let hope = whole(i64::from((sight.mean - minimax).max(0)) * (WHOLE - mass).max(0));
        minimax += over_root(hope, visits) as i32;
    }
    (Estimate { mean, minimax, deviation, score: 0 }, visits)
}
