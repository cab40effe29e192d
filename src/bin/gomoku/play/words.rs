//! The words of a game, in the terminal's language.

use std::fmt;

use gomoku::game::{Colour, Size, Swap2Decision};

use crate::convention::{cell_name, colour_name};

/// Whose turn it is, or how the game ended.
pub struct StatusLine {
    pub opponent: String,
    pub stage: Stage,
}

pub enum Stage {
    Joining,
    Thinking,
    /// The names of the winning line's ends.
    Won([String; 2]),
    Lost([String; 2]),
    /// What the forbidden point did.
    WonByFoul(String),
    LostByFoul(String),
    Drawn {
        is_full: bool,
    },
    /// What the opponent did.
    Forfeited(String),
    Stopped,
    PersonsTurn(Colour),
    /// The person's turn in Swap2, with this many stones on the board.
    Swap2(usize),
}

impl fmt::Display for StatusLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponent = &self.opponent;
        f.write_str(&match &self.stage {
            Stage::Joining => tr!("Waiting for {opponent}...", "Esperando {opponent}..."),
            Stage::Thinking => tr!("{opponent} is thinking...", "{opponent} está pensando..."),
            Stage::Won([from, to]) => {
                tr!("You win, from {from} to {to}.", "Você venceu, de {from} a {to}.")
            }
            Stage::Lost([from, to]) => {
                tr!("{opponent} wins, from {from} to {to}.", "{opponent} venceu, de {from} a {to}.")
            }
            Stage::WonByFoul(why) => tr!("You win: {why}.", "Você venceu: {why}."),
            Stage::LostByFoul(why) => tr!("{opponent} wins: {why}.", "{opponent} venceu: {why}."),
            Stage::Drawn { is_full: true } => {
                tr!("The board is full: a draw.", "O tabuleiro está cheio: empate.")
            }
            Stage::Drawn { is_full: false } => {
                tr!("Only forbidden points are left: a draw.", "Só restam casas proibidas: empate.")
            }
            Stage::Swap2(stones) => swap2_prompt(*stones),
            Stage::Forfeited(fault) => tr!(
                "You win by forfeit: {opponent} {fault}",
                "Você venceu por desclassificação: {opponent} {fault}"
            ),
            Stage::Stopped => tr!("{opponent} has stopped.", "{opponent} parou."),
            Stage::PersonsTurn(colour) => {
                tr!("Your move, as {}.", "Sua vez, com as {}.", colour_name(*colour))
            }
        })
    }
}

fn swap2_prompt(stones: usize) -> String {
    let [first, second] = Colour::BOTH.map(colour_name);
    let (number, next) = (stones + 1, colour_name(Colour::BOTH[stones % 2]));
    match stones {
        3 => tr!(
            "Swap2: take {first} (1) or {second} (2), or place two more stones; {second} moves next.",
            "Swap2: fique com as {first} (1) ou as {second} (2), ou coloque mais duas peças. A vez é das {second}."
        ),
        5 => tr!(
            "Swap2: take {first} (1) or {second} (2); {second} moves next.",
            "Swap2: fique com as {first} (1) ou as {second} (2). A vez é das {second}."
        ),
        _ => tr!(
            "Swap2: place stone {number} of {}, for {next}.",
            "Swap2: coloque a peça {number} de {}, das {next}.",
            if stones < 3 { 3 } else { 5 }
        ),
    }
}

/// What a seat does in Swap2, to follow a colon or "chose to".
pub fn describe_decision(decision: Swap2Decision, size: Size) -> String {
    let cells: Vec<_> = decision.cells().iter().map(|&cell| cell_name(cell, size)).collect();
    let (cells, colour) = (cells.join(" "), decision.colour().map(colour_name));
    match colour {
        None => tr!("place {cells}", "colocar {cells}"),
        Some(colour) if cells.is_empty() => tr!("take {colour}", "ficar com as {colour}"),
        Some(colour) => {
            tr!("take {colour} and play {cells}", "ficar com as {colour} e jogar {cells}")
        }
    }
}
