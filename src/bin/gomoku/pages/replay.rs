//! A game in the form that `replay.js` loads.

use gomoku::game::{Colour, Outcome, format_moves};
use gomoku::records::Record;
use serde::Serialize;

use super::forfeit::ForfeitText;
use super::marks::rule_marks;

#[derive(Serialize)]
pub struct ReplayGame {
    size: String,
    moves: String,
    won: bool,
    rule: String,
    marks: String,
    names: [String; 2],
    opening: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    millis: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Setup>,
    /// White's and black's. A record does not hold them as data, so they start as none.
    pub forfeits: [Option<ForfeitText>; 2],
}

#[derive(Serialize)]
struct Setup {
    /// A list of cells for each colour.
    stones: [String; 2],
    /// The index of the colour that moves first.
    first: usize,
}

impl From<&Record> for ReplayGame {
    fn from(record: &Record) -> Self {
        let setup = record.has_setup().then(|| {
            let start = record.position(0);
            let stones = Colour::BOTH.map(|colour| {
                let own = start.stones().filter(|&(_, own)| own == colour);
                own.map(|(cell, _)| cell.to_string()).collect()
            });
            Setup { stones, first: start.to_move().index() }
        });
        let millis = record.times.iter().map(|&time| Some(time?.as_micros() as f64 / 1000.0));
        Self {
            size: record.board.size().to_string(),
            moves: format_moves(record.board.moves()),
            won: matches!(record.board.outcome(), Some(Outcome::Win(_))),
            rule: record.board.rule().to_string(),
            marks: rule_marks(&record.board),
            opening: record.opening,
            forfeits: [None, None],
            names: record.names.clone(),
            millis: millis.collect(),
            setup,
        }
    }
}
