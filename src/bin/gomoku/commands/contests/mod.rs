//! Commands that set players against each other.

mod championship;
mod check;
mod duel;
mod grading;
mod limits;
mod new;
mod openings;
mod table;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play and grade a championship among the submissions in a folder
    Championship(Box<championship::Arguments>),
    /// Grade a finished championship again, replaying no game
    Regrade(grading::Regrade),
    /// Join the shards of a championship, and grade it
    Merge(grading::Merge),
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
            Self::Championship(arguments) => arguments.run(),
            Self::Regrade(arguments) => arguments.run(),
            Self::Merge(arguments) => arguments.run(),
            Self::New(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Match(arguments) => arguments.run(),
            Self::Openings(arguments) => arguments.run(),
        }
    }
}
