//! Every row, column and diagonal as a word, two bits a cell, with walls beyond both ends.

use super::point::{Point, STRIDE};
use crate::game::{Colour, Size};

/// How far along a line a stone matters.
pub const REACH: u32 = 4;
pub const EMPTY: u8 = 0;
pub const WALL: u8 = 3;

pub const fn stone_code(colour: Colour) -> u8 {
    colour as u8 + 1
}

/// The four cells on each side of a point along one line, two bits each, from the far low end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineKey(pub(super) u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([[u64; 64]; 4]);

/// One line, seen from one of its points.
#[derive(Clone, Copy)]
pub struct LineView {
    word: u64,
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
    pub fn new(size: Size) -> Self {
        let mut lines = Self([[u64::MAX; 64]; 4]);
        size.cells().for_each(|cell| lines.toggle(cell.into(), WALL));
        lines
    }

    /// Turns an empty point into `code`, or back.
    #[inline]
    pub fn toggle(&mut self, point: Point, code: u8) {
        for (direction, words) in self.0.iter_mut().enumerate() {
            let (line, offset) = locate(point, direction);
            words[line] ^= u64::from(code) << (2 * (offset + REACH));
        }
    }

    #[inline]
    pub fn view(&self, point: Point, direction: usize) -> LineView {
        let (line, offset) = locate(point, direction);
        LineView { word: self.0[direction][line], offset }
    }
}

impl LineView {
    /// The key of the point itself.
    #[inline]
    pub fn key(self) -> LineKey {
        key_in(self.word >> (2 * self.offset))
    }

    /// Each empty point within reach: the steps to it, and its key.
    #[inline]
    pub fn empty_neighbours(self) -> impl Iterator<Item = (i32, LineKey)> {
        // Twice the reach on each side. Near the low end, the missing cells are never looked at.
        let wide = self.word.rotate_right((2 * self.offset).wrapping_sub(2 * REACH));
        let nine = (wide >> (2 * REACH)) as u32;
        let mut empties = !(nine | nine >> 1) & 0x1_5555;
        std::iter::from_fn(move || {
            (empties != 0).then(|| {
                let bit = empties.trailing_zeros();
                empties &= empties - 1;
                ((bit / 2) as i32 - REACH as i32, key_in(wide >> bit))
            })
        })
    }
}

/// The key of the middle one of the lowest nine cells.
#[inline]
fn key_in(cells: u64) -> LineKey {
    LineKey((cells & 0xff | cells >> 2 & 0xff00) as u16)
}
