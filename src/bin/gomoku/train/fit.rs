//! Epochs of training, with a checkpoint after each.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gomoku::game::{Rule, Symmetry};
use gomoku::internals::eval::Embedded;
use gomoku::internals::position::mix;
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::game_file::SelfPlayGame;
use super::losses::Losses;
use super::model::Model;
use super::sample::{Sample, add_samples};
use super::weights_file::read_weights;
use crate::files::write_file;

/// A batch has a position for each so many games, within these bounds. Larger ones fit a trained network
/// better, but would leave a short run too few steps.
const GAMES_A_POSITION: usize = 32;
const SMALLEST_BATCH: usize = 1024;
const LARGEST_BATCH: usize = 4096;
/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 2000;
/// One game in this many is kept out of training, to measure the network on.
pub const HELD_OUT: usize = 40;

/// A run of training.
pub struct Fitting<'a> {
    pub rule: Rule,
    pub games: &'a [SelfPlayGame],
    pub epochs: usize,
    /// The highest learning rate. It falls to zero over the run.
    pub rate: f32,
    pub seed: u64,
    pub out: &'a Path,
}

/// It goes by the game's own moves, so a game stays held out whatever others it is read with.
fn is_held_out(game: &SelfPlayGame) -> bool {
    let cells = game.turns.iter().map(|turn| game.size.index(turn.played) as u64);
    cells.fold(0, |all, cell| mix(all ^ cell)).is_multiple_of(HELD_OUT as u64)
}

fn samples_of(games: &[&SelfPlayGame], rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let mut turn =
        |game: &SelfPlayGame| Symmetry::all(game.size).choose(rng).expect("there is the identity");
    let symmetries: Vec<Symmetry> = games.iter().map(|game| turn(game)).collect();
    let of_game = |(game, symmetry): (&&SelfPlayGame, Symmetry)| {
        let mut samples = Vec::new();
        add_samples(game, symmetry, &mut samples);
        samples
    };
    let mut samples: Vec<Sample> =
        games.par_iter().zip(symmetries).flat_map_iter(of_game).collect();
    samples.shuffle(rng);
    samples
}

impl Fitting<'_> {
    fn checkpoint(&self, epochs_done: usize) -> PathBuf {
        let mut name = self.out.as_os_str().to_owned();
        name.push(format!(".epoch-{epochs_done}-of-{}", self.epochs));
        name.into()
    }

    /// Trains `model`, or the checkpoint of an interrupted run, writes the network, and returns its
    /// losses on the games held out.
    ///
    /// `progress` gets the share done; `report` gets each epoch's number and its losses in
    /// training and on the games held out.
    pub fn run(
        &self,
        mut model: Model,
        progress: impl Fn(f32),
        mut report: impl FnMut(usize, Losses, Losses) -> Result<()>,
    ) -> Result<Losses> {
        ensure!(
            self.games.len() >= HELD_OUT,
            "training needs {HELD_OUT} games or more, not {}",
            self.games.len()
        );
        if let Some(other) =
            self.games.iter().find(|game| Embedded::of(game.rule) != Embedded::of(self.rule))
        {
            bail!("one network cannot learn games of both {} and {}", self.rule, other.rule);
        }
        let part = |held_out: bool| -> Vec<_> {
            self.games.iter().filter(|game| is_held_out(game) == held_out).collect()
        };
        let held_out = samples_of(&part(true), &mut ChaCha8Rng::seed_from_u64(0));

        let done = (1..self.epochs).rfind(|&done| self.checkpoint(done).exists()).unwrap_or(0);
        if done > 0 {
            model = Model::from_weights(self.rule, &read_weights(&self.checkpoint(done))?);
        }
        let mut losses = Losses::default();
        for epoch in done..self.epochs {
            let training = self.train_epoch(&mut model, part(false), epoch, &progress);
            let path =
                if epoch + 1 == self.epochs { self.out.into() } else { self.checkpoint(epoch + 1) };
            write_file(&path, model.to_weights().to_bytes())?;
            if epoch > 0 {
                std::fs::remove_file(self.checkpoint(epoch))?;
            }
            losses = model.losses(&held_out);
            report(epoch + 1, training, losses)?;
        }
        Ok(losses)
    }

    fn train_epoch(
        &self,
        model: &mut Model,
        mut games: Vec<&SelfPlayGame>,
        epoch: usize,
        progress: impl Fn(f32),
    ) -> Losses {
        const WARM_UP: f32 = 0.02;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(epoch as u64);
        games.shuffle(&mut rng);
        let size = (games.len() / GAMES_A_POSITION).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let mut losses = Losses::default();
        for (index, chunk) in games.chunks(GAMES_AT_ONCE).enumerate() {
            let samples = samples_of(chunk, &mut rng);
            for (number, batch) in samples.chunks(size).enumerate() {
                let of_chunk = (number * size + batch.len() / 2) as f32 / samples.len() as f32;
                let games_done = (index * GAMES_AT_ONCE) as f32 + of_chunk * chunk.len() as f32;
                let share = (epoch as f32 + games_done / games.len() as f32) / self.epochs as f32;
                losses.merge(model.learn(batch, self.rate * (share / WARM_UP).min(1.0 - share)));
                progress(share);
            }
        }
        losses
    }
}
