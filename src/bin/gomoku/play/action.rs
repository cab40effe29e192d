//! What the person can ask for, by a key or in words.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use gomoku::game::{Cell, Colour};

use crate::convention;

pub fn help() -> String {
    tr!(
        "Type a move, such as h8 (or its row and column from 0, such as 7 7), or undo, hint, new, \
         swap, level N, save FILE, load FILE or quit.",
        "Digite uma jogada, como h8 (ou a linha e a coluna a partir de 0, como 7 7), ou desfazer, \
         dica, nova, trocar, nível N, salvar ARQUIVO, abrir ARQUIVO ou sair."
    )
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Cell),
    /// The cell that has this name, which depends on the convention and the board.
    PlayNamed(Cell),
    /// Takes this colour in Swap2.
    Take(Colour),
    Undo,
    Hint,
    New,
    /// A new game with the other colour, or the other seat of Swap2.
    Swap,
    Level(u64),
    Save(PathBuf),
    Load(PathBuf),
    Help,
    Quit,
}

/// The words of both languages work in either.
impl FromStr for Action {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("undo" | "desfazer", "") => Self::Undo,
            ("hint" | "dica", "") => Self::Hint,
            ("new" | "nova" | "novo", "") => Self::New,
            ("swap" | "trocar", "") => Self::Swap,
            ("1", "") => Self::Take(Colour::White),
            ("2", "") => Self::Take(Colour::Black),
            ("help" | "ajuda" | "?", "") => Self::Help,
            ("quit" | "exit" | "q" | "sair", "") => Self::Quit,
            ("level" | "nível" | "nivel", level) => match level.parse() {
                Ok(level) => Self::Level(level),
                Err(_) => bail!(tr!("Which level, 1 to 10?", "Qual nível, de 1 a 10?")),
            },
            ("save" | "salvar" | "load" | "abrir", "") => {
                bail!(tr!("A file's name must follow {word}.", "Falta o arquivo depois de {word}."))
            }
            ("save" | "salvar", name) => Self::Save(path(name)),
            ("load" | "abrir", name) => Self::Load(path(name)),
            _ => move_or_choice(line).ok_or_else(|| {
                anyhow!(tr!("That is not a move. {}", "Isso não é uma jogada. {}", help()))
            })?,
        })
    }
}

fn move_or_choice(text: &str) -> Option<Action> {
    let numbers = || {
        let (row, col) = text.trim_matches(['(', ')']).split_once([',', ' '])?;
        Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    let named = text.parse().ok().map(Action::PlayNamed);
    named
        .or_else(|| numbers().map(Action::Play))
        .or_else(|| convention::colour_named(text).map(Action::Take))
}

/// No shell reads this name, so `~/` is expanded here.
fn path(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
