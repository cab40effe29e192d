//! Moves as people write them: `h8i9`, `H8, I9`, or `1. h8 i9 2. j8 black 3. i7 0-1`.

use super::error::{ErrorKind, Result, excerpt};
use super::moves::{next_move, play_cell};
use super::record::{Record, Ruling};
use crate::game::{Cell, Colour, Convention};

/// How a text may end. A score gives the seat that lost: the first seat is 0.
#[derive(Clone, Copy)]
enum Closing {
    Lost(usize),
    Drawn,
    Unfinished,
}

const SCORES: [(&str, &str, Closing); 5] = [
    ("1/2", "1/2", Closing::Drawn),
    ("½", "½", Closing::Drawn),
    ("0.5", "0.5", Closing::Drawn),
    ("1", "0", Closing::Lost(1)),
    ("0", "1", Closing::Lost(0)),
];

#[derive(Clone, Copy)]
enum Token {
    Move(Cell),
    /// The colour that a seat takes in Swap2.
    Choice(Colour),
    /// A turn with no move, which only Swap2 has a use for.
    Skip,
}

const SKIP: &str = "--";

/// Plays the moves of `text` on the record, whose names are those of the first seat and the second.
/// It puts them in the order of their colours, and notes the closing result and Swap2's opening.
pub(super) fn play(record: &mut Record, text: &str, convention: Convention) -> Result<()> {
    let (moves, closing) = split_closing(text);
    let mut tokens = Tokens { rest: moves, number: 0, is_begun: false };
    let mut seats = Colour::BOTH;
    let mut has_skipped = false;
    let board = &mut record.board;
    while let Some(token) = tokens.next().map_err(|kind| kind.at(next_move(board)))? {
        match token {
            Token::Skip => has_skipped = true,
            Token::Move(name) => {
                let stones = board.moves().len();
                if std::mem::take(&mut has_skipped) && (stones == 0 || stones != record.opening) {
                    return Err(ErrorKind::Pass(stones + 1).into());
                }
                play_cell(board, convention.cell(name, board.size()), convention)?;
            }
            Token::Choice(colour) => {
                record.opening = board.moves().len();
                // The second seat chooses after three stones, and the first after five.
                let first_seat = if record.opening == 5 { colour } else { colour.opponent() };
                seats = [first_seat, first_seat.opponent()];
            }
        }
    }
    if board.moves().is_empty() && closing.is_none() && !text.trim().is_empty() {
        return Err(ErrorKind::NoMove(excerpt(text)).into());
    }
    if seats != Colour::BOTH {
        record.names.reverse();
    }
    record.ruling = match closing {
        Some(Closing::Lost(seat)) => Some(Ruling::Loss(seats[seat])),
        Some(Closing::Drawn) => Some(Ruling::Draw),
        Some(Closing::Unfinished) | None => None,
    };
    Ok(())
}

/// Whether `text` ends with a result or `*`.
pub(super) fn is_closed(text: &str) -> bool {
    split_closing(text).1.is_some()
}

/// The number that `text` begins with, if it is a move's, as in `1. h8`, `12)` or `1 h8`.
pub(super) fn first_number(text: &str) -> Option<&str> {
    let (digits, rest) = split_digits(text);
    let is_number = rest.trim_start().starts_with(['.', ')'])
        || (digits == "1" && rest.trim_start().starts_with(char::is_alphabetic));
    (is_number && !digits.is_empty()).then_some(digits)
}

/// Whether `text` is moves, or at least begins with two numbered ones.
pub(super) fn is_move_text(text: &str) -> bool {
    let mut tokens = Tokens { rest: split_closing(text).0, number: 0, is_begun: false };
    let mut count = 0;
    loop {
        match tokens.next() {
            Ok(Some(_)) => count += 1,
            Ok(None) => return count > 0,
            Err(_) => return count > 1 && tokens.number > 0,
        }
    }
}

