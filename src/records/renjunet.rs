//! RenjuNet's `.rif`: a database in XML, whose games refer by number to its rules, players and
//! tournaments.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::collection::{Collection, MAX_GAMES};
use super::error::{ErrorKind, Place, RecordError, Result};
use super::move_text;
use super::reading::{Reading, usual_size};
use super::record::{Record, Ruling};
use super::text::one_line;
use super::warning::Warning;
use crate::game::{Board, Colour, Rule};

pub(super) fn is_rif(text: &str) -> bool {
    let start = text.trim_start();
    ["<?xml", "<database", "<game", "<!--"].iter().any(|sign| start.starts_with(sign))
}

#[derive(Default)]
struct Database<'a> {
    /// Each of these tables gives a name by its `id`.
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    tournaments: HashMap<String, String>,
    games: Vec<Game<'a>>,
}

struct Game<'a> {
    element: BytesStart<'a>,
    moves: Cow<'a, str>,
    info: Cow<'a, str>,
}

/// One illegal game among many is only a warning, since it would otherwise lock up all the others.
pub(super) fn read(text: &str, reading: Reading) -> Result<Collection> {
    let mut reader = Reader::from_str(text);
    let database = Database::parse(&mut reader).map_err(|kind| {
        let read = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
        kind.at(Place::Line(read.split(|&byte| byte == b'\n').count()))
    })?;
    let mut collection = Collection::new();
    for (number, game) in (1..).zip(&database.games) {
        let rule = database.rule(game, reading, &mut collection);
        let mut record = Record::new(Board::under(rule, reading.size.unwrap_or_else(usual_size)));
        let played = move_text::play(&mut record, &game.moves, reading.convention);
        database.annotate(game, &mut record);
        if database.games.len() == 1 {
            played?;
        } else if let Some(error) = shorten(&mut record, played.err()) {
            collection.warn(|| Warning::ShortenedGame(error.at(Place::Game(number))));
        }
        collection.add(record)?;
    }
    Ok(collection)
}

/// People play on past a foul or a five that no one saw. Such a game is cut before that move, so
/// that its stated result stands. Gives the fault, if there is one.
fn shorten(record: &mut Record, fault: Option<RecordError>) -> Option<RecordError> {
    if !record.is_disputed() {
        return fault;
    }
    let last = record.board.moves().len();
    record.board = record.position(last - 1);
    Some(ErrorKind::DisputedResult.at(Place::Move(last)))
}

impl<'a> Database<'a> {
    fn parse(reader: &mut Reader<&'a [u8]>) -> std::result::Result<Self, ErrorKind> {
        let damaged = |error: quick_xml::Error| {
            ErrorKind::DamagedXml(one_line(&error.to_string()).chars().take(120).collect())
        };
        let mut database = Self::default();
        let (mut depth, mut is_in_game) = (0, false);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(element) if is_in_game => {
                    let text = reader.read_text(element.name()).map_err(damaged)?.into_inner();
                    match (element.name().0, database.games.last_mut()) {
                        ("move", Some(game)) => game.moves.to_mut().extend([&*text, " "]),
                        ("info", Some(game)) => game.info = text,
                        _ => {}
                    }
                }
                Event::Start(element) => {
                    (depth, is_in_game) = (depth + 1, element.name().0 == "game");
                    database.note(element)?;
                }
                Event::Empty(element) => database.note(element)?,
                Event::End(_) => (depth, is_in_game) = (depth - 1, false),
                Event::Eof if depth > 0 => return Err(ErrorKind::UnclosedElement),
                Event::Eof => return Ok(database),
                _ => {}
            }
        }
    }

    fn note(&mut self, element: BytesStart<'a>) -> std::result::Result<(), ErrorKind> {
        let get = |name| attribute(&element, name);
        let (table, name) = match element.name().0 {
            // The rules that it lists are openings, and their category says what wins.
            "rule" => (
                &mut self.rules,
                match get("category").as_str() {
                    "1" => Rule::Renju.to_string(),
                    "2" => Rule::Standard.to_string(),
                    _ => get("name"),
                },
            ),
            "player" => (&mut self.players, format!("{} {}", get("name"), get("surname"))),
            "tournament" => (&mut self.tournaments, get("name")),
            "game" if self.games.len() == MAX_GAMES => {
                return Err(ErrorKind::TooManyGames(MAX_GAMES));
            }
            "game" => {
                self.games.push(Game { element, moves: "".into(), info: "".into() });
                return Ok(());
            }
            _ => return Ok(()),
        };
        table.insert(get("id"), one_line(&name));
        Ok(())
    }

    fn rule(&self, game: &Game<'_>, reading: Reading, collection: &mut Collection) -> Rule {
        match (self.rules.get(&attribute(&game.element, "rule")), reading.rule) {
            (None, None) => {
                collection.warn_once(Warning::AssumedRule(Rule::Renju));
                Rule::Renju
            }
            (stated, given) => collection.choose_rule(stated.map(String::as_str), given),
        }
    }

    fn annotate(&self, game: &Game<'_>, record: &mut Record) {
        let get = |name| attribute(&game.element, name);
        let look_up = |table: &HashMap<_, String>, name| table.get(&get(name)).cloned();
        record.names =
            ["black", "white"].map(|side| look_up(&self.players, side).unwrap_or_default());
        record.title = look_up(&self.tournaments, "tournament").unwrap_or_default();
        record.comment = unescaped(game.info.trim());
        record.ruling = match get("bresult").trim() {
            "1" => Some(Ruling::Loss(Colour::Black)),
            "0" => Some(Ruling::Loss(Colour::White)),
            "0.5" => Some(Ruling::Draw),
            _ => None,
        };
    }
}

/// Empty if the element has none of that name.
fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    found.map(|attribute| unescaped(&attribute.value)).unwrap_or_default()
}

/// A stray `&` in a name is left as it is.
fn unescaped(raw: &str) -> String {
    unescape(raw).unwrap_or(raw.into()).into_owned()
}
