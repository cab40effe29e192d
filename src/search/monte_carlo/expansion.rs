//! Gives a node its edges. The policy costs as much as the value, so a node has none until its second
//! visit, and then only a few at a time.

use super::graph::Writer;
use super::node::{Edge, Node};
use super::priors::Priors;
use crate::eval::RankedMove;
use crate::position::{FixedRule, Point, PointSet};
use crate::search::moves::Moves;
use crate::search::worker::Worker;

const FIRST_WIDTH: usize = 4;
const WIDENING: usize = 4;

/// A copy of the position's `node` with edges for more of its `moves` than the `listed` ones, if there is room.
/// Each of the `replies` has a bonus for its logit.
pub fn widen<'a>(
    worker: &mut Worker<'_, impl FixedRule>,
    writer: &mut Writer<'a>,
    node: Node<'a>,
    listed: PointSet,
    moves: &Moves,
    replies: [(Point, i32); 3],
) -> Option<Node<'a>> {
    let (params, candidates) = (worker.graph_params, moves.near | listed);
    let (ranked, count) = (&mut worker.moves, candidates.len());
    ranked.clear();
    if count == 1 {
        ranked.push(RankedMove::new(candidates.first()?, 0));
    } else {
        worker.evaluator.rank(&worker.position, candidates, ranked);
    }
    let sharpness =
        if moves.is_forced { params.defence_sharpness } else { params.policy_sharpness };
    let flatness = params.flatness_by_rise * node.first_sight().evaluation.rise.excess();
    let sharpness = sharpness - flatness + i32::from(node.width() > 0) * params.later_sharpness;

    let width = (node.width() * WIDENING).max(FIRST_WIDTH).min(count);
    writer.add(width, |words| {
        let (wider, mut index) = (node.copy_to(words, count), node.width());
        // Another thread may read this estimate while the first visit is under way.
        let estimate = node.first_sight().estimate();
        let add = |point, prior| {
            wider.set_edge(index, Edge { point, prior, visits: 0, estimate });
            index += 1;
        };
        let count = width - node.width();
        worker.position.instructions.run(Priors { ranked, replies, sharpness, listed, count, add });
        wider
    })
}
