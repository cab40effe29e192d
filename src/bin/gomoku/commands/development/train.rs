use std::path::PathBuf;

use anyhow::Result;
use gomoku::game::Rule;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::shared::learning_rate;
use crate::commands::progress::Progress;
use crate::commands::threads::Threads;
use crate::train::{Fitting, Model, chosen_weights, read_games};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by `gomoku selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the network. An interrupted run goes on from its last epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Begin from this network [default: the one embedded for the games' rule]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Begin from random weights
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.003, value_parser = learning_rate)]
    rate: f32,
    /// Seeds the order of the games, and fresh weights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.threads.start()?;
    let mut games = Vec::new();
    for path in &arguments.games {
        games.extend(read_games(path)?);
    }
    let rule = games.first().map_or(Rule::Freestyle, |game| game.rule);
    let model = if arguments.fresh {
        Model::random(rule, &mut ChaCha8Rng::seed_from_u64(arguments.seed))
    } else {
        Model::from_weights(rule, &chosen_weights(arguments.from.as_deref(), rule)?)
    };
    let (epochs, rate, seed) = (arguments.epochs.into(), arguments.rate, arguments.seed);
    let progress = Progress::of_share("Training");
    let report = |epoch, training, held_out| {
        // A reader that has gone is no reason to give the training up.
        progress.print(&format!("epoch {epoch}: training {training}; held out {held_out}")).ok();
        Ok(())
    };
    let fitting = Fitting { rule, games: &games, epochs, rate, seed, out: &arguments.out };
    fitting.run(model, |share| progress.show_share(share.into()), report)?;
    Ok(())
}
