use super::{Cell, Size};

/// A reflection or rotation that maps a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// The eight symmetries of a square or the four of a rectangle, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.rows() == size.cols() { 8 } else { 4 };
        (0..count).map(move |bits: u8| Self {
            size,
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where `cell`, which must be on the board, goes.
    pub fn apply(self, cell: Cell) -> Cell {
        let row = if self.flip_rows { self.size.rows() - 1 - cell.row } else { cell.row };
        let col = if self.flip_cols { self.size.cols() - 1 - cell.col } else { cell.col };
        if self.transpose { Cell::new(col, row) } else { Cell::new(row, col) }
    }
}
