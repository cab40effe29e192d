//! One thread's playouts. They go depth first, in batches: a move that has had many visits gets
//! many more at once, which spares making the same moves from the root for each.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::backup::back_up;
use super::estimate::{Estimate, UNIT, result_of};
use super::expansion::widen;
use super::graph::{Graph, Writer};
use super::hidden_fours::hidden_win;
use super::history::{History, RecentMoves};
use super::node::{Edge, FirstSight, Node};
use super::selection::select;
use super::threat_history::{StrongPoints, ThreatHistory};
use crate::position::{FixedRule, Point, PointSet, Threat};
use crate::search::moves::Moves;
use crate::search::pruning::PLY;
use crate::search::score::{CERTAIN, is_decisive, only_likely, win_at};
use crate::search::simulation::Simulation;
use crate::search::transposition::{Bound, TtEntry};
use crate::search::worker::Worker;
use crate::threats::{QuickResult, quick_result};

/// The most playouts between two choices at the root.
const LARGEST_BATCH: u32 = 400;

pub struct Playouts<'a, 'w, R> {
    pub worker: &'a mut Worker<'w, R>,
    writer: Writer<'a>,
    history: History<'a>,
    threat_history: ThreatHistory<'a>,
    /// Ends the playouts before their budget does.
    is_over: &'a AtomicBool,
    /// The edges between the root and the position.
    level: i32,
    /// The 256ths of the budget that were gone when the batch began.
    spent: i32,
    recent: RecentMoves,
}

impl<'a, 'w, R: FixedRule> Playouts<'a, 'w, R> {
    pub fn new(worker: &'a mut Worker<'w, R>, graph: &'a Graph, is_over: &'a AtomicBool) -> Self {
        let (history, threat_history) = graph.histories();
        Self {
            worker,
            writer: Writer::new(graph),
            history,
            threat_history,
            is_over,
            level: 0,
            spent: 0,
            recent: RecentMoves::default(),
        }
    }

    pub fn is_out_of_room(&self) -> bool {
        self.writer.is_out_of_room
    }

    fn must_stop(&self) -> bool {
        self.worker.counter.stopped() || self.is_out_of_room() || self.is_over.load(Relaxed)
    }

    /// Makes a batch of playouts, and says whether to go on.
    pub fn visit_root(&mut self) -> bool {
        let known = self.writer.revisit(self.worker.position.hash());
        let new = || self.add_leaf(&self.threat_history.prefetch(&self.worker.position));
        let Some(root) = known.or_else(new) else { return false };
        self.spent = self.worker.counter.share_spent();
        let (root, _) = self.visit(root, (16 + root.visits() / 32).min(LARGEST_BATCH));
        root.estimate().score == 0 && !self.must_stop()
    }

    /// Makes up to `batch` playouts from the position's node. Returns the node, which may have moved,
    /// and their number.
    fn visit(&mut self, mut node: Node<'a>, batch: u32) -> (Node<'a>, u32) {
        let (params, mut made) = (self.worker.graph_params, 0);
        while made < batch && node.estimate().score == 0 && !self.must_stop() {
            let Some((index, edge)) = select(params, node, self.level, self.spent) else {
                let Some(wider) = self.widen_or_settle(node) else { return (node, made.max(1)) };
                node = wider;
                continue;
            };
            let share = (u64::from(edge.visits) * params.batch_share as u64) >> 8;
            let booked = (share + 1).min((batch - made).into()) as u32;
            // Counting the visits beforehand steers the other threads elsewhere.
            node.set_edge(index, Edge { visits: edge.visits + booked, ..edge });
            let (estimate, visits) = self
                .simulate(node, edge, booked)
                .map_or_else(|| self.follow(edge, booked), |lost| (lost, 1));
            made += visits;

            node = self.writer.graph.latest(node);
            if let Some(now) = node.edge(index).filter(|now| now.point == edge.point) {
                let visits = (now.visits.saturating_sub(booked) + visits).max(edge.visits + visits);
                node.set_edge(index, Edge { visits, estimate, ..now });
            }
            let (estimate, visits) = back_up(params, node);
            node.update(estimate, visits);
            self.store_result(node);
        }
        (node, made)
    }

    /// A node that has no edge left to try gets more, or is drawn or lost.
    fn widen_or_settle(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let listed: PointSet = node.edges().map(|edge| edge.point).collect();
        let moves = if node.width() == 0 {
            Moves::of(&self.worker.position, 0)
        } else {
            Moves::in_trouble(self.worker, 0)
        };
        let Some(moves) = moves else {
            node.update(Estimate::DRAW, node.visits() + 1);
            return None;
        };
        if !(moves.near - listed).is_empty() {
            let replies = self.history.replies(self.worker.graph_params, self.recent);
            return widen(self.worker, &mut self.writer, node, listed, &moves, replies);
        }
        // Another thread may have changed an edge since they were looked at.
        let best = node.edges().map(|edge| edge.estimate.score).fold(moves.floor, i32::max);
        if best != 0 {
            let is_only_likely = best <= -CERTAIN && moves.all != moves.near;
            let score = if is_only_likely { only_likely(best) } else { best };
            node.update(Estimate::decided(score), node.visits());
            self.store_result(node);
        }
        None
    }

    /// Tells alpha-beta and the simulations of a node's win or loss, if it has one.
    #[inline]
    fn store_result(&self, node: Node<'_>) {
        let score = node.estimate().score;
        // A winning move is read with its own score, which no other thread can have parted from it.
        if score != 0
            && let Some(best) = node.edges().max_by_key(|edge| edge.estimate.score)
            && best.estimate.score.signum() == score.signum()
        {
            let score = if score > 0 { best.estimate.score } else { score };
            let (static_eval, best) = (node.first_sight().evaluation, Some(best.point));
            let depth = PLY * (1 + node.visits().ilog2() as i32);
            self.worker.store(0, TtEntry { score, bound: Bound::Exact, static_eval, best, depth });
        }
    }

