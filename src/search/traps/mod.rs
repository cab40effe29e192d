//! Traps: ranks moves by what they can expect from a fallible opponent. The search is expectimax,
//! the best of our moves and the mean of its replies, so it says nothing of whether a move is safe.

mod opponent;
mod scorer;

use super::root::{distinct_moves, playable_moves, rank_root};
use super::score::is_decisive;
use super::setup::Search;
use super::worker::Worker;
use crate::eval::layout::ONE;
use crate::game::Board;
use crate::position::{FixedRule, Point, PointSet};
use crate::threats::{QuickResult, forced_replies, quick_result};
use opponent::OpponentModel;

/// The worth of a win. Everything here is from our side, whoever is to move.
const WIN: i32 = 10_000;
/// The root's moves at first. Each deeper round keeps the better two thirds, down to the least.
const ROOT_MOVES: usize = 24;
const LEAST_ROOT_MOVES: usize = 5;
/// Our moves at each later turn.
const LATER_MOVES: usize = 3;
/// What one unit of [`OpponentModel::prospects`] adds to a leaf.
const PROSPECT: i32 = 8;
/// What asking the model costs, in nodes.
const MODEL_COST: u64 = 2;

struct Expectimax<'a, R> {
    worker: Worker<'a, R>,
    opponent: OpponentModel,
}

/// The moves that promise more than `usual` does, the best first, and the nodes searched.
/// `board` is the game so far.
pub fn better_traps<R: FixedRule>(
    search: &Search<'_, R>,
    board: &Board,
    usual: Point,
) -> (Vec<Point>, u64) {
    // Fitting the opponent's scorer cannot be cut short.
    if search.limits.spent(100) {
        return (Vec::new(), 0);
    }
    let mut worker = Worker::new(search, 100);
    let playable = playable_moves(search.position, false) & search.legal;
    let others = rank_root(&mut worker, distinct_moves(search.position, playable, search.seed));
    let others = others.iter().map(|root_move| root_move.point).filter(|&point| point != usual);
    let mut moves: Vec<Point> = [usual].into_iter().chain(others).take(ROOT_MOVES).collect();

    let mut expectimax = Expectimax { worker, opponent: OpponentModel::new::<R>(board) };
    for turns in 1..=search.position.useful_points().len() / 2 {
        let mut round: Vec<_> =
            moves.iter().map(|&point| (expectimax.play(point, turns), point)).collect();
        if expectimax.worker.counter.stopped() {
            break;
        }
        round.sort_by_key(|&(worth, point)| (-worth, point != usual));
        let kept =
            if turns < 2 { round.len() } else { (2 * round.len() / 3).max(LEAST_ROOT_MOVES) };
        moves = round.iter().take(kept).map(|&(_, point)| point).collect();
    }
    (
        moves.into_iter().take_while(|&point| point != usual).collect(),
        expectimax.worker.counter.total(),
    )
}

impl<R: FixedRule> Expectimax<'_, R> {
    /// The worth of the engine's move on `point`, looking `turns` more of its moves ahead.
    fn play(&mut self, point: Point, turns: usize) -> i32 {
        self.worker.make(point);
        let worth = self.their_turn(turns);
        self.worker.position.unmake();
        worth
    }

    fn our_turn(&mut self, turns: usize) -> i32 {
        match quick_result(&self.worker.position) {
            QuickResult::Win(_) => return WIN,
            QuickResult::Loss(_) => return -WIN,
            QuickResult::Block(block) | QuickResult::EitherBlock([block, _]) => {
                return self.play(block, turns);
            }
            QuickResult::Unsettled => {}
        }
        let prospects = self.opponent.prospects(&self.worker.position);
        if let Some(result) = self.known_result() {
            return result;
        }
        if prospects == 0 || self.worker.counter.stopped() {
            return 0;
        }
        if turns == 0 {
            let value = self.worker.evaluate().value;
            return WIN * value / (value.abs() + 4 * ONE) + (PROSPECT * prospects).min(WIN / 5);
        }
        let position = &self.worker.position;
        let moves = forced_replies(position).unwrap_or_else(|| position.useful_points());
        let mut best = -WIN;
        for point in self.likeliest(moves) {
            best = best.max(self.play(point, turns - 1));
            if best == WIN {
                break;
            }
        }
        best
    }

    fn their_turn(&mut self, turns: usize) -> i32 {
        let reply = |expectimax: &mut Self, point| {
            expectimax.worker.make(point);
            let worth = expectimax.our_turn(turns);
            expectimax.worker.position.unmake();
            worth
        };
        match quick_result(&self.worker.position) {
            QuickResult::Win(_) => return -WIN,
            QuickResult::Loss(_) => return WIN,
            QuickResult::Block(block) | QuickResult::EitherBlock([block, _]) => {
                return reply(self, block);
            }
            QuickResult::Unsettled => {}
        }
        // A trap must not rest on a move that loses.
        if let Some(result) = self.known_result() {
            return -result;
        }
        self.worker.counter.count(MODEL_COST);
        let (mut total, mut chances) = (0, 0);
        for (point, chance) in self.opponent.replies(&self.worker.position).into_iter().flatten() {
            total += chance as i32 * reply(self, point);
            chances += chance as i32;
        }
        total / chances.max(1)
    }

    /// The mover's win or loss, if the table or a VCF shows one.
    fn known_result(&mut self) -> Option<i32> {
        let worker = &mut self.worker;
        let stored = worker.table.probe(worker.position.hash());
        if let Some(entry) = stored.filter(|entry| is_decisive(entry.score)) {
            return Some(WIN * entry.score.signum());
        }
        worker.vcf().map(|_| WIN)
    }

    fn likeliest(&mut self, moves: PointSet) -> Vec<Point> {
        let worker = &mut self.worker;
        let near = moves & worker.position.near_points();
        worker.moves.clear();
        worker.evaluator.rank(&worker.position, near, &mut worker.moves);
        worker.moves.sort_unstable();
        let ranked = worker.moves.iter().rev().map(|ranked| ranked.point());
        ranked.chain(moves - near).take(LATER_MOVES).collect()
    }
}
