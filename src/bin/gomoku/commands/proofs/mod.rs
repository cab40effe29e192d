//! Commands that prove results, and check proofs.

mod output;
mod solve;
mod start;
mod status;
mod table;
mod trim;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove a position won, lost or drawn, and write a certificate
    Solve(solve::Arguments),
    /// Check a certificate, or the proof behind the opening book
    Verify(verify::Arguments),
    /// Cut a certificate down to an opening book
    Trim(trim::Arguments),
    /// Print what is proved of each empty board, proving what it can
    Table(table::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve(arguments) => arguments.run(),
            Self::Verify(arguments) => arguments.run(),
            Self::Trim(arguments) => arguments.run(),
            Self::Table(arguments) => arguments.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
