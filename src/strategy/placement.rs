//! How a game's board lies on a book's: turned, centred, and turned again by the replies so far.

use super::terms::Terms;
use crate::game::{Cell, Size, Symmetry};
use crate::position::Point;

#[derive(Clone)]
pub struct Placement {
    size: Size,
    symmetry: Symmetry,
    is_transposed: bool,
    /// The numbers of the book's symmetries.
    pub turns: Vec<u8>,
}

impl Placement {
    /// Each way for a board of `size`. Those that keep its centre come first, in an order that `lot`
    /// chooses.
    pub fn all(size: Size, terms: &Terms, lot: u64) -> Vec<Self> {
        let fits = |size: Size| terms.least.fits_in(size) && size.fits_in(terms.size);
        let upright = fits(size).then_some(false);
        let transposed = (size != size.transposed() && fits(size.transposed())).then_some(true);
        let each_way = |is_transposed| {
            Symmetry::all(size).map(move |symmetry| Self {
                size,
                symmetry,
                is_transposed,
                turns: Vec::new(),
            })
        };
        let all = upright.into_iter().chain(transposed).flat_map(each_way);
        let (mut first, rest): (Vec<_>, Vec<_>) =
            all.partition(|placement| placement.symmetry.apply(size.centre()) == size.centre());
        let turn = lot.checked_rem(first.len() as u64).unwrap_or(0);
        first.rotate_left(turn as usize);
        [first, rest].concat()
    }

    pub fn in_book(&self, terms: &Terms, cell: Cell) -> Option<Point> {
        let cell = self.symmetry.apply(cell);
        let centred = if self.is_transposed {
            terms.size.centred(Cell::new(cell.col, cell.row), self.size.transposed())
        } else {
            terms.size.centred(cell, self.size)
        };
        Some(self.turns.iter().fold(terms.point(centred?), |point, &turn| terms.image(turn, point)))
    }

    /// The cell that lies on `point`, unless that is off the game's board.
    pub fn in_game(&self, terms: &Terms, point: Point) -> Option<Cell> {
        self.size.cells().find(|&cell| self.in_book(terms, cell) == Some(point))
    }
}
