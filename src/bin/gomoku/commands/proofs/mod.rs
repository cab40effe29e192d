//! Commands that prove results, and check proofs.

mod running;
mod solve;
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
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Trim(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
