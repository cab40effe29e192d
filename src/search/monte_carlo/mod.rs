//! Monte Carlo graph search: a best-first search, in which the network stands in for rollouts.
//!
//! Each `playout` descends the `graph` by `selection`, values one new position, and ends with the
//! `backup` of its `estimate`. The threads share the graph. Wins and losses go to the transposition table too,
//! where alpha-beta finds them and makes them certain.

mod backup;
mod estimate;
mod expansion;
mod fixed_point;
mod footprint;
mod graph;
mod hidden_fours;
mod history;
mod node;
mod playout;
mod priors;
mod selection;
mod threat_history;

pub use graph::Graph;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::params::GraphParams;
use super::report::{Report, ReportedLine};
use super::root::turn_line;
use super::setup::{Purpose, Search};
use super::variation::{principal_variation, stored_move};
use super::verdict::Verdict;
use super::worker::Worker;
use crate::platform::threads::with_helpers;
use crate::position::{FixedRule, Point};
use estimate::UNIT;
use node::Edge;
use playout::Playouts;
use selection::best_edge;

/// Before so many nodes, a position that looks won is not worth a proof.
const NODES_BEFORE_A_PROOF: u64 = 2000;

/// How the search ended.
pub enum Finding {
    /// It used up its budget.
    Choice(Report),
    /// It broke off because the game looks won or lost. This is its move so far, and the nodes that a
    /// proof is worth.
    Promise(Point, u64),
    /// This move wins, or all lose and this one most slowly. The score may be only likely.
    Decision(Point, i32),
}

/// The depth that so many nodes stand for. A best-first search has no depths of its own, so each
/// takes half as many nodes again as the last, as a ply of alpha-beta does.
fn depth_of(nodes: u64) -> u32 {
    let marks = std::iter::successors(Some(100_u64), |mark| mark.checked_add(mark / 2));
    1 + marks.take_while(|&mark| mark <= nodes).count() as u32
}

/// Sets a flag when the first thread is done, by a panic too.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches a position that has no quick result. `None` means that it has tried no move.
/// `depth` is the last that has been reported. None is skipped, since a caller may wait for one.
pub fn run<R: FixedRule>(
    search: &Search<'_, R>,
    graph: &Graph,
    worker: &mut Worker<'_, R>,
    threads: usize,
    depth: &mut u32,
) -> Option<Finding> {
    let (params, mut has_promise) = (&search.params.graph, false);
    // After a proof that failed, this search must have its turn, or it would never learn why.
    let so_far = worker.counter.total();
    let next_proof =
        NODES_BEFORE_A_PROOF.max(so_far + so_far * params.share_between_proofs as u64 / 256);
    loop {
        graph.begin_phase();
        let is_over = AtomicBool::new(false);
        let help = |_| {
            let mut worker = Worker::new(search, 100);
            let mut playouts = Playouts::new(&mut worker, graph, &is_over);
            while playouts.visit_root() {}
            playouts.is_out_of_room()
        };
        let (is_out_of_room, _) = with_helpers(threads.min(graph.most_threads()) - 1, help, || {
            let _end = SetOnDrop(&is_over);
            let mut playouts = Playouts::new(worker, graph, &is_over);
            let mut goes_on = true;
            while goes_on && !has_promise {
                goes_on = playouts.visit_root();
                let worker = &mut *playouts.worker;
                let nodes = worker.counter.total();
                while *depth < depth_of(nodes)
                    && let Some(best) = choice(worker, graph)
                {
                    *depth += 1;
                    (search.progress)(&mut || report(search, worker, graph, best, *depth));
                    has_promise = nodes >= next_proof && is_worth_a_proof(search, best);
                }
            }
            playouts.is_out_of_room()
        });
        if !is_out_of_room {
            break;
        }
    }
    let best = choice(worker, graph)?;
    Some(match best.estimate.score {
        0 if has_promise => {
            Finding::Promise(best.point, proof_nodes(params, best, worker.counter.total()))
        }
        0 => Finding::Choice(report(search, worker, graph, best, *depth)),
        score => Finding::Decision(best.point, score),
    })
}

/// A player gains nothing by proving its own loss.
fn is_worth_a_proof(search: &Search<'_, impl FixedRule>, best: Edge) -> bool {
    let mean = best.estimate.mean;
    let lead = if search.purpose == Purpose::Move { mean } else { mean.abs() };
    lead >= search.params.graph.proof_result * (UNIT / 256)
}

/// The less doubt is left of the result, the less more playouts can add, and the more nodes a proof gets.
fn proof_nodes(params: &GraphParams, best: Edge, so_far: u64) -> u64 {
    const MOST_FACTOR: i32 = 3;
    let most_doubt = (UNIT - params.proof_result * (UNIT / 256)).max(MOST_FACTOR);
    let doubt = (UNIT - best.estimate.mean.abs()).max(most_doubt / MOST_FACTOR);
    so_far * (params.proof_share * most_doubt / doubt) as u64 / 256
}

fn choice(worker: &Worker<'_, impl FixedRule>, graph: &Graph) -> Option<Edge> {
    best_edge(worker.graph_params, graph.find(worker.position.hash())?)
}

fn report(
    search: &Search<'_, impl FixedRule>,
    worker: &mut Worker<'_, impl FixedRule>,
    graph: &Graph,
    best: Edge,
    depth: u32,
) -> Report {
    let mut moves = principal_variation(worker, best.point, |worker| {
        choice(worker, graph).map(|edge| edge.point).or_else(|| stored_move(worker))
    });
    turn_line(search.position, &mut moves, search.legal, search.seed);
    let (expected_result, verdict) = (best.estimate.mean * 998 / UNIT, Verdict::Unknown);
    let lines = vec![ReportedLine { moves, expected_result, verdict }];
    Report { lines, verdict, is_exhaustive: false, depth, nodes: worker.counter.total() }
}
