//! Commands on games: play, analyse, review and convert.

mod analyze;
mod convert;
mod play;
mod review;
mod search;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play in the terminal, against the engine or a championship entrant
    Play(play::Arguments),
    /// Find the best moves in a position
    #[command(alias = "analyse")]
    Analyze(analyze::Arguments),
    /// Write a page that shows where a game was won and lost
    Review(review::Arguments),
    /// Rewrite psq, rec, SGF or opening lists in another format
    Convert(convert::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(arguments) => return arguments.run(),
            Self::Analyze(arguments) => arguments.run()?,
            Self::Review(arguments) => arguments.run()?,
            Self::Convert(arguments) => arguments.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
