//! Reads each game's main line, and checks its variations.

use std::time::Duration;

use super::branch::Branch;
use super::letters::colour;
use super::tokens::{Token, Tokens, runs_on, unescape};
use super::writer::TreeCopy;
use crate::game::{Board, Convention, Rule, Size};
use crate::records::collection::Collection;
use crate::records::error::{ErrorKind, Place, Result, excerpt};
use crate::records::reading::{Reading, usual_size};
use crate::records::record::{Record, Ruling};
use crate::records::rule_names::rule_named;
use crate::records::text::one_line;
use crate::records::warning::Warning;

pub fn read(text: &str, reading: Reading) -> Result<Collection> {
    let mut collection = Collection::new();
    let mut tokens = Tokens::new(text);
    while tokens.next()?.is_some() {
        let number = collection.games().len() + 1;
        read_game(&mut tokens, reading, &mut collection)
            .map_err(|error| error.at(Place::Game(number)).without_first_game())?;
    }
    Ok(collection)
}

/// Reads from just after a game's `(;` to its `)`.
fn read_game(tokens: &mut Tokens<'_>, reading: Reading, collection: &mut Collection) -> Result<()> {
    let size = match read_ahead(tokens, "SZ")? {
        Some((raw, at)) => parse_size(raw).map_err(|error| error.at(Place::Line(at.line())))?,
        None => reading.size.unwrap_or_else(usual_size),
    };
    let stated = read_ahead(tokens, "RU")?.map(|(raw, _)| raw);
    let rule = collection.choose_rule(stated, reading.rule);
    // An opening's name, or a rule that we do not know, says more than our own name would.
    let says_more = |text: &&str| {
        !text.trim().is_empty()
            && text.trim().parse::<Rule>().is_err()
            && (reading.rule.is_none() || rule_named(text).is_some())
    };
    let mut copy = TreeCopy::new(stated.filter(says_more).unwrap_or(rule.name()), size);
    let start = Board::under(rule, size);
    let (record, forks) = read_main_line(tokens, start, reading.convention, &mut copy, collection)?;
    check_variations(tokens, forks, reading.convention, &mut copy, collection)?;
    collection.trees.push(copy.finish());
    collection.add(record)
}

/// The main line's first value of the property `wanted`, and the tokens as they stand there. A file
/// may give stones before their size and their rule.
fn read_ahead<'a>(tokens: &Tokens<'a>, wanted: &str) -> Result<Option<(&'a str, Tokens<'a>)>> {
    let mut tokens = tokens.clone();
    loop {
        match tokens.next()? {
            Some(Token::Value { name, raw }) if name.as_str() == wanted => {
                return Ok(Some((raw, tokens)));
            }
            Some(Token::Close) | None => return Ok(None),
            Some(_) => {}
        }
    }
}

fn parse_size(raw: &str) -> Result<Size> {
    let (cols, rows) = raw.split_once(':').unwrap_or((raw, raw));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Ok(Size::new(rows, cols)?),
        _ => Err(ErrorKind::NotAnSgfSize(excerpt(raw)).into()),
    }
}

/// The main line ends at the first `)`. Also gives the positions at which it branched.
fn read_main_line(
    tokens: &mut Tokens<'_>,
    start: Board,
    convention: Convention,
    copy: &mut TreeCopy,
    collection: &mut Collection,
) -> Result<(Record, Vec<Branch>)> {
    let mut branch = Branch::new(start.rule(), start.size());
    let mut record = Record::new(start);
    let mut forks = Vec::new();
    while let Some(token) = tokens.next()? {
        copy.push(token);
        match token {
            Token::Open => forks.push(branch.clone()),
            Token::Close => break,
            Token::Node => {}
            Token::Value { name, raw } => {
                let name = name.as_str();
                if name == "GM" && !matches!(raw.trim(), "1" | "4" | "5") {
                    collection.warn(|| Warning::OtherGame(excerpt(raw)));
                }
                if runs_on(raw) {
                    collection.warn(|| Warning::RunOnValue(excerpt(raw)));
                }
                branch
                    .apply(name, raw, convention)
                    .and_then(|()| note_property(&mut record, branch.moves(), name, raw))
                    .map_err(|error| error.at(Place::Line(tokens.line())))?;
            }
        }
    }
    let (board, is_swapped) =
        branch.position().map_err(|error| error.at(Place::Line(tokens.line())))?;
    record.board = board;
    if is_swapped {
        collection.warn(|| Warning::SwappedColours);
        swap_colours(&mut record);
    }
    copy.state_result(&record, is_swapped);
    Ok((record, forks))
}

