//! The arguments that set the engine's options.

use anyhow::{Context, Result};
use gomoku::Options;

/// No referee holds these commands to their deadline, so they keep little of it back.
const RESERVE_MS: u64 = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
#[expect(clippy::doc_markdown, reason = "these comments are the help text")]
pub struct SearchArguments {
    /// The time for a position [default: GOMOKU_TIME_MS, or 1000]
    #[arg(long, value_name = "MS")]
    pub time_ms: Option<u64>,

    /// Search this many nodes for a position, and ignore the clock
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Search threads [default: GOMOKU_THREADS, or up to 4]
    #[arg(long, value_name = "N")]
    threads: Option<u64>,

    /// The table's size [default: GOMOKU_HASH_MB, or 32]
    #[arg(long, value_name = "MIB")]
    hash_mb: Option<u64>,

    /// Chooses among moves of equal worth [default: GOMOKU_SEED, or random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SearchArguments {
    /// The environment's options, changed by the arguments.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::from_env()?;
        options.set("reserve_ms", RESERVE_MS)?;
        let given = [
            ("--time-ms", "time_ms", self.time_ms),
            ("--nodes", "node_limit", self.nodes),
            ("--threads", "threads", self.threads),
            ("--hash-mb", "hash_mb", self.hash_mb),
            ("--seed", "seed", self.seed),
        ];
        for (flag, key, value) in given {
            if let Some(value) = value {
                options.set(key, value).context(flag)?;
            }
        }
        Ok(options)
    }
}

#[derive(clap::Args)]
#[expect(clippy::doc_markdown, reason = "this comment is the help text")]
pub struct LevelArgument {
    /// The engine's strength, from 1 to 10 [default: GOMOKU_LEVEL, or 10]
    #[arg(long, value_name = "N")]
    level: Option<u64>,
}

impl LevelArgument {
    pub fn apply(&self, mut options: Options) -> Result<Options> {
        if let Some(level) = self.level {
            options.set("level", level)?;
        }
        Ok(options)
    }
}
