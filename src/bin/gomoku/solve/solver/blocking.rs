//! Moves for the side that only has to keep its opponent from making five.

use std::cmp::Reverse;

use gomoku::internals::position::{Point, PointSet, SLOTS};
use gomoku::internals::strategy::{Plan, Proof, Situation, Zone};

use super::guide::Guide;
use super::pairing::Lines;
use super::task::Proposal;

/// How many of the most dangerous points are tried for a pairing, or weighed as blocks.
const BLOCKS: usize = 20;
/// What the search for a pairing costs, in the engine's nodes.
const PAIRING_WORK: u64 = 4;
/// What a point that a pairing lacks adds to the danger of a position, in 32nds.
const SHORTFALL_DANGER: u32 = 3;

/// `points`, those first that lie in the most dangerous of the opponent's windows.
pub fn by_danger(situation: &Situation, points: PointSet) -> Vec<Point> {
    let (mut danger, empty) = ([0_u32; SLOTS], situation.empty_points());
    for window in situation.tally().open.iter() {
        let holes = situation.terms.windows.points(window) & empty;
        let weight = 32 >> holes.len();
        holes.into_iter().for_each(|hole| danger[hole.index()] += weight);
    }
    let mut points = Vec::from_iter(points);
    points.sort_by_key(|point| Reverse(danger[point.index()]));
    points
}

/// The Erdős-Selfridge sum after a block on `point`, in 32nds.
fn danger_after(situation: &Situation, point: Point) -> u32 {
    let windows = &situation.terms.windows;
    situation.tally().danger(windows.all - windows.through(point))
}

/// A move after which a pairing holds.
pub fn block_and_pair(situation: &mut Situation) -> Option<Box<Proof>> {
    if situation.tally().open.is_empty() {
        return Some(Proof::new(Plan::of_pairs(Box::new([])), Zone::default(), situation));
    }
    let lines = Lines::new(situation)?;
    by_danger(situation, situation.sound_moves()).into_iter().take(BLOCKS).find_map(|point| {
        situation.work += PAIRING_WORK;
        let pairs = lines.after_block(point).pairing()?;
        let zone = Zone::of_points(pairs.as_flattened().iter().copied().chain([point]).collect());
        Some(Proof::new(Plan::of_move(point, Plan::of_pairs(pairs)), zone, situation))
    })
}

/// The best block among `moves`. The engine plays to win, and a plain block is easier to prove, so
/// it is asked only if there are `nodes` to spend, and heard only if that block looks like losing.
pub fn propose_block(
    situation: &mut Situation,
    guide: &mut Guide,
    moves: PointSet,
    nodes: u64,
) -> Option<Proposal> {
    /// A block that scores above this is taken to be safe.
    const SAFE: i32 = -400;
    let block = ranked_blocks(situation, moves).into_iter().find(|&point| {
        situation.make(Some(point));
        let loses = loses_to_fours(situation, &mut 64);
        situation.unmake(Some(point));
        !loses
    })?;
    let (mut point, mut score) = (block, 0);
    if nodes > 0 {
        let mut advice = guide.search(situation, PointSet::of(block), nodes / 4);
        if advice.score <= SAFE {
            advice = guide.search(situation, moves, nodes);
        }
        (point, score) = (advice.point, if advice.is_loss() { -1000 } else { advice.score.min(0) });
    }
    let danger = danger_after(situation, point) as f32 / 32.0;
    let number = (3.0 * danger.min(20.0)).exp() * 1000.0 / (1000 + score) as f32;
    Some(Proposal { point, number, reply: None })
}

/// `moves`, those first that leave least danger and come nearest to a pairing.
fn ranked_blocks(situation: &Situation, moves: PointSet) -> Vec<Point> {
    let mut blocks = by_danger(situation, moves);
    if let Some(lines) = Lines::new(situation) {
        let count = blocks.len().min(BLOCKS);
        blocks[..count].sort_by_cached_key(|&point| {
            let lacking = lines.after_block(point).shortfall();
            lacking.map_or(u32::MAX, |it| it * SHORTFALL_DANGER + danger_after(situation, point))
        });
    }
    blocks
}

/// Whether the opponent, who is to move, wins by a VCF of no more fours than are `left`.
fn loses_to_fours(situation: &mut Situation, left: &mut u32) -> bool {
    if !situation.opponents_fives().is_empty() {
        return true;
    }
    if !situation.fives().is_empty() {
        return false;
    }
    situation.opponents_open_four().is_some()
        || situation.opponents_fours().into_iter().any(|four| {
            let Some(fewer) = left.checked_sub(1) else { return false };
            *left = fewer;
            situation.make(Some(four));
            let block = situation.opponents_fives().first();
            situation.make(block);
            let loses = loses_to_fours(situation, left);
            situation.unmake(block);
            situation.unmake(Some(four));
            loses
        })
}
