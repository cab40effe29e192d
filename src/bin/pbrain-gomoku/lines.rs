//! The manager's lines, and the points in them.

use std::fmt;
use std::io::{BufRead, Read};

use gomoku::game::{Cell, Size};
use gomoku::records::{Origin, decode};

/// No command needs more of a line than this.
const MAX_LINE_BYTES: u64 = 1024;
const MAX_STONES: usize = (Size::MAX_SIDE as usize).pow(2);

/// A value, or what is wrong with the text that should have given it.
pub type Parsed<T> = Result<T, String>;

/// The protocol's `X,Y`, which is column first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy {
    pub x: i32,
    pub y: i32,
}

impl Xy {
    pub fn parse(text: &str) -> Parsed<Self> {
        numbers(text, "X,Y").map(|[x, y]| Self { x, y })
    }
}

impl From<Cell> for Xy {
    fn from(cell: Cell) -> Self {
        Self { x: cell.col.into(), y: cell.row.into() }
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// `cells` as the protocol lists them on one line.
pub fn points(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| Xy::from(cell).to_string()).collect::<Vec<_>>().join(" ")
}

/// Whose stone it is. The protocol has no colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
}

impl Owner {
    pub fn other(self) -> Self {
        if self == Self::Brain { Self::Opponent } else { Self::Brain }
    }
}

/// The lines of a stream that are not blank, in lower case.
pub struct Lines<R> {
    input: R,
    /// An `END` was read in the middle of another command.
    pub has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, has_ended: false }
    }

    pub fn line(&mut self) -> Option<String> {
        loop {
            let mut bytes = Vec::new();
            if self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()? == 0 {
                return None;
            }
            if bytes.last() != Some(&b'\n') {
                self.input.skip_until(b'\n').ok()?;
            }
            let text = decode(&bytes, Origin::Anywhere);
            let line = text.trim();
            if !line.is_empty() {
                return Some(line.to_ascii_lowercase());
            }
        }
    }

    /// Reads up to `DONE` even past a bad line, so that the whole block gets one answer.
    pub fn block<T>(&mut self, parse: fn(&str) -> Parsed<T>) -> Option<Parsed<Vec<T>>> {
        let mut items = Ok(Vec::new());
        loop {
            let line = self.line()?;
            self.has_ended = line == "end";
            if self.has_ended || line == "done" {
                return Some(items);
            }
            items = items.and_then(|mut items| {
                if items.len() == MAX_STONES {
                    return Err(format!("no board holds more than {MAX_STONES} stones"));
                }
                items.push(parse(&line)?);
                Ok(items)
            });
        }
    }
}

pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn numbers<const N: usize>(text: &str, form: &str) -> Parsed<[i32; N]> {
    let parsed: Option<Vec<i32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    parsed
        .and_then(|all| all.try_into().ok())
        .ok_or_else(|| format!("expected {form}, not {text:?}"))
}

pub fn stone(line: &str) -> Parsed<(Xy, Owner)> {
    match numbers(line, "X,Y,FIELD")? {
        [x, y, 1] => Ok((Xy { x, y }, Owner::Brain)),
        [x, y, 2] => Ok((Xy { x, y }, Owner::Opponent)),
        _ => Err(format!("the field in {line:?} must be 1 (own) or 2 (opponent's)")),
    }
}
