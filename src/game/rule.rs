//! What wins, and what may be played. Every other part asks here.

use std::fmt;
use std::str::FromStr;

use super::renju::{self, Foul};
use super::stones::{Run, Stones};
use super::{Cell, Colour, DIRECTIONS, GameError};

/// A way to play five-in-a-row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in line wins.
    #[default]
    Freestyle,
    /// Exactly five wins. A longer line, an *overline*, is allowed and wins nothing.
    Standard,
    /// The first player wins by exactly five, and loses by a [`Foul`]. The second wins by five or
    /// more.
    Renju,
    /// Exactly five wins, unless the opponent has a stone at both ends. The edge blocks nothing.
    Caro,
    /// As [`Rule::Caro`], but six or more wins too, blocked or not.
    CaroSix,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroSix];

    /// The name that it is written and read by.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroSix => "caro-six",
        }
    }

    /// Its number in the Gomocup protocol's `INFO rule`, and in SGF's `RU`.
    pub const fn gomocup_number(self) -> u64 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::CaroSix => 8,
        }
    }

    /// The rule with this [`Rule::gomocup_number`].
    pub fn from_gomocup_number(number: u64) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.gomocup_number() == number)
    }

    /// Whether an unbroken line of `length` stones wins for `colour`, if an end of it is free.
    pub const fn line_wins(self, colour: Colour, length: usize) -> bool {
        match (self, colour) {
            (Self::Freestyle | Self::CaroSix, _) | (Self::Renju, Colour::Black) => length >= 5,
            (Self::Standard | Self::Caro, _) | (Self::Renju, Colour::White) => length == 5,
        }
    }

    /// The same, with a stone of the opponent's at each end.
    pub const fn blocked_line_wins(self, colour: Colour, length: usize) -> bool {
        match self {
            Self::Freestyle | Self::Standard | Self::Renju => self.line_wins(colour, length),
            Self::Caro => false,
            Self::CaroSix => length >= 6,
        }
    }

    /// Whether stones beyond a five's ends can keep it from winning.
    pub const fn has_blockable_ends(self) -> bool {
        matches!(self, Self::Caro | Self::CaroSix)
    }

    /// The line that wins, or would win, with a stone of `colour` on `cell`, from end to end.
    pub fn winning_line(
        self,
        stones: &impl Stones,
        cell: Cell,
        colour: Colour,
    ) -> Option<Vec<Cell>> {
        let wins = |run: &Run| {
            let blocks = |end: Option<Cell>| end.is_some_and(|end| stones.stone(end).is_some());
            if run.ends().into_iter().all(blocks) {
                self.blocked_line_wins(colour, run.length())
            } else {
                self.line_wins(colour, run.length())
            }
        };
        let runs = DIRECTIONS.map(|direction| Run::through(stones, cell, direction, colour));
        runs.into_iter().find(wins).map(|run| run.cells().collect())
    }

    /// The foul that a stone of `colour` on the empty `cell` would be.
    pub fn foul(self, stones: &impl Stones, cell: Cell, colour: Colour) -> Option<Foul> {
        debug_assert!(stones.stone(cell).is_none(), "{colour} asks about an occupied cell");
        if self.restricts(colour) { renju::foul(stones, cell) } else { None }
    }

    /// Whether `colour` may play on the empty `cell` with no foul.
    pub fn allows(self, stones: &impl Stones, cell: Cell, colour: Colour) -> bool {
        self.foul(stones, cell, colour).is_none()
    }

    /// Whether `colour` can have forbidden points.
    pub const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::White))
    }

    /// Whether a side is never worse off for having one more stone, and a game is won by filling
    /// any window of five cells. If so, a cell in no live window is of no use, and a pass is the
    /// worst move.
    pub const fn is_monotone(self) -> bool {
        matches!(self, Self::Freestyle)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [`Rule::name`] in either letter case, or a [`Rule::gomocup_number`].
impl FromStr for Rule {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let text = text.trim();
        let named = Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named.or_else(|| Self::from_gomocup_number(text.parse().ok()?)).ok_or_else(|| {
            let quoted: String = text.chars().take(24).collect();
            let listed = |rule: &Self| format!("{rule} ({})", rule.gomocup_number());
            let rules = Self::ALL.iter().map(listed).collect::<Vec<_>>().join(", ");
            GameError::BadNotation(format!("{quoted:?} is not a rule: the rules are {rules}"))
        })
    }
}
