//! The arguments that name a game, or a position in one.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gomoku::game::{Board, Outcome, Rule, Size};
use gomoku::records::{self, Collection, Reading, Record};

use super::rule::GivenRule;
use crate::convention::{self, colour_name};
use crate::fouls;
use crate::game_files::{read_file, reading, tell_error, tell_warning};
use crate::locale::Locale;

#[derive(clap::Args)]
pub struct GameSource {
    #[arg(value_name = "FILE|MOVES", help = tr!(
        "A game file (psq, rec, SGF, PlayOK's, lib, rif or a list; - for standard input), moves \
         such as h8i9 or \"1. h8 i9\", or a link that holds them",
        "Um arquivo de partida (psq, rec, SGF, do PlayOK, lib, rif ou lista; - é a entrada padrão), \
         jogadas como h8i9 ou \"1. h8 i9\", ou um link que as contenha"
    ))]
    words: Vec<OsString>,

    #[arg(long, value_name = "ROWSxCOLS", help = tr!(
        "The board, unless the file states it [default: 15x15]",
        "O tabuleiro, se o arquivo não o informar [padrão: 15x15]"
    ))]
    size: Option<Size>,

    #[command(flatten)]
    pub given: GivenRule,

    #[arg(long, value_name = "N", help = tr!(
        "Which game of the file, from 1 [default: 1]",
        "Qual partida do arquivo, a partir de 1 [padrão: 1]"
    ))]
    game: Option<usize>,
}

impl GameSource {
    /// The file, unless the game is given by its moves.
    pub fn file(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        let path = Path::new(word);
        let text = word.to_string_lossy();
        let is_like_a_path =
            word == "-" || (text.contains(['.', '/']) && !records::looks_like_moves(&text));
        (is_like_a_path || path.is_file()).then_some(path)
    }

    pub fn load(&self) -> Result<Record> {
        let reading = reading(self.size, self.given.rule);
        let Some(path) = self.file() else {
            let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
            game_index(self.game.unwrap_or(1), 1)?;
            let pasted = reading.pasted(&words.join(" ")).map_err(|error| tell_error(&error));
            let pasted = pasted.context(tr!(
                "not a file, nor a legal list of moves",
                "não é um arquivo, nem uma lista de jogadas válida"
            ))?;
            pasted.warnings().for_each(|warning| print_warning(&tell_warning(&warning)));
            return Ok(pasted.into_games().swap_remove(0));
        };
        let mut games = read_and_warn(path, reading)?.into_games();
        if self.game.is_none() && games.len() > 1 {
            warn(
                path,
                &tr!(
                    "this is game 1 of {}; --game chooses another",
                    "esta é a partida 1 de {}; --game escolhe outra",
                    games.len()
                ),
            );
        }
        let index = game_index(self.game.unwrap_or(1), games.len())
            .with_context(|| path.display().to_string())?;
        Ok(games.swap_remove(index))
    }
}

#[derive(clap::Args)]
pub struct PositionSource {
    #[command(flatten)]
    pub game: GameSource,

    #[arg(long = "move", value_name = "N", help = tr!(
        "Take the position after this many moves [default: all]",
        "Usa a posição após este número de jogadas [padrão: todas]"
    ))]
    after: Option<usize>,
}

impl PositionSource {
    /// The position, for a command that proves.
    pub fn load_freestyle(&self) -> Result<Board> {
        let game = self.game.load()?;
        let rule = game.board.rule();
        ensure!(
            rule == Rule::Freestyle,
            "proofs are for freestyle alone, and this game is {rule}; `gomoku analyze` finds forced \
             wins under every rule"
        );
        self.position_in(&game)
    }

    /// The position, in which the game must not have ended.
    pub fn position_in(&self, game: &Record) -> Result<Board> {
        let played = game.board.moves().len();
        let after = self.after.unwrap_or(played);
        ensure!(
            after <= played,
            tr!(
                "there is no move {after}: the game has {played}",
                "não há jogada {after}: a partida tem {played}"
            )
        );
        let board = game.position(after);
        let result = match board.outcome() {
            None => return Ok(board),
            Some(Outcome::Win(winner)) => tr!("{} has won", "as {} venceram", colour_name(winner)),
            Some(Outcome::Draw) => tr!("it is a draw", "houve empate"),
        };
        let foul = fouls::explain(game, convention::current());
        let why =
            foul.map(|foul| format!(" ({})", Locale::current().pick(foul))).unwrap_or_default();
        bail!(tr!(
            "the game is over after move {after}: {result}{why}; --move chooses an earlier position",
            "a partida termina na jogada {after}: {result}{why}; --move escolhe uma posição anterior"
        ))
    }
}

pub fn read_and_warn(path: &Path, reading: Reading) -> Result<Collection> {
    let collection = read_file(path, reading)?;
    collection.warnings().for_each(|warning| warn(path, &tell_warning(&warning)));
    Ok(collection)
}

/// The place of game `number` among `count`.
pub fn game_index(number: usize, count: usize) -> Result<usize> {
    ensure!(
        (1..=count).contains(&number),
        tr!(
            "there is no game {number}: they go from 1 to {count}",
            "não há partida {number}: elas vão de 1 a {count}"
        )
    );
    Ok(number - 1)
}

pub fn warn(path: &Path, warning: &str) {
    print_warning(&format!("{}: {warning}", records::one_line(&path.to_string_lossy())));
}

fn print_warning(warning: &str) {
    eprintln!("{}", tr!("warning: {warning}", "aviso: {warning}"));
}