/// The cells that `text` names, if it is all moves and their numbers.
pub(super) fn cells(text: &str) -> Option<Vec<Cell>> {
    let mut tokens = Tokens { rest: text, number: 0, is_begun: false };
    let mut cells = Vec::new();
    while let Some(token) = tokens.next().ok()? {
        if let Token::Move(cell) = token {
            cells.push(cell);
        }
    }
    Some(cells)
}

fn split_closing(text: &str) -> (&str, Option<Closing>) {
    let text = text.trim_end();
    if let Some((moves, result)) = text.strip_suffix(')').and_then(|text| text.rsplit_once('('))
        && let ("", closing @ Some(_)) = split_score(result)
    {
        return (moves, closing);
    }
    split_score(text)
}

fn split_score(text: &str) -> (&str, Option<Closing>) {
    if let Some(moves) = text.strip_suffix('*') {
        return (moves, Some(Closing::Unfinished));
    }
    let scored = SCORES.into_iter().find_map(|(first, second, closing)| {
        let before = text.strip_suffix(second)?.trim_end().strip_suffix(['-', '–', ':'])?;
        Some((before.trim_end().strip_suffix(first)?, Some(closing)))
    });
    scored.unwrap_or((text, None))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn trim_separators(text: &str) -> &str {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '!' | '?' | '"');
    let rest = text.trim_start_matches(is_separator);
    let after_dash = rest.strip_prefix(['-', '–']).filter(|_| !rest.starts_with(SKIP));
    after_dash.map_or(rest, |rest| rest.trim_start_matches(is_separator))
}

struct Tokens<'a> {
    rest: &'a str,
    /// The last move number, or 0. They may count moves or pairs of moves.
    number: usize,
    is_begun: bool,
}

impl Tokens<'_> {
    fn next(&mut self) -> std::result::Result<Option<Token>, ErrorKind> {
        self.rest = trim_separators(self.rest);
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            self.skip_number()?;
        }
        if self.rest.is_empty() || self.rest.trim_end() == "." {
            return Ok(None);
        }
        self.is_begun = true;
        if let Some(rest) = self.rest.strip_prefix(SKIP) {
            self.rest = rest;
            return Ok(Some(Token::Skip));
        }
        let token = self.choice().or_else(|| self.cell());
        token.map(Some).ok_or_else(|| ErrorKind::NotACell(excerpt(self.rest)))
    }

    fn skip_number(&mut self) -> std::result::Result<(), ErrorKind> {
        let (digits, after) = split_digits(self.rest);
        let is_next = digits.parse() == Ok(self.number + 1) && (self.number > 0 || !self.is_begun);
        if !is_next {
            return Err(match first_number(self.rest) {
                Some(_) if self.number > 0 || !self.is_begun => {
                    ErrorKind::Misnumbered(excerpt(digits), self.number + 1)
                }
                _ => ErrorKind::NotACell(excerpt(self.rest)),
            });
        }
        self.number += 1;
        self.rest = trim_separators(after.trim_start().trim_start_matches(['.', ')']));
        Ok(())
    }

    /// The words are the sites' own, where black moves first.
    fn choice(&mut self) -> Option<Token> {
        [("black", Colour::White), ("white", Colour::Black)].into_iter().find_map(
            |(name, colour)| {
                let (word, rest) = self.rest.split_at_checked(name.len())?;
                word.eq_ignore_ascii_case(name).then(|| {
                    self.rest = rest;
                    Token::Choice(colour)
                })
            },
        )
    }

    fn cell(&mut self) -> Option<Token> {
        let (mut row, after) = split_digits(self.rest.get(1..)?);
        // With no spaces, the next move's number runs on from the row, as in `1.h8i92.g9`.
        let goes_on = after.strip_prefix(['.', ')']).is_some_and(|more| !more.trim().is_empty());
        if goes_on && self.number > 0 {
            row = row.strip_suffix(&(self.number + 1).to_string()).unwrap_or(row);
        }
        let (name, rest) = self.rest.split_at(1 + row.len());
        let cell = name.parse().ok()?;
        self.rest = rest;
        Some(Token::Move(cell))
    }
}
