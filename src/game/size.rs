//! A board's size, and [`GameError`], which holds a size and which a size's checks return.

use std::fmt;

use super::{Cell, Swap2Stage};

/// A board's dimensions, written `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// The shortest side.
    pub const MIN_SIDE: u8 = 5;
    /// The longest side, which engine tournaments use.
    pub const MAX_SIDE: u8 = 20;
    /// The longest side in the course's rules.
    pub const MAX_COURSE_SIDE: u8 = 19;
    /// The board that fits in every other.
    pub const SMALLEST: Self = Self { rows: Self::MIN_SIDE, cols: Self::MIN_SIDE };

    /// A board of `rows` by `cols`.
    ///
    /// # Errors
    /// [`GameError::BadSize`] unless both sides are from 5 to 20.
    pub fn new(rows: i32, cols: i32) -> Result<Self, GameError> {
        let sides = i32::from(Self::MIN_SIDE)..=i32::from(Self::MAX_SIDE);
        if sides.contains(&rows) && sides.contains(&cols) {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            Err(GameError::BadSize { rows, cols })
        }
    }

    /// The 225 sizes that the course allows.
    pub fn course_sizes() -> impl Iterator<Item = Self> {
        let sides = || Self::MIN_SIDE..=Self::MAX_COURSE_SIDE;
        sides().flat_map(move |rows| sides().map(move |cols| Self { rows, cols }))
    }

    /// The number of rows.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u8 {
        self.cols
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether the course allows this size.
    pub const fn is_course_size(self) -> bool {
        self.rows <= Self::MAX_COURSE_SIDE && self.cols <= Self::MAX_COURSE_SIDE
    }

    /// Whether neither side is longer than that of `other`.
    pub const fn fits_in(self, other: Self) -> bool {
        self.rows <= other.rows && self.cols <= other.cols
    }

    /// The size with its rows and columns exchanged.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell at `(row, col)`.
    ///
    /// # Errors
    /// [`GameError::OffBoard`] if the board has no such cell.
    pub fn cell(self, row: i32, col: i32) -> Result<Cell, GameError> {
        if (0..self.rows.into()).contains(&row) && (0..self.cols.into()).contains(&col) {
            Ok(Cell::new(row as u8, col as u8))
        } else {
            Err(GameError::OffBoard { row, col, size: self })
        }
    }

    /// The cell `steps` times `direction` away from `from`, if it is on the board.
    pub fn step(self, from: Cell, direction: (i32, i32), steps: i32) -> Option<Cell> {
        let row = i32::from(from.row) + direction.0 * steps;
        let col = i32::from(from.col) + direction.1 * steps;
        self.cell(row, col).ok()
    }

    /// The middle cell, or the later of two middles.
    pub const fn centre(self) -> Cell {
        Cell::new(self.rows / 2, self.cols / 2)
    }

    /// Where a cell of a board of size `other` falls, when the two boards share their centre.
    pub fn centred(self, cell: Cell, other: Self) -> Option<Cell> {
        let (own, theirs) = (self.centre(), other.centre());
        let moved = |at: u8, from: u8, to: u8| i32::from(at) - i32::from(from) + i32::from(to);
        self.cell(moved(cell.row, theirs.row, own.row), moved(cell.col, theirs.col, own.col)).ok()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// Every *window*: five cells in line.
    pub fn windows(self) -> impl Iterator<Item = [Cell; 5]> {
        self.cells().flat_map(move |first| {
            super::DIRECTIONS.into_iter().filter_map(move |direction| {
                let at = |steps| self.step(first, direction, steps);
                Some([first, at(1)?, at(2)?, at(3)?, at(4)?])
            })
        })
    }

    /// The place of `cell` in [`Size::cells`].
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }
}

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
    /// The rule forbids this cell to the side to move. It is for callers that refuse such a move:
    /// [`Board::play`](super::Board::play) accepts it, and it loses.
    Forbidden(Cell),
    /// The game has ended.
    GameOver,
    /// There is no move to take back.
    NothingToUndo,
    /// A set-up position has five in line for both colours.
    TwoWinners,
    /// Text that is not a size, a cell, a move list or a rule. The message says why.
    BadNotation(String),
    /// Swap2 has no decision to make in this position.
    NoSwap2Stage,
    /// The decision is not one of those open at this stage of Swap2.
    WrongSwap2Decision(Swap2Stage),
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
            Self::Forbidden(cell) => write!(f, "{cell} ({}, {}) is forbidden", cell.row, cell.col),
            Self::GameOver => f.write_str("the game is over"),
            Self::NothingToUndo => f.write_str("there is no move to take back"),
            Self::TwoWinners => f.write_str("both colours have five in line"),
            Self::BadNotation(message) => f.write_str(message),
            Self::NoSwap2Stage => f.write_str("Swap2 decides only after 0, 3 or 5 moves"),
            Self::WrongSwap2Decision(stage) => f.write_str(match stage {
                Swap2Stage::Opening => "Swap2 opens with three stones",
                Swap2Stage::AfterThree => {
                    "after three stones, Swap2 takes a colour or places two more"
                }
                Swap2Stage::AfterFive => "after five stones, Swap2 takes a colour",
            }),
        }
    }
}

impl std::error::Error for GameError {}
