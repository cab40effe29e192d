//! Gives a node its edges. The policy costs as much as the value, so a node has none until its second
//! visit, and then only a few at a time.

use super::fixed_point::{WHOLE, decay};
use super::graph::Writer;
use super::node::{Edge, Node};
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
    let mut best = if count == 1 {
        ranked.push(RankedMove::new(candidates.first()?, 0));
        0
    } else {
        worker.evaluator.rank(&worker.position, candidates, ranked)
    };
    for (reply, bonus) in replies {
        // The moves are in the order of their points.
        if let Ok(index) = ranked.binary_search_by_key(&reply.index(), |it| it.point().index()) {
            ranked[index] = ranked[index].plus(bonus);
            best = best.max(ranked[index].logit());
        }
    }
    let sharpness =
        if moves.is_forced { params.defence_sharpness } else { params.policy_sharpness };
    let flatness = params.flatness_by_rise * node.first_sight().evaluation.rise.excess();
    let sharpness =
        (sharpness - flatness + i32::from(node.width() > 0) * params.later_sharpness).max(0);
    let odds = |ranked: &RankedMove| decay(((best - ranked.logit()) * sharpness) >> 8);
    let total: i32 = ranked.iter().map(odds).sum();
    if node.width() > 0 {
        ranked.retain(|ranked| !listed.contains(ranked.point()));
    }

    let width = (node.width() * WIDENING).max(FIRST_WIDTH).min(count);
    let likeliest = sort_highest(ranked, width - node.width());
    writer.add(width, |words| {
        let wider = node.copy_to(words, count);
        for (index, ranked) in (node.width()..).zip(likeliest) {
            let prior = (i64::from(odds(ranked)) * (WHOLE - 1) / i64::from(total)).max(1) as u16;
            // Another thread may read this estimate while the first visit is under way.
            let estimate = node.first_sight().estimate();
            wider.set_edge(index, Edge { point: ranked.point(), prior, visits: 0, estimate });
        }
        wider
    })
}

/// Brings the highest `count` to the front, in order.
#[inline]
fn sort_highest(ranked: &mut [RankedMove], count: usize) -> &[RankedMove] {
    if count <= FIRST_WIDTH {
        // This has no branch to mispredict.
        let mut highest = [RankedMove(i32::MIN); FIRST_WIDTH];
        for mut next in ranked.iter().copied() {
            for held in &mut highest {
                (*held, next) = (next.max(*held), next.min(*held));
            }
        }
        ranked[..count].copy_from_slice(&highest[..count]);
    } else {
        ranked.sort_unstable_by(|a, b| b.cmp(a));
    }
    &ranked[..count]
}
