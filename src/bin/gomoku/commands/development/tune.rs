use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku::game::Rule;
use gomoku::internals::search::{ParamSet, Params};

use super::shared::{RuleOfPlay, elo_text, nodes_a_move};
use crate::arena::matches::{Pairs, Z_95};
use crate::arena::system::processor_time;
use crate::commands::progress::Progress;
use crate::commands::threads::Threads;
use crate::train::spsa::Tuning;
use crate::train::{
    GamePairs, ProofRaces, SelfPlayFile, Variant, chosen_network, next_round, state_file,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file for the numbers so far. If it is there, the run goes on from it
    state: PathBuf,
    /// How many pairs of games the run should have in the end
    #[arg(long, default_value_t = 20_000)]
    pairs: u64,
    /// Tune the numbers for freestyle's proofs. Each pair is then a race to prove one win
    #[arg(long, conflicts_with_all = ["save_games", "rule"])]
    proofs: bool,
    /// Nodes a move. With --proofs, the most nodes of a proof, which are 500000 by default
    #[arg(long, default_value_t = 10_000, default_value_if("proofs", "true", "500000"), value_parser = nodes_a_move())]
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
    let (nodes, seed) = (arguments.nodes, arguments.seed);
    let tuning = tune(arguments, &base)?;
    let progress = Progress::of_count("pairs", 0, arguments.match_pairs.into());
    let [tuned, built_in] = [tuning.params(), Params::DEFAULT].map(|it| tuning.listed(&it));
    for ((name, value), (_, default)) in tuned.iter().zip(built_in) {
        progress.print(&format!("{name} = {value}; // was {default}"))?;
    }
    let hours = tuning.core_seconds / 3600.0;
    progress.print(&format!("{} pairs, {hours:.2} core-hours", tuning.pairs))?;

    // Positions that the tuning has not seen.
    let tuned = Variant { params: tuning.params(), ..base.clone() };
    if arguments.proofs {
        race([&tuned, &base], ProofRaces { nodes, seed: !seed }, arguments.match_pairs, &progress)
    } else {
        let series = GamePairs { rule, nodes, seed: !seed };
        play([&tuned, &base], series, arguments.match_pairs, &progress)
    }
}

fn race(variants: [&Variant; 2], races: ProofRaces, total: u32, progress: &Progress) -> Result<()> {
    let mut logarithms = Vec::new();
    while logarithms.len() < total as usize {
        let numbers = logarithms.len() as u64..total.into();
        logarithms.extend(next_round(numbers, |number| races.run(variants, number))?);
        progress.reach(logarithms.len() as u64, "");
    }
    if total > 1 {
        let count = f64::from(total);
        let mean = logarithms.iter().sum::<f64>() / count;
        let variance = logarithms.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let (ratio, margin) = (mean.exp(), mean.exp() * Z_95 * (variance / count).sqrt());
        progress.print(&format!(
            "Against the built-in numbers: {ratio:.2} ± {margin:.2} of the time in {total} races"
        ))?;
    }
    Ok(())
}

fn play(variants: [&Variant; 2], series: GamePairs, total: u32, progress: &Progress) -> Result<()> {
    let mut pairs = Pairs::default();
    while pairs.count() < total {
        series.play_round(variants, &mut pairs, total)?;
        progress.reach(pairs.count().into(), &elo_text(pairs));
    }
    if pairs.count() > 0 {
        let (elo, games) = (elo_text(pairs), 2 * pairs.count());
        progress.print(&format!("Against the built-in numbers: {elo} Elo in {games} games"))?;
    }
    Ok(())
}

fn tune(arguments: &Arguments, base: &Variant) -> Result<Tuning> {
    let Arguments { state: ref path, nodes, seed, proofs, .. } = *arguments;
    let series = GamePairs { rule: arguments.play.rule, nodes, seed };
    let set = match series.rule {
        Rule::Freestyle if proofs => ParamSet::Proofs,
        Rule::Freestyle => ParamSet::Graph,
        _ => ParamSet::AlphaBeta,
    };
    let mut tuning: Tuning = state_file::load(path)?.unwrap_or_else(|| Tuning::new(set));
    tuning.check(set).with_context(|| format!("cannot go on from {}", path.display()))?;
    let progress = Progress::of_count("pairs", tuning.pairs.min(arguments.pairs), arguments.pairs);
    let earlier = tuning.core_seconds;
    let open = |path| SelfPlayFile::open(path, series.rule);
    let mut saved = arguments.save_games.as_deref().map(open).transpose()?;
    while tuning.pairs < arguments.pairs {
        if proofs {
            tuning.race_round(base, ProofRaces { nodes, seed }, arguments.pairs)?;
        } else {
            let pairs = tuning.play_round(base, series, arguments.pairs)?;
            if let Some(file) = &mut saved {
                pairs.iter().flat_map(|pair| &pair.0).try_for_each(|game| file.add(game))?;
            }
        }
        tuning.core_seconds = earlier + processor_time().as_secs_f64();
        state_file::save(path, &tuning)?;
        progress.reach(tuning.pairs, "");
    }
    Ok(tuning)
}
