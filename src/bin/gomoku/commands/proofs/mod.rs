//! Commands that prove results, and check proofs.

mod rebuild;
mod running;
mod solve;
mod table;
mod trim;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove a position won, lost or drawn, and write a certificate
    Solve(solve::Args),
    /// Check a certificate, or the proof behind the opening book
    Verify(verify::Args),
    /// Cut a certificate down to an opening book
    Trim(trim::Args),
    /// Print what is proved of each empty board, proving what it can
    Table(table::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Trim(args) => args.run(),
            Self::Table(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
