//! Balanced openings for any board: a few random stones that a short search finds even.

use std::collections::HashSet;

use gomoku::game::{Board, Cell, Colour, Rule, Size, Symmetry};
use gomoku::{Engine, Request};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::arena::players::BuiltIn;

/// A candidate is searched with each of these node limits, and must score within that margin of
/// even. Most fail the first, which is cheap.
const SIEVES: [(u64, i32); 2] = [(2_000, 250), (30_000, 150)];
/// After this many candidates the most even one is taken.
const MOST_CANDIDATES: usize = 300;
/// How far a stone may be from the middle of its opening, in rows and in columns.
const SPREAD: u8 = 3;

/// An endless series of openings, no two alike under the board's symmetries while any are left.
pub struct Openings {
    rule: Rule,
    size: Size,
    random: ChaCha8Rng,
    engine: Engine,
    given: HashSet<Vec<(Cell, Colour)>>,
}

impl Openings {
    /// They are even under `rule`. The same arguments give the same series, with one version of the
    /// engine.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Result<Self, gomoku::Error> {
        let options = BuiltIn::small(SIEVES[0].0)?.with_seed(seed).with_book(false);
        let (engine, random) = (Engine::new(size, options), ChaCha8Rng::seed_from_u64(seed));
        Ok(Self { rule, size, random, engine, given: HashSet::new() })
    }

    fn find(&mut self) -> Result<Board, gomoku::Error> {
        let mut best = (i32::MAX, Board::under(self.rule, self.size));
        for _ in 0..MOST_CANDIDATES {
            let candidate = self.scatter()?;
            let is_new = !self.given.contains(&shape(&candidate));
            let excess = if is_new { self.excess(&candidate)? } else { i32::MAX - 1 };
            if excess < best.0 {
                best = (excess, candidate);
            }
            if excess == 0 {
                break;
            }
        }
        self.given.insert(shape(&best.1));
        Ok(best.1)
    }

    /// Three to six stones around a random cell.
    fn scatter(&mut self) -> Result<Board, gomoku::Error> {
        let row = self.random.random_range(1..self.size.rows() - 1);
        let col = self.random.random_range(1..self.size.cols() - 1);
        let is_near = |cell: &Cell| cell.row.abs_diff(row).max(cell.col.abs_diff(col)) <= SPREAD;
        let mut board = Board::under(self.rule, self.size);
        for _ in 0..self.random.random_range(3..=6) {
            if let Some(cell) = board.legal_cells().filter(is_near).choose(&mut self.random) {
                board.play(cell)?;
            }
        }
        Ok(board)
    }

    /// How far `board` is from even enough: 0 if it passes every sieve.
    fn excess(&mut self, board: &Board) -> Result<i32, gomoku::Error> {
        self.engine.set_board(board.clone());
        for (nodes, allowed) in SIEVES {
            self.engine.set_options(self.engine.options().clone().with_node_limit(Some(nodes)));
            let score = self.engine.search_with(&Request::to_analyse(1))?.best().score.abs();
            if score > allowed {
                return Ok(score);
            }
        }
        Ok(0)
    }
}

impl Iterator for Openings {
    type Item = anyhow::Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.find().map_err(Into::into))
    }
}

/// The stones, in a form that is the same for all reflections and rotations.
fn shape(board: &Board) -> Vec<(Cell, Colour)> {
    let image = |symmetry: Symmetry| {
        let mut stones: Vec<_> =
            board.stones().map(|(cell, colour)| (symmetry.apply(cell), colour)).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::all(board.size()).map(image).min().unwrap_or_default()
}
