//! The arguments that set the engine's options.

use std::time::Duration;

use anyhow::{Context, Result};
use gomoku::{Level, Options};

use crate::locale::Locale;

/// No referee holds these commands to their deadline, so they keep little of it back.
const RESERVE: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
#[command(next_help_heading = heading())]
pub struct SearchArguments {
    #[arg(long, value_name = "MS", help = tr!(
        "The time for a position [default: GOMOKU_TIME_MS, or 1000]",
        "O tempo por posição [padrão: GOMOKU_TIME_MS, ou 1000]"
    ))]
    pub time_ms: Option<u64>,

    #[arg(long, value_name = "N", help = tr!(
        "Search this many nodes for a position, and ignore the clock",
        "Busca este número de nós por posição, e ignora o relógio"
    ))]
    nodes: Option<u64>,

    #[arg(long, value_name = "N", help = tr!(
        "Search threads [default: GOMOKU_THREADS, or up to 4]",
        "Threads de busca [padrão: GOMOKU_THREADS, ou até 4]"
    ))]
    threads: Option<usize>,

    #[arg(long, value_name = "MIB", help = tr!(
        "The tables' size [default: GOMOKU_HASH_MB, or 96]",
        "O tamanho das tabelas [padrão: GOMOKU_HASH_MB, ou 96]"
    ))]
    hash_mb: Option<usize>,

    #[arg(long, value_name = "N", help = tr!(
        "Chooses among moves of equal worth [default: GOMOKU_SEED, or random]",
        "Escolhe entre jogadas de igual valor [padrão: GOMOKU_SEED, ou aleatória]"
    ))]
    seed: Option<u64>,
}

fn heading() -> &'static str {
    match Locale::current() {
        Locale::English => "Search",
        Locale::Portuguese => "Busca",
    }
}

impl SearchArguments {
    /// The environment's options, changed by the arguments.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::from_env()?.with_reserve(RESERVE)?;
        if let Some(millis) = self.time_ms {
            options = options.with_time(Duration::from_millis(millis)).context("--time-ms")?;
        }
        if let Some(threads) = self.threads {
            options = options.with_threads(threads).context("--threads")?;
        }
        if let Some(hash_mb) = self.hash_mb {
            options = options.with_hash_mb(hash_mb).context("--hash-mb")?;
        }
        if let Some(seed) = self.seed {
            options = options.with_seed(seed);
        }
        Ok(options.with_node_limit(self.nodes.filter(|&nodes| nodes > 0)))
    }
}

#[derive(clap::Args)]
pub struct LevelArgument {
    #[arg(long, value_name = "N", help = tr!(
        "The engine's strength, from 1 to 10 [default: GOMOKU_LEVEL, or 10]",
        "A força do motor, de 1 a 10 [padrão: GOMOKU_LEVEL, ou 10]"
    ))]
    level: Option<u64>,
}

impl LevelArgument {
    pub fn apply(&self, options: Options) -> Result<Options> {
        let level = self.level.map_or(Ok(options.level()), Level::new)?;
        Ok(options.with_level(level))
    }
}
