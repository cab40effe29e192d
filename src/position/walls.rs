//! A smaller board in the centre, outside which one colour's stones count for nothing. A proof for
//! many boards is played so, and the search that guides it must see the same threats.

use super::lines::Lines;
use super::pattern::{LineInfo, Tables};
use super::sight::Sight;
use super::{Point, PointSet};
use crate::game::{Cell, Colour, Size};

#[derive(Clone)]
pub struct Walls {
    /// The colour that they confine.
    colour: Colour,
    /// The smaller board, which is all that the network sees.
    pub size: Size,
    pub corners: [Cell; 2],
    pub inside: PointSet,
    /// Empty inside, and wall outside.
    lines: Lines,
}

impl Walls {
    /// # Panics
    /// If `size` does not fit in `board`.
    pub fn new(colour: Colour, size: Size, board: Size) -> Self {
        let place = |cell| board.centred(cell, size).expect("the smaller board fits");
        let corners = [Cell::new(0, 0), Cell::new(size.rows() - 1, size.cols() - 1)].map(place);
        let inside = size.cells().map(place).map(Point::from).collect();
        Self { colour, size, corners, inside, lines: Lines::of_cells(size.cells().map(place)) }
    }

    /// What `colour` sees from `point`, where the whole board shows `sight`.
    pub(super) fn sight(
        &self,
        point: Point,
        direction: usize,
        sight: Sight,
        colour: Colour,
    ) -> Sight {
        match (colour == self.colour, self.inside.contains(point)) {
            (false, _) => sight,
            (true, true) => Sight(sight.0 | self.lines.view(point, direction).sight().0),
            (true, false) => Sight(u32::MAX),
        }
    }

    /// Each colour's grade for what it sees, and the pattern within the walls.
    pub(super) fn line(
        &self,
        tables: &Tables,
        point: Point,
        direction: usize,
        sight: Sight,
    ) -> LineInfo {
        let confined = tables.narrow_line(self.sight(point, direction, sight, self.colour));
        confined.with_grade_of(tables.narrow_line(sight), self.colour.opponent())
    }
}
