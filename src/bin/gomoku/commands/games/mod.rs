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
    Play(play::Args),
    /// Find the best moves in a position
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Write a page that shows where a game was won and lost
    Review(review::Args),
    /// Rewrite psq, rec, SGF or opening lists in another format
    Convert(convert::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(args) => return args.run(),
            Self::Analyze(args) => args.run()?,
            Self::Review(args) => args.run()?,
            Self::Convert(args) => args.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
