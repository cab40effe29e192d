//! Piskvork's `.psq` and the older `.rec`, which both give a move a line as `x,y,ms`.

use std::iter::Peekable;
use std::time::Duration;

use super::collection::Collection;
use super::error::{ErrorKind, Place, RecordError, Result, excerpt};
use super::moves::play_point;
use super::reading::Reading;
use super::record::{Record, Ruling};
use super::sgf::is_sgf;
use super::text::{filled_lines, one_line};
use super::warning::Warning;
use crate::game::{Board, Cell, Colour, Convention, Outcome, Rule, Size};

const SIGNATURE: &str = "Piskvorky";

/// A line and its number.
type Line<'a> = (usize, &'a str);

/// The side of every board in a rec file.
const REC_SIDE: i32 = 20;

pub(super) fn to_psq(record: &Record) -> String {
    let size = record.board.size();
    let header = format!("{SIGNATURE} {}x{}, 11:11, 0", size.cols(), size.rows());
    format!("{header}\n{}{}-1\n{}", move_lines(record, 1), name_lines(record), league_line(record))
}

/// Gomocup's last line, such as `1,Renju`, unless the moves tell all that it would.
fn league_line(record: &Record) -> String {
    let rule = record.board.rule();
    if rule == Rule::Freestyle && record.ruling.is_none() {
        return String::new();
    }
    let result = match record.outcome() {
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(Colour::Black)) => 1,
        Some(Outcome::Win(Colour::White)) => 2,
        None => -1,
    };
    let (initial, rest) = rule.name().split_at(1);
    format!("{result},{}{rest}\n", initial.to_uppercase())
}

/// The result and the league, if `line` is such a line.
fn parse_league(line: &str) -> Option<(Option<Ruling>, &str)> {
    let (result, league) = line.split_once(',')?;
    let ruling = match result.trim().parse::<i8>().ok()? {
        0 => Some(Ruling::Draw),
        1 => Some(Ruling::Loss(Colour::White)),
        2 => Some(Ruling::Loss(Colour::Black)),
        _ => None,
    };
    let is_league = league.trim_start().starts_with(char::is_alphabetic) && !league.contains(',');
    is_league.then_some((ruling, league))
}

pub(super) fn to_rec(record: &Record) -> Result<String> {
    if record.board.size() != Size::new(REC_SIDE, REC_SIDE)? || record.board.moves().is_empty() {
        return Err(ErrorKind::NotForRec.into());
    }
    // The names come first, where brackets could make the file look like SGF.
    let names = name_lines(record);
    let names = if is_sgf(&names) { names.replace(['(', '['], "_") } else { names };
    Ok(names + &move_lines(record, 0))
}

/// `first` is the number of the first row and column.
fn move_lines(record: &Record, first: u8) -> String {
    let line = |(index, cell): (usize, &Cell)| {
        let millis = record.time(index).unwrap_or_default().as_millis();
        format!("{},{},{millis}\n", cell.col + first, cell.row + first)
    };
    record.board.moves().iter().enumerate().map(line).collect()
}

/// A name that could be taken for another part of a file gets its colour in front.
fn name_lines(record: &Record) -> String {
    let line = |colour: Colour| {
        let name = one_line(&record.names[colour.index()]);
        if name.is_empty() {
            format!("{colour}\n")
        } else if resembles_move(&name)
            || header_size(&name).is_some()
            || parse_league(&name).is_some()
        {
            format!("{colour} {}\n", name.replace([',', ';'], " "))
        } else {
            name + "\n"
        }
    };
    Colour::BOTH.map(line).concat()
}

pub(super) fn is_psq(text: &str) -> bool {
    filled_lines(text).next().is_some_and(|(_, line)| header_size(line).is_some())
}

pub(super) fn is_rec(text: &str) -> bool {
    let start: Vec<_> = filled_lines(text).map(|(_, line)| line).take(3).collect();
    let is_name = |line: &str| !resembles_move(line) || line.parse::<u64>().is_ok();
    matches!(start[..], [white, black, first]
        if is_name(white) && is_name(black) && parse_move(first).is_some_and(|m| m.millis.is_some()))
}

/// Reads one game, or several that follow each other.
pub(super) fn read_psq(text: &str, reading: Reading) -> Result<Collection> {
    let mut collection = Collection::new();
    let mut lines = filled_lines(text).peekable();
    while let Some((number, header)) = lines.next() {
        let size = parse_header(header).map_err(|error| error.at(Place::Line(number)))?;
        // The rule comes last, and the moves need it.
        let rest = lines.clone().take_while(|(_, line)| header_size(line).is_none());
        let (ruling, league) = rest.filter_map(|(_, line)| parse_league(line)).last().unzip();
        let board = Board::under(collection.choose_rule(league, reading.rule), size);
        let mut record = read_moves(&mut lines, board, 1, reading.convention)?;
        let trailer = read_trailer(&mut lines, &record)?;
        // Even a forfeited or abandoned game has closing lines.
        if trailer.is_empty() && record.board.outcome().is_none() {
            let last = lines.peek().map_or_else(|| text.lines().count(), |&(next, _)| next - 1);
            return Err(ErrorKind::NoClosingLine(record.board.moves().len()).at(Place::Line(last)));
        }
        if let [white, black, ..] = trailer[..]
            && (trailer.len() > 2 || [white, black].iter().all(|line| !starts_with_number(line)))
        {
            record.names = [white, black].map(one_line);
        }
        // The header's last field is the player who moved first, from 0.
        if header.split(',').nth(2).is_some_and(|starter| starter.trim() == "1") {
            record.names.reverse();
        }
        note_ruling(&mut record, ruling.flatten());
        collection.add(record)?;
    }
    Ok(collection)
}

