//! The terms of a proof: which windows count for whom.

use super::windows::Windows;
use crate::game::{Cell, DIRECTIONS, Size, Symmetry};
use crate::position::{Point, PointSet};

/// The opponent may fill any window of the board, and the prover only those of a smaller board in
/// its centre. A strategy that holds so holds on every board between the two.
///
/// Points are those of the smaller board, so that the engine's position can stand for it. The cells
/// above and to the left of it wrap around to the last rows and columns.
pub struct Terms {
    pub size: Size,
    pub least: Size,
    /// The smaller board's first cell.
    origin: Cell,
    /// The points that may be played.
    pub points: PointSet,
    /// Those where the prover's stones count towards five.
    pub inner: PointSet,
    pub windows: Windows,
}

/// Every window, line after line, so that those of one line come together.
fn windows_by_line(size: Size) -> impl Iterator<Item = [Cell; 5]> {
    DIRECTIONS.into_iter().flat_map(move |direction| {
        let starts = size.cells().filter(move |&cell| size.step(cell, direction, -1).is_none());
        starts.flat_map(move |start| {
            (0..).map_while(move |steps| {
                let at = |more| size.step(start, direction, steps + more);
                Some([at(0)?, at(1)?, at(2)?, at(3)?, at(4)?])
            })
        })
    })
}

impl Terms {
    /// # Panics
    /// If `least` does not fit in `size`.
    pub fn new(size: Size, least: Size) -> Self {
        let origin = size.centred(Cell::new(0, 0), least).expect("the smaller board fits");
        let point = |cell| point_at(cell, origin);
        let windows = windows_by_line(size).map(|window| window.into_iter().map(point).collect());
        let (points, inner) = (size.cells().map(point), least.cells().map(Point::from));
        let (points, inner) = (points.collect(), inner.collect());
        Self { size, least, origin, points, inner, windows: Windows::new(windows.collect()) }
    }

    pub fn point(&self, cell: Cell) -> Point {
        point_at(cell, self.origin)
    }

    pub fn cell(&self, point: Point) -> Cell {
        let [cell, origin] = [point.cell(), self.origin];
        Cell::new(
            (cell.row + origin.row) % Size::MAX_SIDE,
            (cell.col + origin.col) % Size::MAX_SIDE,
        )
    }

    /// Where the symmetry with this number takes `point`.
    pub fn image(&self, symmetry: u8, point: Point) -> Point {
        let symmetry = Symmetry::all(self.size).nth(symmetry.into());
        symmetry.map_or(point, |symmetry| self.point(symmetry.apply(self.cell(point))))
    }

    pub fn images(&self, symmetry: u8, points: PointSet) -> PointSet {
        points.into_iter().map(|point| self.image(symmetry, point)).collect()
    }
}

fn point_at(cell: Cell, origin: Cell) -> Point {
    let wrapped = |at: u8, from: u8| (at + Size::MAX_SIDE - from) % Size::MAX_SIDE;
    Cell::new(wrapped(cell.row, origin.row), wrapped(cell.col, origin.col)).into()
}
