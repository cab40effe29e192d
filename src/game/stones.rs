//! What a rule looks at: stones, and the unbroken lines that they form.

use super::{Cell, Colour, Size};

/// The stones on a board, which are all that a rule looks at.
pub trait Stones {
    /// The board's size.
    fn size(&self) -> Size;

    /// The stone on `cell`, which is on the board.
    fn stone(&self, cell: Cell) -> Option<Colour>;
}

/// An unbroken line of one colour's stones.
#[derive(Clone, Copy)]
pub struct Run {
    size: Size,
    cell: Cell,
    direction: (i32, i32),
    /// The steps from `cell` to the first stone, and to the last.
    first: i32,
    last: i32,
}

impl Run {
    /// The longest that a stone of `colour` on `cell` is, or would be, part of.
    pub fn through(
        stones: &(impl Stones + ?Sized),
        cell: Cell,
        direction: (i32, i32),
        colour: Colour,
    ) -> Self {
        let size = stones.size();
        let reach = |sign: i32| {
            let beyond = (1..).map_while(|steps| size.step(cell, direction, sign * steps));
            beyond.take_while(|&next| stones.stone(next) == Some(colour)).count() as i32
        };
        Self { size, cell, direction, first: -reach(-1), last: reach(1) }
    }

    pub fn length(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first..=self.last).filter_map(move |steps| self.step(steps))
    }

    /// The cell beyond each end, where that is on the board.
    pub fn ends(self) -> [Option<Cell>; 2] {
        [self.step(self.first - 1), self.step(self.last + 1)]
    }

    fn step(self, steps: i32) -> Option<Cell> {
        self.size.step(self.cell, self.direction, steps)
    }
}
