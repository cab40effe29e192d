//! The engine against itself, to make training data.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use gomoku::game::{Colour, Outcome, Rule, Size};
use gomoku::internals::eval::Network;
use gomoku::internals::position::AnyPosition;
use gomoku::internals::threats::{QuickResult, forced_replies, quick_result};
use gomoku::{Engine, Request};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudication::DrawAdjudication;
use super::game_file::{Label, SelfPlayFile, SelfPlayGame, Turn};
use super::openings::{central_opening, random_opening, random_size, random_slip};
use super::rounds::next_round;
use super::variant::{Variant, analyse};
use crate::shard::Shard;

/// An opening is kept if its score is within this, or once in a while if it is not.
const BALANCED: i32 = 450;
const UNBALANCED_CHANCE: f64 = 0.04;
/// The chance of a random move, where no reply is forced.
const SLIP_CHANCE: f64 = 0.025;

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
        let opening = engine.board().moves().iter();
        let mut turns: Vec<Turn> = opening.map(|&played| Turn { played, label: None }).collect();
        let white_result = play_out(&mut engine, &mut turns, &mut rng)?;
        Ok(SelfPlayGame { rule: self.rule, size, white_result, turns })
    }
}

/// Plays until the result is plain, and returns white's.
fn play_out(engine: &mut Engine, turns: &mut Vec<Turn>, rng: &mut ChaCha8Rng) -> Result<i8> {
    let result_of = |winner| if winner == Colour::White { 1 } else { -1 };
    let search = |engine: &mut Engine| engine.search_with(&Request::to_analyse(1).on_this_thread());
    let mut position = AnyPosition::new(engine.board());
    let mut adjudication = DrawAdjudication::default();
    while engine.board().outcome().is_none() {
        let turn = match quick_result(&position) {
            QuickResult::Win(_) => return Ok(result_of(position.to_move())),
            QuickResult::Loss(_) => return Ok(result_of(position.to_move().opponent())),
            QuickResult::Block(block) => Turn { played: block.cell(), label: None },
            // The network is never asked about a four, so there is nothing to label.
            QuickResult::EitherBlock(_) => {
                Turn { played: search(engine)?.best_move(), label: None }
            }
            QuickResult::Unsettled => {
                let analysis = search(engine)?;
                let score = analysis.best().score;
                if adjudication.is_drawn(engine.board(), &analysis) {
                    break;
                }
                let best = analysis.best_move();
                let slips = forced_replies(&position).is_none() && rng.random_bool(SLIP_CHANCE);
                let slip = slips.then(|| random_slip(engine.board(), rng)).flatten();
                Turn {
                    played: slip.unwrap_or(best),
                    label: Some(Label { best, score: score as i16 }),
                }
            }
        };
        engine.play(turn.played)?;
        position.make(turn.played.into());
        turns.push(turn);
    }
    Ok(match engine.board().outcome() {
        Some(Outcome::Win(winner)) => result_of(winner),
        Some(Outcome::Draw) | None => 0,
    })
}
