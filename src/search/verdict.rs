use std::fmt;

use super::score::is_certain;

/// What a search established for the side to move. Anything but `Unknown` is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The mover can force five in line.
    Win,
    /// The opponent can, whatever the mover plays.
    Loss,
    /// Neither side can.
    Draw,
    /// The search did not settle it.
    Unknown,
}

impl Verdict {
    pub(super) fn of_score(score: i32) -> Self {
        match score {
            _ if !is_certain(score) => Self::Unknown,
            0.. => Self::Win,
            _ => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        })
    }
}