/// The judge leaves a forbidden move out of the record, and gives no cause for the loss.
fn note_ruling(record: &mut Record, ruling: Option<Ruling>) {
    record.ruling = Some(Ruling::Forfeit(Colour::White));
    if ruling != Some(Ruling::Loss(Colour::White)) || record.omitted_fouls().is_empty() {
        record.ruling = ruling;
    }
}

pub(super) fn read_rec(text: &str, reading: Reading) -> Result<Collection> {
    let mut lines = filled_lines(text).peekable();
    let names = [(); 2].map(|()| lines.next().map(|(_, name)| one_line(name)).unwrap_or_default());
    let size = reading.size.unwrap_or(Size::new(REC_SIDE, REC_SIDE)?);
    let board = Board::under(reading.rule.unwrap_or_default(), size);
    let record = Record { names, ..read_moves(&mut lines, board, 0, reading.convention)? };
    read_trailer(&mut lines, &record)?;
    if let Some(line) = lines.next() {
        return Err(not_a_move(line, &record));
    }
    let mut collection = Collection::new();
    if record.board.outcome().is_none() {
        collection.warn(|| Warning::Unfinished(record.board.moves().len()));
    }
    collection.add(record)?;
    Ok(collection)
}

/// What stands for the size, if `line` is a header.
fn header_size(line: &str) -> Option<&str> {
    let (signature, rest) = line.split_at_checked(SIGNATURE.len())?;
    let size = rest.split(',').next()?.trim();
    // A player may be named after the program.
    let is_header = size.is_empty() || (starts_with_number(size) && rest.contains([',', 'x', 'X']));
    (signature.eq_ignore_ascii_case(SIGNATURE) && is_header).then_some(size)
}

fn parse_header(line: &str) -> Result<Size> {
    let sides = header_size(line).and_then(|size| size.split_once(['x', 'X']));
    match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
        Some((Ok(width), Ok(height))) => Ok(Size::new(height, width)?),
        _ => Err(ErrorKind::NotAPsqHeader(excerpt(line)).into()),
    }
}

struct MoveLine {
    point: (i64, i64),
    millis: Option<i64>,
}

fn parse_move(line: &str) -> Option<MoveLine> {
    let mut fields = line.split(',').map(|field| field.trim().parse::<i64>());
    let point = (fields.next()?.ok()?, fields.next()?.ok()?);
    let millis = fields.next().transpose().ok()?;
    fields.next().is_none().then_some(MoveLine { point, millis })
}

/// Reads as far as the moves go. `first` is the number of the first row and column.
fn read_moves<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    board: Board,
    first: i64,
    convention: Convention,
) -> Result<Record> {
    let mut record = Record::new(board);
    let mut is_timed = false;
    while let Some(&(number, line)) = lines.peek() {
        // Some programs write no times. Among timed moves, one without is cut off.
        let Some(next) = parse_move(line).filter(|next| next.millis.is_some() || !is_timed) else {
            break;
        };
        is_timed = next.millis.is_some();
        play_point(&mut record.board, next.point, (first, first), convention)
            .map_err(|error| error.at(Place::Line(number)))?;
        let millis = next.millis.and_then(|millis| u64::try_from(millis).ok());
        record.times.push(millis.map(Duration::from_millis));
        lines.next();
    }
    Ok(record)
}

/// Takes the lines after the moves, making sure that no move is among them. Gives the first three.
fn read_trailer<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    record: &Record,
) -> Result<Vec<&'a str>> {
    let mut rest = std::iter::from_fn(|| lines.next_if(|(_, line)| header_size(line).is_none()));
    let Some(first) = rest.next() else { return Ok(Vec::new()) };
    let mut trailer = vec![first.1];
    let mut is_damaged = resembles_move(first.1);
    for (_, line) in rest {
        is_damaged |=
            parse_move(line).is_some_and(|next| next.millis.is_some() || record.time(0).is_none());
        if trailer.len() < 3 {
            trailer.push(line);
        }
    }
    // With nothing after it, a number that could be a column is what is left of a move.
    is_damaged |= trailer.len() == 1
        && record.board.outcome().is_none()
        && first.1.parse::<u8>().is_ok_and(|x| x > 0);
    if is_damaged { Err(not_a_move(first, record)) } else { Ok(trailer) }
}

fn not_a_move((number, line): Line<'_>, record: &Record) -> RecordError {
    ErrorKind::DamagedMove(record.board.moves().len() + 1, excerpt(line)).at(Place::Line(number))
}

/// Whether `line` is more like a move, whole or not, than like a name or a closing number.
fn resembles_move(line: &str) -> bool {
    let numbers = line.split([',', ';', '\t']).filter(|field| field.trim().parse::<i64>().is_ok());
    let is_all_figures =
        line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    numbers.count() >= 2 || (is_all_figures && line.parse::<i64>().is_err())
}

fn starts_with_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}
