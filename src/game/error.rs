use std::fmt;

use super::{Cell, Size};

/// Why the rules or the notation refused something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// A side is shorter than [`Size::MIN_SIDE`] or longer than [`Size::MAX_SIDE`].
    BadSize {
        /// The rows asked for.
        rows: i32,
        /// The columns asked for.
        cols: i32,
    },
    /// The cell is not on the board.
    OffBoard {
        /// The row asked for.
        row: i32,
        /// The column asked for.
        col: i32,
        /// The board's size.
        size: Size,
    },
    /// The cell already holds a stone.
    Occupied(Cell),
    /// The game has ended.
    GameOver,
    /// There is no move to take back.
    NothingToUndo,
    /// A set-up position has five in line for both colours.
    TwoWinners,
    /// Text that is not a size, a cell or a move list. The message says why.
    BadNotation(String),
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize { rows, cols } => write!(
                f,
                "a {rows}x{cols} board is not allowed: each side must be from {} to {}",
                Size::MIN_SIDE,
                Size::MAX_SIDE
            ),
            Self::OffBoard { row, col, size } => {
                write!(f, "({row}, {col}) is off the {size} board")
            }
            Self::Occupied(cell) => write!(f, "{cell} ({}, {}) is occupied", cell.row, cell.col),
            Self::GameOver => f.write_str("the game is over"),
            Self::NothingToUndo => f.write_str("there is no move to take back"),
            Self::TwoWinners => f.write_str("both colours have five in line"),
            Self::BadNotation(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for GameError {}
