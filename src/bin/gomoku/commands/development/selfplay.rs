use std::path::PathBuf;

use anyhow::Result;
use gomoku::game::Size;

use super::shared::{RuleOfPlay, nodes_a_move};
use crate::commands::progress::Progress;
use crate::commands::threads::Threads;
use crate::shard::Shard;
use crate::train::{SelfPlay, chosen_network};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of games. If it has some, the run goes on from them
    out: PathBuf,
    /// How many games the file should hold in the end
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 2000, value_parser = nodes_a_move())]
    nodes: u64,
    /// Runs with one seed and one network play the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only the K-th of N independent shares, for other machines
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Play on this board alone [default: a mixture of all sizes]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// Play with this network [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    play: RuleOfPlay,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.threads.start()?;
    let rule = arguments.play.rule;
    let self_play = SelfPlay {
        network: chosen_network(arguments.network.as_deref(), rule)?,
        rule,
        seed: arguments.seed,
        nodes: arguments.nodes,
        size: arguments.size,
        shard: arguments.shard,
    };
    let progress = Progress::of_count("games", 0, arguments.games);
    let show = |games| progress.reach(games, "");
    self_play.fill(&arguments.out, arguments.games, show)?;
    progress.print(&format!("{} holds {} games", arguments.out.display(), progress.done()))?;
    Ok(())
}
