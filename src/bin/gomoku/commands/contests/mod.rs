//! Commands that set players against each other.

mod check;
mod conditions;
mod duel;
mod new;
mod openings;
mod progress;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small working player to start from
    New(new::Arguments),
    /// Try a player under the championship's referee
    Check(check::Arguments),
    /// Measure one program, or one setting of the engine, against another
    Match(duel::Arguments),
    /// Make balanced openings for a board of any size
    Openings(openings::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::New(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Match(arguments) => arguments.run(),
            Self::Openings(arguments) => arguments.run(),
        }
    }
}
