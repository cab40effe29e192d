//! Commands on games: play, analyse, review and convert.

mod analyze;
mod convert;
mod play;
mod review;
mod search;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = tr!(
        "Play in the terminal, against the engine or a championship entrant",
        "Joga no terminal, contra o motor ou um jogador do campeonato"
    ))]
    Play(play::Arguments),
    #[command(alias = "analyse", about = tr!(
        "Find the best moves in a position",
        "Encontra as melhores jogadas de uma posição"
    ))]
    Analyze(analyze::Arguments),
    #[command(about = tr!(
        "Write a page that shows where a game was won and lost",
        "Escreve uma página que mostra onde uma partida foi decidida"
    ))]
    Review(review::Arguments),
    #[command(about = tr!(
        "Rewrite game files or opening lists in another format",
        "Reescreve arquivos de partidas ou listas de aberturas em outro formato"
    ))]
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
