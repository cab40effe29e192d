//! Arguments and presentation. Each folder is a family of subcommands.

mod contests;
mod development;
mod games;
mod proofs;
mod source;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Five in a row: play, analyse, and run championships.
#[derive(Parser)]
#[command(name = "gomoku", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Contests(contests::Command),
    #[command(flatten)]
    Proofs(proofs::Command),
    #[command(flatten)]
    Development(development::Command),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Games(command) => command.run(),
            Command::Contests(command) => command.run(),
            Command::Proofs(command) => command.run(),
            Command::Development(command) => command.run(),
        }
    }
}
