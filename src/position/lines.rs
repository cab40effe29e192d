//! Every row, column and diagonal as a word, two bits a cell, with walls beyond both ends.

use super::point::{Point, STRIDE};
use super::sight::{Sight, WALL, WIDE_REACH, steps_at};
use crate::game::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([[u64; 64]; 4]);

/// One line, seen from one of its points.
#[derive(Clone, Copy)]
pub struct LineView {
    word: u64,
    line: usize,
    offset: u32,
}

/// Which line in `direction` holds `point`, and how far along it.
#[inline]
fn locate(point: Point, direction: usize) -> (usize, u32) {
    let (row, col) = (usize::from(point.cell().row), usize::from(point.cell().col));
    let (line, offset) = match direction {
        0 => (row, col),
        1 => (col, row),
        2 => (col + STRIDE - row, row),
        _ => (col + row, row),
    };
    (line % 64, offset as u32)
}

impl Lines {
    /// These empty cells, and wall all around.
    pub fn of_cells(cells: impl Iterator<Item = Cell>) -> Self {
        let mut lines = Self([[u64::MAX; 64]; 4]);
        cells.for_each(|cell| lines.toggle(cell.into(), WALL));
        lines
    }

    /// Turns an empty point into `code`, or back.
    #[inline]
    pub fn toggle(&mut self, point: Point, code: u8) {
        for (direction, words) in self.0.iter_mut().enumerate() {
            let (line, offset) = locate(point, direction);
            words[line] ^= u64::from(code) << (2 * (offset + WIDE_REACH));
        }
    }

    #[inline]
    pub fn view(&self, point: Point, direction: usize) -> LineView {
        let (line, offset) = locate(point, direction);
        LineView { word: self.0[direction][line], line, offset }
    }
}

impl LineView {
    /// What the point itself sees.
    #[inline]
    pub fn sight(self) -> Sight {
        Sight((self.word >> (2 * self.offset)) as u32)
    }

    /// The same line, which runs in `direction`, with `code` on the empty `point` if that is on it.
    #[inline]
    pub fn with(self, point: Point, direction: usize, code: u8) -> Self {
        let (line, offset) = locate(point, direction);
        let code = if line == self.line { u64::from(code) } else { 0 };
        Self { word: self.word | code << (2 * (offset + WIDE_REACH)), ..self }
    }

    /// Each other empty point within `reach`: the steps to it, and what it sees.
    #[inline]
    pub fn empty_neighbours(self, reach: u32) -> impl Iterator<Item = (i32, Sight)> {
        // Twice the reach on each side. Near the low end, the missing cells are never looked at.
        let wide = self.word.rotate_right((2 * self.offset).wrapping_sub(2 * WIDE_REACH));
        let empties = Sight((wide >> (2 * WIDE_REACH)) as u32).empty_shifts(reach);
        empties.map(move |shift| (steps_at(shift), Sight((wide >> shift) as u32)))
    }
}
