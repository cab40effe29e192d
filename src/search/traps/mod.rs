//! Traps and swindles: ranks moves by how they fare in quick games against a fallible opponent. That
//! says little of whether a move is safe.

mod belief;
mod dice;
mod observed;
mod playout;
mod scorer;
mod sketch;
mod tree;

use std::cmp::Reverse;

use super::deepening::deepen;
use super::root::{RootMove, distinct_moves, playable_moves, rank_root};
use super::score::DECISIVE;
use super::setup::{Purpose, Search};
use super::worker::Worker;
use crate::game::Board;
use crate::platform::memory::has_room;
use crate::position::{FixedRule, Point, PointSet, Threat, mix};
use belief::likely_scorers;
use dice::Dice;
use observed::observed_moves;
pub use playout::Goal;
use playout::{Noise, Playout};
use scorer::Scorer;
use sketch::{Layout, Sketch, worths};
use tree::{Edge, SURE, TREE_ROOM, Tree};

/// How many of the policy's best moves are tried.
const ROOT_MOVES: usize = 24;
/// More would overflow the tree's sums.
const MOST_GAMES: u32 = 1 << 23;
/// A lost game should not be slow.
const GAMES_FOR_A_SWINDLE: u32 = 10_000;
/// How much likelier an escape must be, for a defence to replace the slowest.
const SWINDLES_LEAD: u64 = SURE * 3 / 100;
/// How often a new leader among the traps gets a short search, lest a bad move take all the games.
const GAMES_BETWEEN_LOOKS: u32 = 128;

/// The moves that promise more than `usual` does, the best first, and then that one. There are none
/// against an opponent that is not understood. `board` is the game so far.
pub fn promising_moves<R: FixedRule>(
    search: &Search<'_, R>,
    board: &Board,
    usual: Point,
    goal: Goal,
) -> Vec<Point> {
    let position = search.position;
    let playable = playable_moves(position, false) & search.legal;
    let is_late = || search.limits.spent(100);
    let can_win = !position.points_reaching(position.to_move(), Threat::Quiet).is_empty();
    if playable.len() < 2 || goal == Goal::Win && !can_win || is_late() || !has_room(TREE_ROOM) {
        return Vec::new();
    }
    let windows: Vec<_> = board.size().windows().map(|it| it.map(Point::from)).collect();
    let mut dice = Dice(mix(search.seed) ^ position.hash());
    let choices = observed_moves::<R>(board, &windows, &mut dice);
    let Some(scorers) = likely_scorers(&choices, &mut dice, is_late) else { return Vec::new() };
    // Against a player that no scorer explains, a quick game says less than the search does.
    let explaining = scorers.iter().filter(|scorer| scorer.sharpness > 0).count();
    if explaining <= scorers.len() / if goal == Goal::Win { 16 } else { 3 } {
        return Vec::new();
    }

    let mut worker = Worker::new(search, 100);
    let ranked = rank_root(&mut worker, distinct_moves(position, playable, search.seed));
    let may_hold = |&point: &Point| {
        let known = search.table.probe(position.hash_after(point));
        goal == Goal::Survive || known.is_none_or(|entry| entry.score < DECISIVE)
    };
    let others = ranked.iter().map(|it| it.point).filter(may_hold).take(ROOT_MOVES);
    let layout = Layout::new(position, &windows, others.chain([usual]).collect());
    let mut edges = play_games(&mut worker, &layout, &scorers, usual, goal, &mut dice);
    edges.sort_by_key(|edge| Reverse(edge.games));
    let point = |edge: &Edge| layout.points[usize::from(edge.cell)];
    let (better, rest) = edges.split_at(edges.iter().take_while(|it| point(it) != usual).count());
    let lead = if goal == Goal::Survive { SWINDLES_LEAD } else { 0 };
    let least = rest.first().map_or(0, |usual| usual.chance(0)) + lead;
    better.iter().filter(|edge| edge.chance(0) >= least).map(point).chain([usual]).collect()
}

/// How the layout's first moves fare.
fn play_games(
    worker: &mut Worker<'_, impl FixedRule>,
    layout: &Layout,
    scorers: &[Scorer],
    usual: Point,
    goal: Goal,
    dice: &mut Dice,
) -> Vec<Edge> {
    let tables: Vec<_> = scorers.iter().map(|it| worths([goal.weights(), it.weights])).collect();
    let sketches: Vec<_> = tables.iter().map(|table| Sketch::new(layout, table)).collect();
    let (noise, room) = (&Noise::new(dice), &mut Vec::new());
    let (mut tree, mut looked_at) =
        (Tree::new(&sketches[0], layout.first_moves), PointSet::of(usual));
    for game in 1..=if goal == Goal::Win { MOST_GAMES } else { GAMES_FOR_A_SWINDLE } {
        let drawn = dice.below(scorers.len());
        let (sketch, scorer) = (sketches[drawn].clone(), &scorers[drawn]);
        let mut playout = Playout { sketch, goal, scorer, noise, dice, room, turns: 0 };
        tree.learn_from(&mut playout);
        worker.counter.count(u64::from(playout.turns) + 1);
        if goal == Goal::Win && game % GAMES_BETWEEN_LOOKS == 0 {
            let leader = tree.leader();
            let point = layout.points[leader];
            if !looked_at.contains(point) && looks_bad(worker, point) {
                tree.drop_move(leader);
            }
            looked_at.insert(point);
        }
        if worker.counter.stopped() {
            break;
        }
    }
    tree.root().to_vec()
}

fn looks_bad(worker: &mut Worker<'_, impl FixedRule>, point: Point) -> bool {
    const PLIES: i32 = 5;
    const BAD: i32 = -60;
    let mut moves = [RootMove { point, score: 0, policy_gap: 0 }];
    for plies in 1..=PLIES {
        deepen(worker, &mut moves, 1, plies, Purpose::AnyWin);
    }
    moves[0].score < BAD
}
