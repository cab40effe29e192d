use std::path::PathBuf;

use anyhow::Result;

use super::shared::{RuleOfPlay, elo_text, learning_rate, nodes_a_move};
use crate::arena::matches::Pairs;
use crate::commands::progress::Progress;
use crate::commands::threads::Threads;
use crate::shard::Shard;
use crate::train::{BEST_NETWORK, GenerationSummary, Generations, HELD_OUT, chosen_weights};

#[derive(clap::Args)]
pub struct Arguments {
    /// Holds the games, the networks and the results. The same command goes on from them
    folder: PathBuf,
    /// Stop after this generation [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..1_000_000))]
    until: Option<u32>,
    /// The first holder, for a new folder [default: the embedded network]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Self-play games a generation, over all shards
    #[arg(long, default_value_t = 50_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(HELD_OUT as u64..1_000_000_000))]
    games: u64,
    /// Nodes a move in self-play
    #[arg(long, default_value_t = 1200, value_parser = nodes_a_move())]
    nodes: u64,
    /// Train on the games of this many generations
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    recent: u32,
    /// Passes over those games
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.0015, value_parser = learning_rate)]
    rate: f32,
    /// Pairs of games in the match against the holder
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    match_pairs: u32,
    /// Nodes a move in that match
    #[arg(long, default_value_t = 2000, value_parser = nodes_a_move())]
    match_nodes: u64,
    /// Give each new folder its own, or it repeats another's openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// This machine's place among those that share the folder. All play; the first also trains
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    play: RuleOfPlay,
    #[command(flatten)]
    threads: Threads,
}

const HEADER: &str =
    "generation    games  positions   value  policy         Elo  promoted  core-hours";

fn row(summary: &GenerationSummary) -> String {
    let GenerationSummary { number, games, candidacy, core_hours } = summary;
    format!(
        "{number:10} {games:8} {:10} {:7.4} {:7.3} {:>11} {:>9} {core_hours:11.2}",
        candidacy.positions,
        candidacy.held_out.mean_value(),
        candidacy.held_out.mean_policy(),
        elo_text(Pairs(candidacy.pairs)),
        if candidacy.wins() { "yes" } else { "no" },
    )
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.threads.start()?;
    let rule = arguments.play.rule;
    let first = chosen_weights(arguments.from.as_deref(), rule)?;
    let progress = Progress::open_ended();
    let generations = Generations {
        folder: &arguments.folder,
        rule,
        last: arguments.until.unwrap_or(u32::MAX - 1),
        games: arguments.games,
        nodes: arguments.nodes,
        recent: arguments.recent,
        epochs: arguments.epochs.into(),
        rate: arguments.rate,
        match_pairs: arguments.match_pairs,
        match_nodes: arguments.match_nodes,
        seed: arguments.seed,
        shard: arguments.shard,
        show: &|state| progress.show_state(state),
    };
    if arguments.shard.number > 1 {
        return generations.follow();
    }
    progress.print(HEADER)?;
    generations.lead(&first, |summary| Ok(progress.print(&row(summary))?))?;
    progress.note(&format!("The holder is {}", arguments.folder.join(BEST_NETWORK).display()));
    Ok(())
}
