//! The engine against itself, to make training data.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use gomoku::game::{Rule, Size};
use gomoku::internals::eval::{Evaluator, Network};
use gomoku::internals::simd::InstructionSet;
use gomoku::internals::threats::forced_replies;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game_file::{SelfPlayFile, SelfPlayGame};
use super::openings::{central_opening, plausible_slip, random_opening, random_size, random_slip};
use super::playout::play_out;
use super::rounds::next_round;
use super::variant::{Variant, analyse};
use crate::shard::Shard;

/// An opening is kept if its score is within this, or once in a while if it is not. Openings that others
/// call even often lean this far, and most lost games begin on their worse side.
const BALANCED: i32 = 700;
const UNBALANCED_CHANCE: f64 = 0.04;
/// The chance of a random move, where no reply is forced.
const SLIP_CHANCE: f64 = 0.025;
/// The chance of a move that is drawn from the policy.
const PLAUSIBLE_SLIP_CHANCE: f64 = 0.15;

/// A run of games. Game `n` depends only on these settings and on `n`.
pub struct SelfPlay {
    pub network: Arc<Network>,
    pub rule: Rule,
    pub seed: u64,
    pub nodes: u64,
    /// One size for every game, in place of the usual mixture.
    pub size: Option<Size>,
    pub shard: Shard,
}

impl SelfPlay {
    /// Adds games to the file until it has `games`, and reports the count after each round.
    pub fn fill(&self, path: &Path, games: u64, mut progress: impl FnMut(u64)) -> Result<()> {
        let mut file = SelfPlayFile::open(path, self.rule)?;
        progress(file.games());
        while file.games() < games {
            self.add_round(&mut file, games)?;
            progress(file.games());
        }
        Ok(())
    }

    /// Adds a few games for each thread, but none past `games` in all.
    pub(super) fn add_round(&self, file: &mut SelfPlayFile, games: u64) -> Result<()> {
        let round = next_round(file.games()..games, |count| self.play(self.shard.job(count)))?;
        round.iter().try_for_each(|game| file.add(game))
    }

    pub(super) fn play(&self, number: u64) -> Result<SelfPlayGame> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let size = self.size.unwrap_or_else(|| random_size(self.rule, &mut rng));
        let variant = Variant::new(Arc::clone(&self.network));
        let mut engine = variant.engine(size, (self.nodes / 4).max(1), rng.random())?;
        if rng.random_ratio(1, 12) {
            engine.set_board(central_opening(self.rule, size, &mut rng));
        } else {
            while analyse(&mut engine, &random_opening(self.rule, size, &mut rng))?
                .best()
                .score
                .abs()
                > BALANCED
                && !rng.random_bool(UNBALANCED_CHANCE)
            {}
        }
        engine.set_options(engine.options().clone().with_node_limit(Some(self.nodes)));
        let mut evaluator = Evaluator::new(variant.network, size, InstructionSet::best());
        play_out(&mut [engine], |board, position| {
            if rng.random_bool(PLAUSIBLE_SLIP_CHANCE) {
                return plausible_slip(&mut evaluator, position, &mut rng);
            }
            let slips = forced_replies(position).is_none() && rng.random_bool(SLIP_CHANCE);
            slips.then(|| random_slip(board, &mut rng)).flatten()
        })
    }
}
