//! The position along one path through an SGF tree.

use super::letters::{colour, letter};
use crate::game::{Board, Cell, Colour, Convention, Rule, Size};
use crate::records::error::{ErrorKind, Place, RecordError, Result, excerpt};
use crate::records::moves::play_cell;

#[derive(Clone)]
pub enum Branch {
    /// Before the first move.
    Setup { rule: Rule, size: Size, stones: Vec<Option<Colour>>, to_move: Option<Colour> },
    /// `is_swapped` if `W` opened on an empty board, and so is our white.
    Playing { board: Board, is_swapped: bool },
}

impl Branch {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::Setup { rule, size, stones: vec![None; size.area()], to_move: None }
    }

    /// Whether the property `name` adds or removes stones once the moves have begun.
    pub fn is_edited_by(&self, name: &str) -> bool {
        matches!(self, Self::Playing { .. }) && matches!(name, "AB" | "AW" | "AE")
    }

    pub fn moves(&self) -> usize {
        match self {
            Self::Setup { .. } => 0,
            Self::Playing { board, .. } => board.moves().len(),
        }
    }

    /// Follows one value of a property, if it bears on the position. An error names a cell by
    /// `convention`.
    pub fn apply(&mut self, name: &str, raw: &str, convention: Convention) -> Result<()> {
        if let Some(mover) = colour(name) {
            return self.play(mover, raw, convention);
        }
        match (self, name) {
            (Self::Setup { size, stones, .. }, "AB" | "AW" | "AE") if !raw.trim().is_empty() => {
                let (first, last) =
                    rectangle(raw, *size).map_err(|error| error.at(Place::Setup))?;
                for row in first.row..=last.row {
                    let [from, to] = [first, last].map(|end| size.index(Cell::new(row, end.col)));
                    stones[from..=to].fill(colour(&name[1..]));
                }
            }
            (Self::Setup { to_move, .. }, "PL") => *to_move = colour(raw),
            (branch, _) if branch.is_edited_by(name) => {
                return Err(ErrorKind::LateSetup(branch.moves()).into());
            }
            _ => {}
        }
        Ok(())
    }

    /// The position, and whether the file's colours are swapped.
    pub fn position(&self) -> Result<(Board, bool)> {
        match self {
            Self::Playing { board, is_swapped } => Ok((board.clone(), *is_swapped)),
            Self::Setup { rule, size, stones, to_move } => {
                let placed = size.cells().zip(stones).filter_map(|(cell, &own)| Some((cell, own?)));
                let placed: Vec<_> = placed.collect();
                if placed.is_empty() {
                    return Ok((Board::under(*rule, *size), *to_move == Some(Colour::Black)));
                }
                let whites = placed.iter().filter(|(_, own)| *own == Colour::White).count();
                let behind = if 2 * whites > placed.len() { Colour::Black } else { Colour::White };
                let board =
                    Board::from_stones_under(*rule, *size, &placed, to_move.unwrap_or(behind));
                Ok((board.map_err(|error| RecordError::from(error).at(Place::Setup))?, false))
            }
        }
    }

    fn play(&mut self, mover: Colour, raw: &str, convention: Convention) -> Result<()> {
        let (board, is_swapped) = match self {
            Self::Playing { board, is_swapped } => (board, *is_swapped),
            Self::Setup { to_move, .. } => {
                *to_move = Some(mover);
                let (board, is_swapped) = self.position()?;
                *self = Self::Playing { board, is_swapped };
                return self.play(mover, raw, convention);
            }
        };
        let number = board.moves().len() + 1;
        if raw.trim().is_empty() {
            return Err(ErrorKind::Pass(number).into());
        }
        let cell = point(raw).map_err(|error| error.at(Place::Move(number)))?;
        if (mover == board.to_move()) == is_swapped {
            let name = convention.cell(cell, board.size());
            return Err(ErrorKind::OutOfTurn(name, letter(mover)).at(Place::Move(number)));
        }
        play_cell(board, cell, convention)
    }
}

/// A column letter and a row letter.
fn point(raw: &str) -> Result<Cell> {
    match *raw.trim().as_bytes() {
        [col, row] if col.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Ok(Cell::new(row.to_ascii_lowercase() - b'a', col.to_ascii_lowercase() - b'a'))
        }
        _ => Err(ErrorKind::NotAPoint(excerpt(raw)).into()),
    }
}

/// The top left and bottom right corners of `aa:cc`, or of one point.
fn rectangle(raw: &str, size: Size) -> Result<(Cell, Cell)> {
    let (one, other) = raw.split_once(':').unwrap_or((raw, raw));
    let (one, other) = (point(one)?, point(other)?);
    let last = Cell::new(one.row.max(other.row), one.col.max(other.col));
    if !size.contains(last) {
        return Err(ErrorKind::OffBoard(last.to_string(), size).into());
    }
    Ok((Cell::new(one.row.min(other.row), one.col.min(other.col)), last))
}
