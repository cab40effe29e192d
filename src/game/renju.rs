//! The first player's fouls, by sections 3 and 9 of the Renju International Federation's rules.

use std::fmt;

use super::stones::{Run, Stones};
use super::{Cell, Colour, DIRECTIONS, Size};

/// The colour that the fouls bind. The rule book calls it black.
const FIRST: Colour = Colour::White;

/// A move that loses the game for renju's first player, unless it also makes exactly five.
///
/// A move that is several of these is named by the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in line.
    Overline,
    /// Two fours at once, on two lines or on one.
    DoubleFour,
    /// Two threes at once, each of which an allowed move would make a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// A board with one more of the first player's stones, played "in the mind".
struct Imagined<'a> {
    board: &'a dyn Stones,
    cell: Cell,
}

impl Stones for Imagined<'_> {
    fn size(&self) -> Size {
        self.board.size()
    }

    fn stone(&self, cell: Cell) -> Option<Colour> {
        if cell == self.cell { Some(FIRST) } else { self.board.stone(cell) }
    }
}

/// The foul that the first player's stone on the empty `cell` would be.
pub fn foul(board: &dyn Stones, cell: Cell) -> Option<Foul> {
    if stones_in_line_with(board, cell) < 4 || makes_five(board, cell) {
        return None;
    }
    let after = Imagined { board, cell };
    if DIRECTIONS.into_iter().any(|direction| after.run(direction).length() > 5) {
        return Some(Foul::Overline);
    }
    if DIRECTIONS.into_iter().map(|direction| after.fours(direction)).sum::<usize>() > 1 {
        return Some(Foul::DoubleFour);
    }
    // With one line that looks like a three, it does not matter whether that is a true one.
    let lines = DIRECTIONS.map(|direction| after.straight_four_makers(direction));
    let is_allowed = |&next: &Cell| !makes_five(&after, next) && foul(&after, next).is_none();
    let is_double = lines.iter().filter(|makers| !makers.is_empty()).count() > 1
        && lines.iter().filter(|makers| makers.iter().any(is_allowed)).count() > 1;
    is_double.then_some(Foul::DoubleThree)
}

/// The first player's stones within four steps along a line. Every foul needs four or more.
fn stones_in_line_with(board: &dyn Stones, cell: Cell) -> usize {
    let size = board.size();
    let line = |direction| (-4..=4).filter_map(move |steps| size.step(cell, direction, steps));
    DIRECTIONS.into_iter().flat_map(line).filter(|&near| board.stone(near) == Some(FIRST)).count()
}

fn makes_five(board: &dyn Stones, cell: Cell) -> bool {
    DIRECTIONS
        .into_iter()
        .any(|direction| Run::through(board, cell, direction, FIRST).length() == 5)
}

impl Imagined<'_> {
    fn run(&self, direction: (i32, i32)) -> Run {
        Run::through(self, self.cell, direction, FIRST)
    }

    /// The cells where one more stone would join this one's run.
    fn free_ends(&self, direction: (i32, i32)) -> impl Iterator<Item = Cell> {
        self.run(direction).ends().into_iter().flatten().filter(|&end| self.stone(end).is_none())
    }

    /// The number of ways to add a stone and have exactly five through this one.
    fn ways_to_five(&self, direction: (i32, i32)) -> usize {
        let length = |end| Run::through(self, end, direction, FIRST).length();
        self.free_ends(direction).filter(|&end| length(end) == 5).count()
    }

    /// Whether this stone is one of an unbroken four that can become five in two ways.
    fn is_in_straight_four(&self, direction: (i32, i32)) -> bool {
        self.run(direction).length() == 4 && self.ways_to_five(direction) == 2
    }

    /// A straight four is one four. Any other two ways to five are two, as in `O.OOO.O`.
    fn fours(&self, direction: (i32, i32)) -> usize {
        if self.is_in_straight_four(direction) { 1 } else { self.ways_to_five(direction) }
    }

    /// The cells where one more stone would put this one in a straight four.
    fn straight_four_makers(&self, direction: (i32, i32)) -> Vec<Cell> {
        let straightens =
            |&cell: &Cell| Imagined { board: self, cell }.is_in_straight_four(direction);
        self.free_ends(direction).filter(straightens).collect()
    }
}