/// Reads the rest of a game. A variation's first fault is a warning, and ends its check.
fn check_variations(
    tokens: &mut Tokens<'_>,
    forks: Vec<Branch>,
    convention: Convention,
    copy: &mut TreeCopy,
    collection: &mut Collection,
) -> Result<()> {
    let mut open: Vec<_> = forks.into_iter().map(Some).collect();
    while let Some(current) = open.last_mut() {
        let Some(token) = tokens.next()? else { break };
        copy.push(token);
        match token {
            Token::Open => {
                let fork = current.clone();
                open.push(fork);
            }
            Token::Close => drop(open.pop()),
            Token::Node => {}
            Token::Value { name, raw } => {
                // Rearranging the board for a diagram is good SGF, though no longer a game.
                current.take_if(|branch| branch.is_edited_by(name.as_str()));
                if let Some(branch) = current
                    && let Err(error) = branch.apply(name.as_str(), raw, convention)
                {
                    collection.warn(|| {
                        Warning::BadVariation(
                            error.at(Place::Variation).at(Place::Line(tokens.line())),
                        )
                    });
                    *current = None;
                }
            }
        }
    }
    Ok(())
}

/// Keeps what a property, met after `moves` moves, tells beside the stones.
fn note_property(record: &mut Record, moves: usize, name: &str, raw: &str) -> Result<()> {
    match name {
        "SZ" if parse_size(raw)? != record.board.size() => return Err(ErrorKind::TwoSizes.into()),
        "PB" | "PW" => {
            if let Some(player) = colour(&name[1..]) {
                record.names[player.index()] = one_line(&unescape(raw));
            }
        }
        "GN" => record.title = one_line(&unescape(raw)),
        "GC" => record.comment = unescape(raw),
        "RE" => record.ruling = parse_ruling(raw),
        "C" if moves > record.times.len() => {
            if let Some(time) = parse_time(raw) {
                record.times.resize(moves - 1, None);
                record.times.push(Some(time));
            }
        }
        _ => {}
    }
    Ok(())
}

/// SGF has no property for the time that a move took, so it goes in a comment such as `12.5 ms`.
fn parse_time(raw: &str) -> Option<Duration> {
    let millis: f64 = raw.trim().to_ascii_lowercase().strip_suffix("ms")?.trim().parse().ok()?;
    (millis >= 0.0).then(|| Duration::from_micros((millis * 1000.0).round() as u64))
}

fn parse_ruling(raw: &str) -> Option<Ruling> {
    let result = raw.trim().to_ascii_uppercase();
    let Some((winner, cause)) = result.split_once('+') else {
        return match result.as_str() {
            "0" | "DRAW" => Some(Ruling::Draw),
            "VOID" => Some(Ruling::Void),
            _ => None,
        };
    };
    let loser = colour(winner)?.opponent();
    Some(match cause.chars().next() {
        Some('F') => Ruling::Forfeit(loser),
        Some('T') => Ruling::Timeout(loser),
        Some('R') => Ruling::Resignation(loser),
        _ => Ruling::Loss(loser),
    })
}

fn swap_colours(record: &mut Record) {
    record.names.reverse();
    if let Some(
        Ruling::Forfeit(loser)
        | Ruling::Timeout(loser)
        | Ruling::Resignation(loser)
        | Ruling::Loss(loser),
    ) = &mut record.ruling
    {
        *loser = loser.opponent();
    }
}
