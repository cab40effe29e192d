//! Simple players, like those that students write, to measure against.

use std::time::Instant;

use anyhow::Context;
use gomoku::Engine;
use gomoku::game::{Board, Cell, Colour};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::built_in::BuiltIn;
use super::player::{Contender, Move, Player, Seat};
use crate::arena::Failure;

/// What a window is worth by the stones of one colour in it, if it has none of the other.
type WindowValues = [i64; 5];

const FIVE: i64 = 1 << 40;
const CAUTIOUS: [WindowValues; 2] = [[2, 20, 300, 5000, FIVE], [1, 15, 220, 3000, FIVE / 64]];
const BOLD: [WindowValues; 2] = [[1, 4, 27, 256, FIVE], [0, 1, 9, 200, FIVE / 64]];
const BLOCKING: [WindowValues; 2] = [[0, 0, 0, 0, FIVE], [1, 3, 9, 81, FIVE / 64]];
/// The static evaluation at the alpha-beta search's leaves.
const LEAF: WindowValues = [0, 1, 10, 100, 1000];
/// How many moves that search tries in each position.
const WIDTH: usize = 8;
/// The engine's nodes for each of the mixer's good moves.
const MIXER_NODES: u64 = 10_000;

#[derive(Clone, Copy)]
pub enum Sparring {
    /// Takes the cell whose windows are worth most: its own, then the opponent's.
    Scorer([WindowValues; 2]),
    /// Searches this many plies.
    AlphaBeta(u32),
    /// Mixes the engine's moves with random ones, near and far.
    Mixer,
}

impl Sparring {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "scorer" => Self::Scorer(CAUTIOUS),
            "attacker" => Self::Scorer(BOLD),
            "blocker" => Self::Scorer(BLOCKING),
            "two-ply" => Self::AlphaBeta(2),
            "four-ply" => Self::AlphaBeta(4),
            "mixer" => Self::Mixer,
            _ => return None,
        })
    }
}

impl Contender for Sparring {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        let random = ChaCha8Rng::seed_from_u64(seat.seed);
        Ok(Box::new(SparringPlayer {
            style: *self,
            windows: seat.size.windows().collect(),
            random,
        }))
    }
}

struct SparringPlayer {
    style: Sparring,
    windows: Vec<[Cell; 5]>,
    random: ChaCha8Rng,
}

impl Player for SparringPlayer {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        let started = Instant::now();
        let cell = match self.style {
            Sparring::Scorer(values) => self.ranked(board, values)[0],
            Sparring::AlphaBeta(plies) => {
                self.search(&mut board.clone(), plies, -2 * FIVE, 2 * FIVE)?.1
            }
            Sparring::Mixer => self.mix(board)?,
        };
        Ok(Move { cell, time: started.elapsed() })
    }
}

impl SparringPlayer {
    /// Each window, with the mover's stones in it and the opponent's.
    fn counts<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (&'a [Cell; 5], [usize; 2])> {
        let count = |window: &[Cell; 5], colour: Colour| {
            window.iter().filter(|&&cell| board.stone(cell) == Some(colour)).count()
        };
        let colours = [board.to_move(), board.to_move().opponent()];
        self.windows.iter().map(move |window| (window, colours.map(|colour| count(window, colour))))
    }

    /// The legal cells, best first, with equals in a random order.
    fn ranked(&mut self, board: &Board, [building, blocking]: [WindowValues; 2]) -> Vec<Cell> {
        let size = board.size();
        let mut worth = vec![0; size.area()];
        for (window, [own, theirs]) in self.counts(board) {
            for &cell in window {
                // Under some rules a full window wins nothing, and so needs no block.
                let gain = |values: &WindowValues, stones: usize, others: usize, colour| {
                    let counts = others == 0 && (stones < 4 || board.makes_five(cell, colour));
                    values.get(stones).copied().filter(|_| counts).unwrap_or(0)
                };
                worth[size.index(cell)] += gain(&building, own, theirs, board.to_move())
                    + gain(&blocking, theirs, own, board.to_move().opponent());
            }
        }
        let mut cells: Vec<Cell> = board.legal_cells().collect();
        cells.shuffle(&mut self.random);
        cells.sort_by_key(|&cell| -worth[size.index(cell)]);
        cells
    }

    /// The mover's score, and the move that gets it.
    fn search(
        &mut self,
        board: &mut Board,
        plies: u32,
        mut alpha: i64,
        beta: i64,
    ) -> anyhow::Result<(i64, Cell)> {
        let cells = self.ranked(board, CAUTIOUS);
        let mut best = cells[0];
        for &cell in cells.iter().take(WIDTH) {
            if board.makes_five(cell, board.to_move()) {
                return Ok((FIVE + i64::from(plies), cell));
            }
            board.play(cell)?;
            let score = match (board.outcome(), plies) {
                (Some(_), _) => 0,
                (None, 1) => -self.evaluate(board),
                (None, _) => -self.search(board, plies - 1, -beta, -alpha)?.0,
            };
            board.undo()?;
            if score > alpha {
                (alpha, best) = (score, cell);
            }
            if alpha >= beta {
                break;
            }
        }
        Ok((alpha, best))
    }

    fn evaluate(&self, board: &Board) -> i64 {
        let worth = |(_, [own, theirs]): (_, [usize; 2])| match (own, theirs) {
            (4, 0) => FIVE / 64,
            (_, 0) => LEAF[own],
            (0, _) => -LEAF[theirs],
            _ => 0,
        };
        self.counts(board).map(worth).sum()
    }

    fn mix(&mut self, board: &Board) -> anyhow::Result<Cell> {
        // A game thrown away to a four or an open three would test nothing.
        let is_urgent = self.counts(board).any(|(_, [own, theirs])| own == 0 && theirs >= 3);
        let cell = match self.random.random_range(0..10) {
            0 | 1 if !is_urgent => board.legal_cells().choose(&mut self.random),
            2 | 3 if !is_urgent => {
                let ranked = self.ranked(board, CAUTIOUS);
                ranked[..ranked.len().min(3 * WIDTH)].choose(&mut self.random).copied()
            }
            _ => {
                let options = BuiltIn::small(MIXER_NODES)?.with_seed(self.random.random());
                let mut engine = Engine::new(board.size(), options);
                engine.set_board(board.clone());
                Some(engine.search()?.best_move())
            }
        };
        cell.context("the board is full")
    }
}
