//! Traps and swindles: ranks moves by how they fare in quick games against a fallible opponent. That
//! says nothing of whether a move is safe.

mod logarithm;
mod observed;
mod playout;
mod scorer;
mod sketch;
mod tree;

use std::cmp::Reverse;

use super::root::{distinct_moves, playable_moves, rank_root};
use super::score::DECISIVE;
use super::setup::Search;
use super::worker::Worker;
use crate::game::Board;
use crate::platform::memory::has_room;
use crate::position::{FixedRule, Point, PointSet, mix};
use logarithm::{DOUBLING, log2};
use observed::observed_moves;
pub use playout::Goal;
use playout::{Noise, Playout};
use scorer::Scorer;
use sketch::{Layout, Sketch, worths};
use tree::{Edge, SURE, TREE_ROOM, Tree};

/// How many of the policy's best moves are tried, and how many models of the opponent.
const ROOT_MOVES: usize = 24;
const SCORERS: usize = 24;
/// More would overflow the tree's sums.
const MOST_GAMES: usize = 1 << 28;
/// A lost game should not be slow.
const GAMES_FOR_A_SWINDLE: usize = 10_000;
/// How much likelier an escape must be, for a defence to replace the slowest.
const SWINDLES_LEAD: u64 = SURE * 3 / 100;

/// Chance that a seed repeats.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        (((mix(self.0) >> 32) * count as u64) >> 32) as usize
    }

    /// The logarithm of a number between 0 and 1.
    fn log_of_a_fraction(&mut self) -> i32 {
        log2(1 + self.below(1 << 16) as u64) - 16 * DOUBLING
    }
}

/// The moves that promise more than `usual` does, the best first. `board` is the game so far.
pub fn better_moves<R: FixedRule>(
    search: &Search<'_, R>,
    board: &Board,
    usual: Point,
    goal: Goal,
) -> Vec<Point> {
    let playable = playable_moves(search.position, false) & search.legal;
    // Fitting the scorers cannot be cut short.
    if playable.len() < 2 || search.limits.spent(100) || !has_room(TREE_ROOM) {
        return Vec::new();
    }
    let (mut worker, position) = (Worker::new(search, 100), search.position);
    let ranked = rank_root(&mut worker, distinct_moves(position, playable, search.seed));
    let may_hold = |&point: &Point| {
        let known = search.table.probe(position.hash_after(point));
        goal == Goal::Survive || known.is_none_or(|entry| entry.score < DECISIVE)
    };
    let others = ranked.iter().map(|it| it.point).filter(may_hold).take(ROOT_MOVES);
    let moves: PointSet = others.chain([usual]).collect();

    let windows: Vec<_> = board.size().windows().map(|it| it.map(Point::from)).collect();
    let mut dice = Dice(mix(search.seed) ^ position.hash());
    let scorers = Scorer::likely(&observed_moves::<R>(board, &windows), SCORERS, &mut dice);
    // Against a player that no scorer explains, a quick game says less than the search does.
    let explaining = scorers.iter().filter(|scorer| scorer.sharpness > 0).count();
    if goal == Goal::Survive && 3 * explaining <= SCORERS {
        return Vec::new();
    }
    let (layout, noise) = (Layout::new(position, &windows, moves), Noise::new(&mut dice));
    let tables: Vec<_> = scorers.iter().map(|it| worths([goal.weights(), it.weights()])).collect();
    let sketches: Vec<_> = tables.iter().map(|table| Sketch::new(&layout, table)).collect();
    let cells = moves.into_iter().filter_map(|point| layout.cell(point)).map(|cell| 1 << cell);
    let (mut tree, room) = (Tree::new(&sketches[0], cells.sum()), &mut Vec::new());
    let (most_games, lead) = match goal {
        Goal::Win => (MOST_GAMES, 0),
        Goal::Survive => (GAMES_FOR_A_SWINDLE, SWINDLES_LEAD),
    };
    for (sketch, &scorer) in sketches.iter().zip(&scorers).cycle().take(most_games) {
        let (sketch, noise, dice) = (sketch.clone(), &noise, &mut dice);
        let mut playout = Playout { sketch, goal, scorer, noise, dice, room, turns: 0 };
        tree.learn_from(&mut playout);
        worker.counter.count(u64::from(playout.turns) + 1);
        if worker.counter.stopped() {
            break;
        }
    }
    let mut edges = tree.root().to_vec();
    edges.sort_by_key(|edge| Reverse(edge.games));
    let point = |edge: &Edge| layout.points[usize::from(edge.cell)];
    let (better, rest) = edges.split_at(edges.iter().take_while(|it| point(it) != usual).count());
    let least = rest.first().map_or(0, |usual| usual.chance(0)) + lead;
    better.iter().filter(|edge| edge.chance(0) >= least).map(point).collect()
}
