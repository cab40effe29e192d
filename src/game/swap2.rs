//! The Swap2 opening, which goes with any rule.
//!
//! The first seat places three stones. The second takes a colour, or places two more and lets the
//! first take one. The stones are ordinary moves, so their colours alternate from white.

use super::{Board, Cell, Colour, GameError};

/// Which decision of Swap2 is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2Stage {
    /// The board is empty, and the first seat places three stones.
    Opening,
    /// There are three, and the second seat takes a colour or places two more.
    AfterThree,
    /// There are five, and the first seat takes a colour.
    AfterFive,
}

impl Swap2Stage {
    /// The stage that `board` stands at, if no colour has been taken yet.
    ///
    /// # Errors
    /// [`GameError::NoSwap2Stage`] unless it is a position after 0, 3 or 5 moves.
    pub fn of(board: &Board) -> Result<Self, GameError> {
        let count = |colour| board.stones().filter(|&(_, own)| own == colour).count();
        match (Colour::BOTH.map(count), board.to_move()) {
            ([0, 0], Colour::White) => Ok(Self::Opening),
            ([2, 1], Colour::Black) => Ok(Self::AfterThree),
            ([3, 2], Colour::Black) => Ok(Self::AfterFive),
            _ => Err(GameError::NoSwap2Stage),
        }
    }

    /// The seat that decides: 0 for the first, and 1 for the second.
    pub const fn seat(self) -> usize {
        matches!(self, Self::AfterThree) as usize
    }

    /// Whether `decision` is of a kind that can be made here.
    pub const fn admits(self, decision: Swap2Decision) -> bool {
        match decision {
            Swap2Decision::Open(_) => matches!(self, Self::Opening),
            Swap2Decision::PlaceTwo(_) => matches!(self, Self::AfterThree),
            Swap2Decision::TakeFirst | Swap2Decision::TakeSecond(_) => {
                !matches!(self, Self::Opening)
            }
        }
    }
}

/// What a seat does at its stage of Swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2Decision {
    /// Places the first three stones.
    Open([Cell; 3]),
    /// Takes the first player's colour, so that the opponent moves next. Gomocup calls it `SWAP`.
    TakeFirst,
    /// Takes the second player's colour, and plays this move.
    TakeSecond(Cell),
    /// Places the fourth and fifth stones, and leaves the choice to the opponent.
    PlaceTwo([Cell; 2]),
}

impl Swap2Decision {
    /// The decision that places `cells`, if there are three or fewer.
    pub fn from_cells(cells: &[Cell]) -> Option<Self> {
        match *cells {
            [] => Some(Self::TakeFirst),
            [fourth] => Some(Self::TakeSecond(fourth)),
            [fourth, fifth] => Some(Self::PlaceTwo([fourth, fifth])),
            [first, second, third] => Some(Self::Open([first, second, third])),
            _ => None,
        }
    }

    /// The stones that it places, in the order of play.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Open(cells) => cells,
            Self::TakeFirst => &[],
            Self::TakeSecond(cell) => std::slice::from_ref(cell),
            Self::PlaceTwo(cells) => cells,
        }
    }

    /// The colour that it takes for its seat. That ends the opening.
    pub const fn colour(self) -> Option<Colour> {
        match self {
            Self::TakeFirst => Some(Colour::White),
            Self::TakeSecond(_) => Some(Colour::Black),
            Self::Open(_) | Self::PlaceTwo(_) => None,
        }
    }

    /// Plays its stones on `board`. A refused decision changes nothing.
    ///
    /// # Errors
    /// The board is at no stage, or at one that does not admit this, or a cell is not free.
    pub fn apply(self, board: &mut Board) -> Result<(), GameError> {
        let stage = Swap2Stage::of(board)?;
        if !stage.admits(self) {
            return Err(GameError::WrongSwap2Decision(stage));
        }
        let mut after = board.clone();
        self.cells().iter().try_for_each(|&cell| after.play(cell))?;
        *board = after;
        Ok(())
    }
}