    /// The estimate of a move, if it loses as another did. That is tried each time its visits double.
    fn simulate(&mut self, node: Node<'_>, edge: Edge, booked: u32) -> Option<Estimate> {
        let is_due = (edge.visits + booked).leading_zeros() < edge.visits.leading_zeros();
        if !is_due {
            return None;
        }
        let params = self.worker.graph_params;
        let lost = node.tried().filter(|tried| tried.estimate.score < 0);
        let lost = if node.estimate().mean <= -params.simulation_result * (UNIT / 256) {
            lost.last()
        } else {
            // A loss that was slow to show is a threat that the network overlooks, after other moves too.
            let slowest = lost.max_by_key(|lost| lost.visits);
            slowest.filter(|lost| lost.visits as i32 >= params.simulation_visits)
        }?;
        let mut simulation = Simulation::new(false);
        simulation.learn(self.worker, lost.point);
        simulation.refute(self.worker, edge.point, 0).map(Estimate::decided)
    }

    /// Makes up to `batch` playouts through `edge`. Returns its new estimate, and their number.
    fn follow(&mut self, edge: Edge, batch: u32) -> (Estimate, u32) {
        let (recent, mut plies) = (self.recent, 1);
        self.make(edge.point);
        let found = loop {
            break match quick_result(&self.worker.position) {
                QuickResult::Win(win) => Some((Estimate::decided(win_at(win.plies)), 1)),
                QuickResult::Loss(_) => Some((Estimate::decided(-win_at(2)), 1)),
                QuickResult::Block(block) => {
                    self.make(block);
                    plies += 1;
                    continue;
                }
                QuickResult::EitherBlock(_) => unreachable!("freestyle's four has one block"),
                QuickResult::Unsettled if !self.worker.position.has_move() => {
                    Some((Estimate::DRAW, batch))
                }
                QuickResult::Unsettled => self.enter(edge.visits, batch),
            };
        };
        for _ in 0..plies {
            self.worker.position.unmake();
        }
        self.recent = recent;
        found.map_or((edge.estimate, 0), |(estimate, visits)| (estimate.before(plies), visits))
    }

    fn make(&mut self, point: Point) {
        let position = &self.worker.position;
        self.recent = self.recent.then(position, point);
        // A four leads to no node, but to its block.
        if position.threat(point, position.to_move()) < Threat::Four {
            self.writer.graph.prefetch(position.hash_after(point));
        }
        self.worker.make(point);
    }

    /// Goes on from the position that an edge with so many `visits` leads to.
    fn enter(&mut self, visits: u32, batch: u32) -> Option<(Estimate, u32)> {
        // This fills the wait for the graph's index.
        self.history.prefetch(self.recent);
        let strong = self.threat_history.prefetch(&self.worker.position);
        if let Some(result) = self.stored_result() {
            return Some((result, 1));
        }
        let known = self.writer.revisit(self.worker.position.hash());
        let Some(node) = known else { return Some((self.add_leaf(&strong)?.estimate(), 1)) };
        // What other paths have found here costs nothing.
        if node.visits() > visits || node.estimate().score != 0 {
            return Some((node.estimate(), node.visits().saturating_sub(visits).clamp(1, batch)));
        }
        let before = node.visits();
        self.level += 1;
        let (node, made) = self.visit(node, batch);
        self.level -= 1;
        self.learn(node, &strong);
        // The node is left open, since none of its edges need be the winning move.
        let win = hidden_win(self.worker, before, node.visits());
        Some((win.map_or(node.estimate(), Estimate::decided), made))
    }

    /// The position's win or loss, if the table has one.
    #[inline]
    fn stored_result(&self) -> Option<Estimate> {
        let score = self.worker.probe(0)?.score;
        is_decisive(score).then(|| Estimate::decided(score))
    }

    /// Tells the histories how the search of the position's node differs from the network.
    fn learn(&self, node: Node<'_>, strong: &StrongPoints) {
        let (params, estimate) = (self.worker.graph_params, node.estimate());
        // The mean of a few visits is still mostly the network's value.
        let error = estimate.minimax - result_of(node.first_sight().evaluation.value);
        self.threat_history.learn(strong, error);
        if node.visits() as i32 >= params.history_visits || estimate.score != 0 {
            let best = || node.tried().max_by_key(|edge| (edge.estimate.score, edge.visits));
            let reply = (error > params.reply_surprise * (UNIT / 256)).then(best).flatten();
            self.history.learn(self.recent, error, reply.map(|edge| edge.point));
        }
    }

    /// Values a position that is new to the graph.
    fn add_leaf(&mut self, strong: &StrongPoints) -> Option<Node<'a>> {
        let worker = &mut *self.worker;
        let (sight, estimate) = if let Some(win) = worker.vcf() {
            (FirstSight::NONE, Estimate::decided(win_at(win.plies)))
        } else {
            let (params, sight) = (worker.graph_params, FirstSight::of(worker.evaluate()));
            let by_threats = self.threat_history.error(strong) * params.correction_by_threats / 256;
            let sight = sight.corrected(self.history.error(params, self.recent) + by_threats);
            (sight, sight.estimate())
        };
        let hash = worker.position.hash();
        self.writer.add(0, |words| Node::leaf(words, hash, sight, estimate))
    }
}
