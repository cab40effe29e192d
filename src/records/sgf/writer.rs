//! Writes FF\[4\] in UTF-8.

use std::ops::Range;

use super::letters::letter;
use super::tokens::{PropertyName, Token};
use crate::game::{Cell, Colour, Outcome, Size};
use crate::records::record::{Record, Ruling};

const MOVES_A_LINE: usize = 10;

/// One game as SGF, with a line end: what [`Format::Sgf`](crate::records::Format::Sgf) writes,
/// which cannot fail.
pub fn to_sgf(record: &Record) -> String {
    let mut sgf = root(record.board.rule().name(), record.board.size());
    let texts = [
        ("GN", &record.title),
        ("PB", &record.names[Colour::White.index()]),
        ("PW", &record.names[Colour::Black.index()]),
        ("RE", &result(record, false)),
        ("GC", &record.comment),
    ];
    for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        push_text(&mut sgf, name, text);
    }
    let start = record.position(0);
    for colour in Colour::BOTH {
        let own = start.stones().filter(|&(_, own)| own == colour);
        for (index, (cell, _)) in own.enumerate() {
            let name = if index == 0 { format!("A{}", letter(colour)) } else { String::new() };
            push_property(&mut sgf, &name, &point(cell));
        }
    }
    let mut mover = start.to_move();
    if record.has_setup() {
        push_property(&mut sgf, "PL", letter(mover));
    }
    for (index, &cell) in record.board.moves().iter().enumerate() {
        sgf += if index % MOVES_A_LINE == 0 { "\n;" } else { ";" };
        push_property(&mut sgf, letter(mover), &point(cell));
        if let Some(time) = record.time(index) {
            push_property(&mut sgf, "C", &format!("{} ms", time.as_micros() as f64 / 1000.0));
        }
        mover = mover.opponent();
    }
    sgf + ")\n"
}

fn root(rule: &str, size: Size) -> String {
    let (cols, rows) = (size.cols(), size.rows());
    // The standard forbids the long form for a square.
    let sides = if cols == rows { cols.to_string() } else { format!("{cols}:{rows}") };
    format!("(;FF[4]GM[4]CA[UTF-8]AP[gomoku:{}]RU[{rule}]SZ[{sides}]", env!("CARGO_PKG_VERSION"))
}

/// Writes a property, and escapes its value.
pub fn push_text(sgf: &mut String, name: &str, text: &str) {
    push_property(sgf, name, &text.replace('\\', "\\\\").replace(']', "\\]"));
}

fn push_property(sgf: &mut String, name: &str, raw: &str) {
    sgf.extend([name, "[", raw, "]"]);
}

fn point(cell: Cell) -> String {
    [cell.col, cell.row].map(|index| char::from(b'a' + index)).into_iter().collect()
}

/// `is_swapped` if the file's `W` is the side that moves first.
fn result(record: &Record, is_swapped: bool) -> String {
    let lost = |loser: Colour, cause| {
        format!("{}+{cause}", letter(if is_swapped { loser } else { loser.opponent() }))
    };
    match (record.board.outcome(), record.ruling) {
        (Some(Outcome::Win(winner)), _) if record.board.foul().is_some() => {
            lost(winner.opponent(), "F")
        }
        (Some(Outcome::Win(winner)), _) => lost(winner.opponent(), ""),
        (Some(Outcome::Draw), _) | (None, Some(Ruling::Draw)) => "0".to_owned(),
        (None, Some(Ruling::Forfeit(loser))) => lost(loser, "F"),
        (None, Some(Ruling::Timeout(loser))) => lost(loser, "T"),
        (None, Some(Ruling::Resignation(loser))) => lost(loser, "R"),
        (None, Some(Ruling::Loss(loser))) => lost(loser, ""),
        (None, Some(Ruling::Void)) => "Void".to_owned(),
        (None, None) => String::new(),
    }
}

/// A game written out again token by token, so that its variations and comments are kept. The
/// properties that describe the file (`FF`, `GM`, `CA`, `AP`, `RU`, `SZ`) are replaced by ours.
pub(super) struct TreeCopy {
    sgf: String,
    last_name: Option<PropertyName>,
    /// Where the last `RE` stands. With none, it is the empty range after our own properties.
    result: Range<usize>,
}

impl TreeCopy {
    /// `rule` is the raw value of `RU`.
    pub fn new(rule: &str, size: Size) -> Self {
        let sgf = root(rule, size);
        Self { result: sgf.len()..sgf.len(), sgf, last_name: None }
    }

    /// Once the main line is copied, gives it the board's result, unless it states the same.
    pub fn state_result(&mut self, record: &Record, is_swapped: bool) {
        let is_stated = record.ruling.and_then(Ruling::outcome) == record.board.outcome();
        if record.board.outcome().is_some() && !is_stated {
            let property = format!("RE[{}]", result(record, is_swapped));
            self.sgf.replace_range(self.result.clone(), &property);
        }
    }

    pub fn push(&mut self, token: Token<'_>) {
        let Token::Value { name, raw } = token else {
            self.last_name = None;
            self.sgf += match token {
                Token::Open => "\n(;",
                Token::Close => ")",
                _ => ";",
            };
            return;
        };
        let value = match name.as_str() {
            "FF" | "GM" | "CA" | "AP" | "RU" | "SZ" => return,
            // To other viewers, a capital is a row or column past the 26th.
            "B" | "W" | "AB" | "AW" | "AE" => &raw.trim_start().to_ascii_lowercase(),
            "PL" => &raw.to_ascii_uppercase(),
            _ => raw,
        };
        let is_listed = self.last_name.replace(name) == Some(name);
        let start = self.sgf.len();
        push_property(&mut self.sgf, if is_listed { "" } else { name.as_str() }, value);
        if name.as_str() == "RE" {
            self.result = if is_listed { self.result.start } else { start }..self.sgf.len();
        }
    }

    pub fn finish(self) -> String {
        self.sgf + "\n"
    }
}
