//! The links that Gomoku sites make of a position. Nothing is fetched: the moves must be in them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::collection::Collection;
use super::error::{ErrorKind, Result, excerpt};
use super::moves::{next_move, play_point};
use super::reading::Reading;
use super::record::Record;
use super::text::{Origin, decode};
use super::warning::Warning;
use super::{move_text, playok};
use crate::game::{Board, Cell, Convention, Rule, Size};

pub(super) fn is_link(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    word.starts_with("www.") || ["://", "/#", "/?", ".html#"].iter().any(|sign| word.contains(sign))
}

const MOVE_KEYS: [&str; 5] = ["moves", "m", "pos", "position", "g"];

/// A link in small letters, with its escapes undone.
struct Link<'a> {
    /// The host and the path.
    page: &'a str,
    /// The query and the fragment.
    data: &'a str,
}

pub(super) fn add_game(
    collection: &mut Collection,
    text: &str,
    size: Size,
    reading: Reading,
) -> Result<()> {
    // What mail, chat and sentences put around a link.
    let text = text.trim_matches(['<', '>', '"', '\'', '(', ')', '.', ',']);
    let text = percent_decode_str(text).decode_utf8_lossy();
    if let Some(record) = packed_record(&text) {
        return playok::add_games(collection, &record, reading);
    }
    let text = text.to_lowercase();
    let (page, data) = text.split_once(['?', '#']).unwrap_or((&text, ""));
    let link = Link { page, data };
    if link.has_setup() {
        return Err(ErrorKind::SetupInLink.into());
    }
    let rule = match (link.value("rule"), reading.rule, link.usual_rule()) {
        (None, None, Some(usual)) => {
            collection.warn_once(Warning::AssumedRule(usual));
            usual
        }
        (stated, given, _) => collection.choose_rule(stated, given),
    };
    let size = link.size().map_or(Ok(size), str::parse)?;
    let mut record = Record::new(Board::under(rule, size));
    let hexadecimal = link.value("mvs").or_else(|| link.value("mv"));
    if let Some(digits) = hexadecimal.filter(|_| page.contains("renjuportal")) {
        play_hexadecimal(&mut record.board, digits, reading.convention)?;
    } else {
        let moves = link.moves().ok_or(ErrorKind::NoMovesInLink)?;
        move_text::play(&mut record, &moves, reading.convention)?;
    }
    collection.add(record)
}

/// PlayOK can put a game's whole text in a link, as Base64 in either of its alphabets.
fn packed_record(link: &str) -> Option<String> {
    let packed = link.split_once("g=gm.")?.1.split(['&', '#']).next()?;
    let bytes = STANDARD_NO_PAD_INDIFFERENT.decode(packed.replace('-', "+").replace('_', "/"));
    Some(decode(&bytes.ok()?, Origin::Anywhere)).filter(|text| playok::is_playok(text))
}

/// RenjuPortal gives each move as two digits: the column, and the row from the top.
fn play_hexadecimal(board: &mut Board, digits: &str, convention: Convention) -> Result<()> {
    let mut rest = digits.chars();
    while !rest.as_str().is_empty() {
        let damaged = ErrorKind::NotACell(excerpt(rest.as_str())).at(next_move(board));
        let mut digit = || rest.next()?.to_digit(16).map(i64::from);
        play_point(board, digit().zip(digit()).ok_or(damaged)?, (0, 0), convention)?;
    }
    Ok(())
}

impl Link<'_> {
    fn fields(&self) -> impl Iterator<Item = &str> {
        self.data.split(['&', '#', '?'])
    }

    /// Of `key=value`.
    fn value(&self, key: &str) -> Option<&str> {
        self.fields().find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
    }

    /// Of `key:value`, which Renju Note lists with commas.
    fn noted(&self, key: &str) -> Option<&str> {
        self.data.split(',').find_map(|field| field.strip_prefix(key)?.strip_prefix(':'))
    }

    /// The fields of `renju.html#MOVES&BLACK&WHITE&SIZE&0`, which have no keys.
    fn unkeyed(&self) -> Option<[&str; 5]> {
        let fields = self.fields().take(6).collect::<Vec<_>>().try_into().ok();
        fields.filter(|_| !self.data.contains('='))
    }

    fn size(&self) -> Option<&str> {
        self.value("size").or_else(|| Some(self.unkeyed()?[3]))
    }

    fn has_setup(&self) -> bool {
        let [_, black, white, ..] = self.unkeyed().unwrap_or_default();
        let keyed = [self.noted("b"), self.noted("w"), self.value("black"), self.value("white")];
        let mut lists = keyed.into_iter().flatten().chain([black, white]);
        lists.any(|stones| count_moves(stones) > 0)
    }

    fn usual_rule(&self) -> Option<Rule> {
        let sites = [("renju", Rule::Renju), ("playok", Rule::Standard)];
        sites.into_iter().find(|(name, _)| self.page.contains(name)).map(|(_, rule)| rule)
    }

    /// The value of a key that means moves, or else the longest part that is all moves. In the path,
    /// one move alone is more likely a `v1`.
    fn moves(&self) -> Option<String> {
        // Renju Note's other keys hold marked points.
        if self.data.split(',').all(|field| field.contains(':')) {
            return self.noted("g").map(str::to_owned);
        }
        let spaced = |part: &str| part.replace(['+', '_', '-', ';'], " ");
        let mut named = MOVE_KEYS.into_iter().filter_map(|key| self.value(key)).map(spaced);
        if let Some(moves) = named.find(|moves| count_moves(moves) > 0) {
            return Some(moves);
        }
        let is_id = |field: &str| field.split_once('=').is_some_and(|(key, _)| key.ends_with("id"));
        let values = self.fields().filter(|field| !is_id(field)).flat_map(|f| f.split(['=', '/']));
        let values = values.map(|value| (value.strip_prefix("gm").unwrap_or(value), 1));
        let parts = self.page.split('/').map(|part| (part, 2)).chain(values);
        let spaced = parts.map(|(part, fewest)| (spaced(part), fewest));
        let lists = spaced.filter(|(part, fewest)| count_moves(part) >= *fewest);
        lists.map(|(part, _)| part).max_by_key(|part| count_moves(part))
    }
}

/// 0 unless `text` is all cells that some board has.
fn count_moves(text: &str) -> usize {
    let is_cell = |cell: &Cell| cell.row.max(cell.col) < Size::MAX_SIDE;
    move_text::cells(text).filter(|moves| moves.iter().all(is_cell)).map_or(0, |moves| moves.len())
}
