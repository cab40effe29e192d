//! Monte Carlo tree search over the engine's free choices. The replies are left to chance.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::convert::Infallible;

use super::playout::{End, Playout, SUCCESS};
use super::sketch::{ENGINE, Sketch};
use crate::bits::{Bits, members};

/// Certainty, as a chance.
pub const SURE: u64 = 1 << 16;
/// The most positions that are kept, and more than the memory that they take.
const MOST_NODES: usize = 10_000;
pub const TREE_ROOM: usize = 8 << 20;
const GAMES_BEFORE_A_NODE: u32 = 3;
/// The moves that are tried in a position below the root.
const LATER_MOVES: usize = 12;

/// A move, and how the games went that it was played in.
#[derive(Clone, Copy)]
pub struct Edge {
    pub cell: u8,
    /// Its share of the games, before any is played.
    prior: u32,
    pub games: u32,
    ends: End,
}

impl Edge {
    fn successes(&self) -> u64 {
        u64::from(self.ends) * (SURE / u64::from(SUCCESS))
    }

    /// Its chance of success, drawn towards `usual` while it has few games.
    pub fn chance(&self, usual: u64) -> u64 {
        const DOUBT: u64 = 2;
        (self.successes() + DOUBT * usual) / (u64::from(self.games) + DOUBT)
    }
}

pub struct Tree {
    /// The moves of each position, the root's first.
    nodes: Vec<Vec<Edge>>,
    /// By the empty cells and the engine's.
    numbers: HashMap<[Bits; 2], usize>,
    path: Vec<[usize; 2]>,
}

/// The `most` of `cells` that score best, with priors by a `power` of their scores.
fn edges(sketch: &Sketch<'_>, cells: Bits, most: usize, power: u32) -> Vec<Edge> {
    let mut scored: Vec<(u64, usize)> =
        members(cells).map(|cell| (u64::from(sketch.scores[cell][ENGINE]) + 1, cell)).collect();
    scored.sort_unstable_by_key(|&it| Reverse(it));
    scored.truncate(most);
    let all: u64 = scored.iter().map(|(score, _)| score.pow(power)).sum();
    let prior = |score: u64| (score.pow(power) * SURE / all) as u32;
    scored
        .iter()
        .map(|&(score, cell)| Edge { cell: cell as u8, prior: prior(score), games: 0, ends: 0 })
        .collect()
}

/// The edge to try next, by PUCT. Success may be rare, so exploring is scaled to its spread.
fn select(edges: &[Edge]) -> usize {
    let (games, successes) = edges.iter().fold((0, 0), |(games, successes), edge| {
        (games + u64::from(edge.games), successes + edge.successes())
    });
    let usual = (successes + SURE / 8) / (games + 1);
    let urge = (usual * (SURE - usual) * (games + 1)).isqrt() * 5 / 2;
    let worth = |edge: &Edge| {
        edge.chance(usual) + urge * u64::from(edge.prior) / SURE / (u64::from(edge.games) + 1)
    };
    (0..edges.len()).min_by_key(|&at| Reverse(worth(&edges[at]))).unwrap_or(0)
}

impl Tree {
    pub fn new(sketch: &Sketch<'_>, moves: Bits) -> Self {
        Self {
            nodes: vec![edges(sketch, moves, usize::MAX, 1)],
            numbers: HashMap::new(),
            path: Vec::new(),
        }
    }

    pub fn root(&self) -> &[Edge] {
        &self.nodes[0]
    }

    /// The cell of the root's move that has had most games.
    pub fn leader(&self) -> usize {
        self.root().iter().max_by_key(|edge| edge.games).map_or(0, |edge| edge.cell.into())
    }

    pub fn drop_move(&mut self, cell: usize) {
        self.nodes[0].retain(|edge| usize::from(edge.cell) != cell);
    }

    /// Plays one game from the root, and learns from it.
    pub fn learn_from(&mut self, playout: &mut Playout<'_>) {
        let Err(end) = self.play(playout);
        for [node, edge] in self.path.drain(..) {
            self.nodes[node][edge].games += 1;
            self.nodes[node][edge].ends += end;
        }
    }

    fn play(&mut self, playout: &mut Playout<'_>) -> Result<Infallible, End> {
        let mut next = Some(0);
        while let Some(node) = next {
            let number = select(&self.nodes[node]);
            let edge = self.nodes[node][number];
            self.path.push([node, number]);
            playout.play(edge.cell.into())?;
            let key = [playout.sketch.empty, playout.sketch.own];
            next = self.numbers.get(&key).copied().or_else(|| {
                (edge.games >= GAMES_BEFORE_A_NODE && self.nodes.len() < MOST_NODES)
                    .then_some(())?;
                let choices = playout.choices();
                self.nodes.push(edges(&playout.sketch, choices, LATER_MOVES, 2));
                Some(*self.numbers.entry(key).or_insert(self.nodes.len() - 1))
            });
        }
        playout.finish()
    }
}
