//! `gomoku convert`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gomoku::game::Size;
use gomoku::records::Format;

use crate::commands::rule::GivenRule;
use crate::commands::source::{game_index, read_and_warn, warn};
use crate::convention;
use crate::files::write_file;
use crate::game_files::{lost_rule, reading, tell_error};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", required = true, help = tr!(
        "Game files, told apart by their content; - for standard input",
        "Arquivos de partidas, reconhecidos pelo conteúdo; - é a entrada padrão"
    ))]
    files: Vec<PathBuf>,

    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(), help = tr!(
        "The format to write: a list of moves for each game, Piskvork's, or SGF",
        "O formato a escrever: uma lista de jogadas por partida, o do Piskvork, ou SGF"
    ))]
    to: Format,

    #[arg(long, value_name = "ROWSxCOLS", help = tr!(
        "The board, for files that state none",
        "O tabuleiro, para arquivos que não o informam"
    ))]
    size: Option<Size>,

    #[command(flatten)]
    given: GivenRule,

    #[arg(long, value_name = "N", help = tr!(
        "Take only this game of each file, from 1",
        "Usa só esta partida de cada arquivo, a partir de 1"
    ))]
    game: Option<usize>,

    #[arg(long, short, value_name = "FILE", help = tr!(
        "Write to this file in place of standard output",
        "Escreve neste arquivo, e não na saída padrão"
    ))]
    out: Option<PathBuf>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Arguments {
    /// Writes nothing unless every game converts.
    pub fn run(self) -> Result<()> {
        let mut games = Vec::new();
        for path in &self.files {
            games.extend(self.convert(path)?);
        }
        let count = games.len();
        anyhow::ensure!(
            self.to != Format::Rec || count == 1,
            tr!(
                "a rec file holds one game, and there are {count}; see --game",
                "um arquivo rec guarda uma só partida, e há {count}; veja --game"
            )
        );
        if self.to == Format::Psq && count > 1 {
            let warning = tr!(
                "warning: Piskvork opens only the first of these {count} games; see --game",
                "aviso: o Piskvork só abre a primeira destas {count} partidas; veja --game"
            );
            eprintln!("{warning}");
        }
        match &self.out {
            Some(path) => write_file(path, games.concat()),
            None => Ok(io::stdout().write_all(games.concat().as_bytes())?),
        }
    }

    fn convert(&self, path: &Path) -> Result<Vec<String>> {
        let collection = read_and_warn(path, reading(self.size, self.given.rule))?;
        let count = collection.games().len();
        let chosen = self.game.map(|number| game_index(number, count)).transpose();
        let chosen = chosen.with_context(|| path.display().to_string())?;
        let chosen = chosen.map_or(0..count, |index| index..index + 1);
        let mut games = collection.games()[chosen.clone()].iter();
        if let Some(warning) = games.find_map(|game| lost_rule(self.to, game.board.rule())) {
            warn(path, &warning);
        }
        let written = chosen.map(|index| {
            let text = self.to.convert_in(&collection, index, convention::current());
            let text = text.map_err(|error| tell_error(&error));
            text.with_context(|| tr!("{}: game {}", "{}: partida {}", path.display(), index + 1))
        });
        written.collect()
    }
}
