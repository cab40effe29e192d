//! A game a line: moves such as `h8i9`, offsets from the centre, or a link. A size may come first,
//! and numbered moves may run on over several lines.

use std::borrow::Cow;

use super::collection::Collection;
use super::error::{ErrorKind, Place, RecordError, Result, excerpt};
use super::move_text::{self, first_number, is_closed};
use super::reading::{Reading, usual_size};
use super::record::Record;
use super::text::filled_lines;
use super::warning::Warning;
use super::{links, offsets};
use crate::game::{Board, Convention, GameError, Size};

/// A game's text, and the number of its first line.
type Entry<'a> = (usize, Cow<'a, str>);

/// The game as a line: its size, a space and its moves.
pub(super) fn to_pos(record: &Record, convention: Convention) -> String {
    let size = record.board.size();
    format!("{size} {}\n", convention.format_moves(record.board.moves(), size))
}

/// All of `text` as one game.
pub(super) fn read_one(text: &str, reading: Reading) -> Result<Collection> {
    let (text, size) = (text.trim(), reading.size.unwrap_or_else(usual_size));
    let mut collection = Collection::new();
    let added = add_game(&mut collection, text, size, reading);
    match ambiguity(text, reading).filter(|_| added.is_err() || reading.size.is_none()) {
        Some((_, kind)) => Err(kind.into()),
        None => added.map(|()| collection),
    }
}

pub(super) fn read(text: &str, reading: Reading) -> Result<Collection> {
    let read = match reading.size {
        Some(size) => read_entries(text, size, reading),
        None => read_unsized(text, reading),
    };
    match (ambiguity(text, reading), read) {
        (None, read) => read,
        (Some((_, ErrorKind::AmbiguousNumbers(numbers, _))), Ok(mut collection))
            if reading.size.is_some() =>
        {
            collection.warn(|| Warning::AmbiguousNumbers(numbers));
            Ok(collection)
        }
        (Some((number, kind)), _) => Err(kind.at(Place::Line(number))),
    }
}

fn read_unsized(text: &str, reading: Reading) -> Result<Collection> {
    // These are the two sizes that engine tournaments publish openings for.
    let (small, large) = (usual_size(), Size::new(20, 20)?);
    let (mut collection, size) = match read_entries(text, small, reading) {
        Ok(collection) => (collection, small),
        Err(_) => (read_entries(text, large, reading)?, large),
    };
    if entries(text).any(|(_, game)| split_size(&game).is_none() && !links::is_link(&game)) {
        collection.warn(|| Warning::AssumedSize(size));
    }
    Ok(collection)
}

/// The first line of offsets and what to say of it, if the offsets hardly are that.
fn ambiguity(text: &str, reading: Reading) -> Option<(usize, ErrorKind)> {
    let size = reading.size.unwrap_or_else(usual_size);
    let is_bare = |line: &str| split_size(line).is_none() && offsets::is_offsets(line);
    let lines = filled_lines(text).filter(|(_, line)| is_bare(line));
    let (number, first) = lines.clone().next()?;
    offsets::look_absolute(lines.map(|(_, line)| line), size).then(|| {
        let moves = offsets::as_absolute(first, size, reading.convention);
        (number, ErrorKind::AmbiguousNumbers(excerpt(first), moves))
    })
}

fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut lines = filled_lines(text).filter(|(_, line)| !line.starts_with('#')).peekable();
    let begins_game = |line: &str| {
        first_number(line) == Some("1") || split_size(line).is_some() || links::is_link(line)
    };
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut game = Cow::from(first);
        if first_number(split_size(first).map_or(first, |(_, moves)| moves)).is_some() {
            while let Some((_, more)) =
                lines.next_if(|(_, line)| !is_closed(&game) && !begins_game(line))
            {
                game.to_mut().extend([" ", more]);
            }
        }
        Some((number, game))
    })
}

fn read_entries(text: &str, size: Size, reading: Reading) -> Result<Collection> {
    let mut collection = Collection::new();
    for (number, game) in entries(text) {
        add_game(&mut collection, &game, size, reading).map_err(|error| match error.kind {
            ErrorKind::TooManyGames(_) => error,
            _ => error.at(Place::Line(number)),
        })?;
    }
    Ok(collection)
}

/// The size that `line` begins with, and the rest.
fn split_size(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_size = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['x', 'X', '×']);
    is_size.then_some((word, rest.trim_start()))
}

fn add_game(collection: &mut Collection, text: &str, size: Size, reading: Reading) -> Result<()> {
    let (size, moves) = match split_size(text) {
        Some((size, moves)) => (parse_size(size)?, moves),
        None => (size, text),
    };
    if links::is_link(moves) {
        return links::add_game(collection, moves, size, reading);
    }
    let mut record = Record::new(Board::under(reading.rule.unwrap_or_default(), size));
    if offsets::is_offsets(moves) {
        offsets::play(&mut record.board, moves, reading.convention)?;
    } else {
        move_text::play(&mut record, moves, reading.convention)?;
    }
    collection.add(record)
}

fn parse_size(text: &str) -> Result<Size> {
    text.parse().map_err(|error| match error {
        GameError::BadNotation(_) => ErrorKind::NotASize(excerpt(text)).into(),
        other => RecordError::from(other),
    })
}
