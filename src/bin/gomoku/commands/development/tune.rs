use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku::internals::search::Params;

use super::shared::{RuleOfPlay, elo_text, nodes_a_move};
use crate::arena::matches::Pairs;
use crate::arena::system::processor_time;
use crate::commands::progress::Progress;
use crate::commands::threads::Threads;
use crate::train::spsa::{Tuning, listed};
use crate::train::{GamePairs, SelfPlayFile, Variant, chosen_network, state_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file for the numbers so far. If it is there, the run goes on from it
    state: PathBuf,
    /// How many pairs of games the run should have in the end
    #[arg(long, default_value_t = 20_000)]
    pairs: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 10_000, value_parser = nodes_a_move())]
    nodes: u64,
    /// Pairs of games that the tuned numbers then play against the built-in ones
    #[arg(long, default_value_t = 1000)]
    match_pairs: u32,
    /// Play with this network [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Add the tuning's games to this file, for `gomoku train`
    #[arg(long, value_name = "FILE")]
    save_games: Option<PathBuf>,
    /// Seeds the openings and the steps
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    play: RuleOfPlay,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.threads.start()?;
    let rule = arguments.play.rule;
    let base = Variant::new(chosen_network(arguments.network.as_deref(), rule)?);
    let series = GamePairs { rule, nodes: arguments.nodes, seed: arguments.seed };
    let tuning = tune(arguments, &base, series)?;
    let tuned = Variant { params: tuning.params(), ..base.clone() };
    let progress = Progress::of_count("pairs", 0, arguments.match_pairs.into());
    for ((name, value), (_, default)) in listed(tuned.params).iter().zip(listed(Params::DEFAULT)) {
        progress.print(&format!("{name} = {value}; // was {default}"))?;
    }
    let hours = tuning.core_seconds / 3600.0;
    progress.print(&format!("{} pairs, {hours:.2} core-hours", tuning.pairs))?;

    // Openings that the tuning has not seen.
    let (series, mut pairs) = (GamePairs { seed: !series.seed, ..series }, Pairs::default());
    while pairs.count() < arguments.match_pairs {
        series.play_round([&tuned, &base], &mut pairs, arguments.match_pairs)?;
        progress.reach(pairs.count().into(), &elo_text(pairs));
    }
    if pairs.count() > 0 {
        let (elo, games) = (elo_text(pairs), 2 * pairs.count());
        progress.print(&format!("Against the built-in numbers: {elo} Elo in {games} games"))?;
    }
    Ok(())
}

fn tune(arguments: &Arguments, base: &Variant, series: GamePairs) -> Result<Tuning> {
    let path = &arguments.state;
    let mut tuning: Tuning = state_file::load(path)?.unwrap_or_default();
    tuning.check().with_context(|| format!("cannot go on from {}", path.display()))?;
    let progress = Progress::of_count("pairs", tuning.pairs.min(arguments.pairs), arguments.pairs);
    let earlier = tuning.core_seconds;
    let open = |path| SelfPlayFile::open(path, series.rule);
    let mut saved = arguments.save_games.as_deref().map(open).transpose()?;
    while tuning.pairs < arguments.pairs {
        let pairs = tuning.play_round(base, series, arguments.pairs)?;
        if let Some(file) = &mut saved {
            pairs.iter().flat_map(|pair| &pair.0).try_for_each(|game| file.add(game))?;
        }
        tuning.core_seconds = earlier + processor_time().as_secs_f64();
        state_file::save(path, &tuning)?;
        progress.reach(tuning.pairs, "");
    }
    Ok(tuning)
}
