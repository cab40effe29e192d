//! The options for the limits that entrants play under.

use std::path::PathBuf;

use crate::championship::Limits;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Limits")]
pub struct Arguments {
    /// The time a move [default: 1000]
    #[arg(long)]
    time_ms: Option<u64>,
    /// The time to start a runtime and load a player; compiling gets three times as much
    /// [default: 10000]
    #[arg(long)]
    startup_ms: Option<u64>,
    /// A player's memory in MiB [default: 1024]
    #[arg(long)]
    memory_mb: Option<u64>,
    /// Let players also read and run what is here, such as a library of the course's
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Stop if the kernel lacks one of the sandbox's protections
    #[arg(long)]
    require_sandbox: bool,
}

impl From<Arguments> for Limits {
    fn from(arguments: Arguments) -> Self {
        let Arguments { time_ms, startup_ms, memory_mb, allow_read, require_sandbox } = arguments;
        Self { time_ms, startup_ms, memory_mb, allow_read, require_sandbox }
    }
}
