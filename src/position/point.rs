use crate::game::{Cell, Size};

/// Points in a row, on a board of any size.
pub const STRIDE: usize = Size::MAX_SIDE as usize;
/// Points on the largest board.
pub const POINTS: usize = STRIDE * STRIDE;
/// The length of an array that [`Point::index`] indexes with no bounds check.
pub const SLOTS: usize = POINTS.next_power_of_two();

/// What each of [`DIRECTIONS`](crate::game::DIRECTIONS) adds to a point.
const STEPS: [i32; 4] = [1, STRIDE as i32, STRIDE as i32 + 1, STRIDE as i32 - 1];

const CELLS: [Cell; SLOTS] = {
    let mut cells = [Cell::new(0, 0); SLOTS];
    let mut index = 0;
    while index < POINTS {
        cells[index] = Cell::new((index / STRIDE) as u8, (index % STRIDE) as u8);
        index += 1;
    }
    cells
};

/// A cell as one number, for fast indexing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The point whose [`Point::index`] is `index`.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// A number below [`SLOTS`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % SLOTS
    }

    /// The same place, as row and column.
    #[inline]
    pub const fn cell(self) -> Cell {
        CELLS[self.index()]
    }

    /// The point `steps` along `direction`, which the caller knows to be on the board.
    #[must_use]
    #[inline]
    pub const fn step(self, direction: usize, steps: i32) -> Self {
        Self((self.0 as i32 + STEPS[direction] * steps) as u16)
    }
}

impl From<Cell> for Point {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::from_index(usize::from(cell.row) * STRIDE + usize::from(cell.col))
    }
}
