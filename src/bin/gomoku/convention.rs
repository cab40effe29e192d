//! What the terminal and the pages call the rows and the colours.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use gomoku::game::{Cell, Colour, Convention, Foul, Size};

use crate::locale::{Locale, read_ahead};

const VARIABLE: &str = "GOMOKU_CONVENTION";

/// The one that `--convention` names, or else the environment's.
pub fn current() -> Convention {
    // `Cli::run` has reported a bad name before any game is shown.
    static CURRENT: LazyLock<Convention> = LazyLock::new(|| chosen().unwrap_or_default());
    if cfg!(test) { Convention::Course } else { *CURRENT }
}

/// Colours are read as the arguments are parsed, so the option is read ahead of them.
pub fn chosen() -> Result<Convention> {
    let in_environment = || Some(std::env::var_os(VARIABLE)?.to_string_lossy().into_owned());
    let name = read_ahead("--convention", std::env::args_os()).or_else(in_environment);
    let Some(name) = name.filter(|name| !name.is_empty()) else { return Ok(Convention::Course) };
    name.parse().map_err(|error| {
        anyhow!(tr!("{VARIABLE}: {error}", "{VARIABLE}: use course ou international"))
    })
}

/// Such as `h8`.
pub fn cell_name(cell: Cell, size: Size) -> String {
    current().cell(cell, size).to_string()
}

/// Such as `h8i9`.
pub fn move_list(moves: &[Cell], size: Size) -> String {
    current().format_moves(moves, size)
}

/// In the terminal's language.
pub fn colour_name(colour: Colour) -> String {
    Locale::current().pick(colour_names(colour, current())).to_owned()
}

/// In English and in Portuguese, which names a side by its stones, in the plural.
pub fn colour_names(colour: Colour, convention: Convention) -> [&'static str; 2] {
    [["white", "brancas"], ["black", "pretas"]][convention.colour(colour).index()]
}

/// The colour that has this name in either language.
pub fn colour_named(text: &str) -> Option<Colour> {
    match text.to_lowercase().as_str() {
        "white" | "brancas" | "branco" => Some(current().colour(Colour::White)),
        "black" | "pretas" | "preto" => Some(current().colour(Colour::Black)),
        _ => None,
    }
}

/// Its stones in a diagram.
pub fn stone_symbol(colour: Colour) -> char {
    current().colour(colour).symbol()
}

/// In English and in Portuguese, to follow "makes" and "faz".
pub fn foul_name(foul: Foul) -> [&'static str; 2] {
    match foul {
        Foul::Overline => ["an overline", "uma linha de seis ou mais"],
        Foul::DoubleFour => ["a double four", "um quatro duplo"],
        Foul::DoubleThree => ["a double three", "um três duplo"],
    }
}
