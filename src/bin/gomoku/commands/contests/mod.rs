//! Commands that set players against each other.

mod duel;
mod openings;
mod progress;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure one program, or one setting of the engine, against another
    Match(duel::Arguments),
    /// Make balanced openings for a board of any size
    Openings(openings::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(arguments) => arguments.run(),
            Self::Openings(arguments) => arguments.run(),
        }
    }
}
