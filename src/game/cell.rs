/// The `(row, col)` steps of the four lines through a cell.
pub const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A place for a stone. [`Size::cell`](super::Size::cell) makes one from unchecked numbers.
///
/// It is written as a column letter and a row number from 1: `a1` is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, from 0.
    pub row: u8,
    /// The column, from 0.
    pub col: u8,
}

impl Cell {
    /// The cell at `(row, col)`.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }
}
