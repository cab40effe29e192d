//! Arguments and presentation. Each folder is a family of subcommands.

mod colour;
mod contests;
mod development;
mod games;
mod help;
mod progress;
mod proofs;
mod rule;
mod source;
mod threads;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use gomoku::game::Convention;

use crate::locale::Locale;

#[derive(Parser)]
#[command(name = "gomoku", version, about = tr!(
    "Five in a row: play, analyse, and run championships",
    "Cinco em linha: jogue, analise e organize campeonatos"
))]
pub struct Cli {
    // `Locale::current` reads this itself; it is declared here to be checked and listed.
    #[arg(long, global = true, ignore_case = true, display_order = 900, help = tr!(
        "The language of messages for students and instructors [default: the system's]",
        "O idioma das mensagens para alunos e professores [padrão: o do sistema]"
    ))]
    locale: Option<Locale>,
    // The same goes for `convention::current`.
    #[arg(long, global = true, ignore_case = true, display_order = 899,
        value_parser = Convention::ALL.map(Convention::name), help = tr!(
        "How games are shown and read: course has white first and row 1 on top, international has \
         black first and row 1 at the bottom [default: GOMOKU_CONVENTION, or course]",
        "Como mostrar e ler partidas: em course, as brancas começam e a linha 1 fica em cima; em \
         international, as pretas começam e ela fica embaixo [padrão: GOMOKU_CONVENTION, ou course]"
    ))]
    convention: Option<String>,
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
    /// Print a shell's completions, as in `source <(gomoku completions bash)`
    Completions { shell: Shell },
}

impl Cli {
    /// As [`Parser::parse`], with the help and the errors in the locale's language.
    pub fn parse_in_locale() -> Self {
        let mut command = match Locale::current() {
            Locale::English => Self::command(),
            Locale::Portuguese => help::in_portuguese(Self::command()),
        };
        let matches =
            command.try_get_matches_from_mut(std::env::args_os()).unwrap_or_else(|error| {
                let told = Locale::current().pick([None, help::error_in_portuguese(&error)]);
                eprintln!("{}", told.unwrap_or_else(|| error.exit()));
                std::process::exit(error.exit_code())
            });
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit())
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        crate::convention::chosen()?;
        match self.command {
            Command::Games(command) => command.run(),
            Command::Contests(command) => command.run(),
            Command::Proofs(command) => command.run(),
            Command::Development(command) => command.run(),
            Command::Completions { shell } => {
                // The generator panics if it cannot write, as to a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "gomoku", &mut script);
                std::io::stdout().write_all(&script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}
