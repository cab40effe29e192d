//! Plays the moves that a reader finds. The board's rule says which are legal.

use super::error::{ErrorKind, Place, Result};
use crate::game::{Board, Cell, Convention, GameError};

/// The place of the move that comes next.
pub(super) fn next_move(board: &Board) -> Place {
    Place::Move(board.moves().len() + 1)
}

/// An error names the cell by `convention`.
pub(super) fn play_cell(board: &mut Board, cell: Cell, convention: Convention) -> Result<()> {
    let (place, name) = (next_move(board), convention.cell(cell, board.size()));
    board.play(cell).map_err(|error| {
        let kind = match error {
            GameError::OffBoard { size, .. } => ErrorKind::OffBoard(cell.to_string(), size),
            GameError::Occupied(_) => ErrorKind::Occupied(name),
            GameError::GameOver => match board.foul() {
                Some(foul) => ErrorKind::AfterAFoul(name, foul),
                None => ErrorKind::AfterTheEnd(name),
            },
            other => other.into(),
        };
        kind.at(place)
    })
}

/// Plays the move at column `x` and row `y`, which the file counts so that `a1` is `origin`.
pub(super) fn play_point(
    board: &mut Board,
    (x, y): (i64, i64),
    origin: (i64, i64),
    convention: Convention,
) -> Result<()> {
    let from = |value: i64, origin| u8::try_from(value.checked_sub(origin)?).ok();
    let cell = from(y, origin.1).zip(from(x, origin.0)).map(|(row, col)| Cell::new(row, col));
    match cell.filter(|&cell| board.size().contains(cell)) {
        Some(cell) => play_cell(board, cell, convention),
        None => Err(ErrorKind::OffBoard(format!("{x},{y}"), board.size()).at(next_move(board))),
    }
}
