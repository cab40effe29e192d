//! PlayOK's text: tags such as `[Black "name"]`, and then numbered moves, as in chess's PGN.
//!
//! `Black` is the seat that opens and `White` the other, whichever colours Swap2 then gives them.
//! The result is by seat too. Rows count from the bottom.

use super::collection::Collection;
use super::error::{ErrorKind, Place, RecordError, Result, excerpt};
use super::move_text::{self, is_closed};
use super::reading::{Reading, usual_size};
use super::record::Record;
use super::text::{filled_lines, one_line};
use crate::game::{Board, Convention, Rule, Size};

/// The first field of `GameType` in a game of five in a row. The second is the board's side.
const GOMOKU: &str = "61";

pub(super) fn is_playok(text: &str) -> bool {
    split_tag(text.trim_start()).is_some()
}

pub(super) fn read(text: &str, reading: Reading) -> Result<Collection> {
    let mut collection = Collection::new();
    add_games(&mut collection, text, reading)?;
    Ok(collection)
}

/// A game's tags, and its moves on one line.
#[derive(Default)]
struct Game<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
    /// Where its moves begin, or else its last tag.
    line: usize,
}

pub(super) fn add_games(collection: &mut Collection, text: &str, reading: Reading) -> Result<()> {
    let mut game = Game::default();
    for (number, mut line) in filled_lines(text) {
        while line.starts_with('[') {
            let (name, value, rest) = split_tag(line)
                .ok_or_else(|| ErrorKind::NotATag(excerpt(line)).at(Place::Line(number)))?;
            if !game.moves.is_empty() {
                collection.add(std::mem::take(&mut game).record(reading)?)?;
            }
            game.tags.push((name, value));
            line = rest;
        }
        if game.moves.is_empty() {
            game.line = number;
        }
        if !line.is_empty() {
            game.moves.extend([line, " "]);
        }
    }
    collection.add(game.record(reading)?)
}

/// The name and the value of the tag that `text` begins with, and what follows it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let (value, rest) = rest.split_once("\"]")?;
    let is_name =
        name.ends_with(char::is_whitespace) && name.trim().chars().all(char::is_alphanumeric);
    is_name.then_some((name.trim(), value, rest.trim_start()))
}

impl Game<'_> {
    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
    }

    fn size(&self) -> Result<Option<Size>> {
        let Some(game_type) = self.tag("GameType") else { return Ok(None) };
        let mut fields = game_type.split(',').map(str::trim);
        if fields.next() != Some(GOMOKU) {
            return Err(ErrorKind::OtherGameType(excerpt(game_type)).into());
        }
        Ok(fields.next().map(str::parse).transpose()?)
    }

    fn record(&self, reading: Reading) -> Result<Record> {
        let at_line = |error: RecordError| error.at(Place::Line(self.line));
        let size = self.size().map_err(at_line)?.or(reading.size).unwrap_or_else(usual_size);
        let mut record = Record::new(Board::under(reading.rule.unwrap_or(Rule::Standard), size));
        record.names = ["Black", "White"].map(|seat| one_line(self.tag(seat).unwrap_or_default()));
        let moves = match (self.moves.trim_end().strip_suffix('*'), self.tag("Result")) {
            (Some(moves), Some(result)) if is_closed(result) => &format!("{moves} {result}"),
            _ => &self.moves,
        };
        move_text::play(&mut record, moves, Convention::International).map_err(at_line)?;
        if !is_closed(&self.moves) && record.board.outcome().is_none() {
            return Err(at_line(ErrorKind::NoClosingResult(record.board.moves().len()).into()));
        }
        Ok(record)
    }
}
