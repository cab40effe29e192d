//! Pairs of quick games between two variants of the engine, limited by nodes and adjudicated.

use anyhow::Result;
use gomoku::game::{Board, Outcome, Rule, Size};
use gomoku::internals::eval::Embedded;
use gomoku::{Engine, Verdict};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudication::DrawAdjudication;
use super::openings::{random_opening, random_size};
use super::rounds::next_round;
use super::variant::{Variant, analyse};
use crate::arena::matches::Pairs;

/// Good play draws nearly every game on a narrower board, so its games tell nothing.
const LEAST_SIDE: u8 = 11;
/// An opening is kept if a search of so many nodes scores it within this of even.
const OPENING_SIEVES: [(u64, i32); 2] = [(300, 350), (3000, 250)];

/// A series of pairs. The opening of pair `n` depends only on the seed and on `n`.
#[derive(Clone, Copy)]
pub struct GamePairs {
    pub rule: Rule,
    pub nodes: u64,
    pub seed: u64,
}

impl GamePairs {
    /// Plays an opening with each colour, and returns the first variant's half points, from 0 to 4.
    pub fn play(self, variants: [&Variant; 2], number: u64) -> Result<usize> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let opening = even_opening(self.rule, &mut rng)?;
        let mut half_points = 0;
        for white in [0, 1] {
            let seed = rng.random();
            let engine = |index: usize| variants[index].engine(opening.size(), self.nodes, seed);
            half_points += match play_out([engine(white)?, engine(1 - white)?], opening.clone())? {
                Outcome::Win(winner) => 2 * usize::from(winner.index() == white),
                Outcome::Draw => 1,
            };
        }
        Ok(half_points)
    }

    /// Adds the next round of a match of `total` pairs to `pairs`.
    pub fn play_round(self, variants: [&Variant; 2], pairs: &mut Pairs, total: u32) -> Result<()> {
        let numbers = pairs.count().into()..total.into();
        for half_points in next_round(numbers, |number| self.play(variants, number))? {
            pairs.0[half_points] += 1;
        }
        Ok(())
    }
}

/// The embedded network judges it, so that it favours neither variant.
fn even_opening(rule: Rule, rng: &mut impl Rng) -> Result<Board> {
    let judge = Variant::new(Embedded::of(rule).network());
    let is_wide = |size: Size| size.rows().min(size.cols()) >= LEAST_SIDE;
    'candidates: loop {
        let size = random_size(rule, rng);
        if !is_wide(size) {
            continue;
        }
        let opening = random_opening(rule, size, rng);
        for (nodes, allowed) in OPENING_SIEVES {
            if analyse(&mut judge.engine(size, nodes, 0)?, &opening)?.best().score.abs() > allowed {
                continue 'candidates;
            }
        }
        return Ok(opening);
    }
}

/// Plays white's engine against black's, until one has a verdict or the game is called drawn.
fn play_out(mut engines: [Engine; 2], mut board: Board) -> Result<Outcome> {
    let mut adjudication = DrawAdjudication::default();
    loop {
        if let Some(outcome) = board.outcome() {
            return Ok(outcome);
        }
        let mover = board.to_move();
        let analysis = analyse(&mut engines[mover.index()], &board)?;
        match analysis.verdict {
            Verdict::Win => return Ok(Outcome::Win(mover)),
            Verdict::Loss => return Ok(Outcome::Win(mover.opponent())),
            _ if adjudication.is_drawn(&board, &analysis) => return Ok(Outcome::Draw),
            _ => board.play(analysis.best_move())?,
        }
    }
}
