//! Pairs of quick games between two variants of the engine, limited by nodes and adjudicated.

use anyhow::Result;
use gomoku::game::{Board, Rule, Size};
use gomoku::internals::eval::Embedded;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game_file::SelfPlayGame;
use super::openings::{random_opening, random_size};
use super::playout::play_out;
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

/// The game in which the first variant was white, and the one in which it was black.
pub struct Pair(pub [SelfPlayGame; 2]);

impl Pair {
    /// The first variant's, from 0 to 4.
    pub fn half_points(&self) -> usize {
        (2 + self.0[0].white_result - self.0[1].white_result) as usize
    }
}

impl GamePairs {
    /// Plays an opening with each colour.
    pub fn play(self, variants: [&Variant; 2], number: u64) -> Result<Pair> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let opening = even_opening(self.rule, &mut rng)?;
        let mut game = |white: usize| {
            let seed = rng.random();
            let engine = |index: usize| {
                let mut engine = variants[index].engine(opening.size(), self.nodes, seed)?;
                engine.set_board(opening.clone());
                anyhow::Ok(engine)
            };
            play_out(&mut [engine(white)?, engine(1 - white)?], |_, _| None)
        };
        Ok(Pair([game(0)?, game(1)?]))
    }

    /// Adds the next round of a match of `total` pairs to `pairs`.
    pub fn play_round(self, variants: [&Variant; 2], pairs: &mut Pairs, total: u32) -> Result<()> {
        let numbers = pairs.count().into()..total.into();
        for pair in next_round(numbers, |number| self.play(variants, number))? {
            pairs.0[pair.half_points()] += 1;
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
