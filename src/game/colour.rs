use std::fmt;

/// A player. White moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// The first player.
    White,
    /// The second player.
    Black,
}

impl Colour {
    /// Both colours, white first.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other colour.
    #[must_use]
    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// Its stones in a diagram.
    pub const fn symbol(self) -> char {
        match self {
            Self::White => 'O',
            Self::Black => 'X',
        }
    }

    /// 0 for white and 1 for black, to index arrays.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}
