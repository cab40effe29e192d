//! The words of a game, in the terminal's language.

use std::fmt;

use gomoku::game::{Cell, Colour};

use crate::convention::colour_name;

/// Whose turn it is, or how the game ended.
pub struct StatusLine {
    pub opponent: String,
    pub stage: Stage,
}

pub enum Stage {
    Joining,
    Thinking,
    /// The ends of the winning line.
    Won(Cell, Cell),
    Lost(Cell, Cell),
    Drawn,
    /// What the opponent did.
    Forfeited(String),
    Stopped,
    PersonsTurn(Colour),
}

impl fmt::Display for StatusLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponent = &self.opponent;
        f.write_str(&match &self.stage {
            Stage::Joining => tr!("Waiting for {opponent}...", "Esperando {opponent}..."),
            Stage::Thinking => tr!("{opponent} is thinking...", "{opponent} está pensando..."),
            Stage::Won(from, to) => {
                tr!("You win, from {from} to {to}.", "Você venceu, de {from} a {to}.")
            }
            Stage::Lost(from, to) => {
                tr!("{opponent} wins, from {from} to {to}.", "{opponent} venceu, de {from} a {to}.")
            }
            Stage::Drawn => tr!("The board is full: a draw.", "O tabuleiro está cheio: empate."),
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
