//! The formats that can be written.

use std::str::FromStr;

use super::collection::Collection;
use super::error::{ErrorKind, RecordError, Result, excerpt};
use super::record::Record;
use super::{lists, piskvork, sgf};
use crate::game::Convention;

/// A format that can be written. It parses from its [name](Format::name), in either letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A line for each game: the size, a space, the moves.
    Pos,
    /// Piskvork's, which Gomocup uses: moves, times, names and the rule.
    Psq,
    /// The Smart Game Format, which holds all of a [`Record`].
    Sgf,
    /// Old Gomocup's: the names, moves and times of one game on 20x20.
    Rec,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Pos, Self::Psq, Self::Sgf, Self::Rec];

    /// `pos`, `psq`, `sgf` or `rec`, which is also the extension of its files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pos => "pos",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Rec => "rec",
        }
    }

    /// Whether a game that is written in it keeps its rule.
    pub const fn holds_rule(self) -> bool {
        matches!(self, Self::Psq | Self::Sgf)
    }

    /// One game, with a line end. Except in rec, several in a row make a file that reads back.
    ///
    /// # Errors
    /// [`ErrorKind::SetupNeedsSgf`] if the format would lose stones, or [`ErrorKind::NotForRec`].
    pub fn write(self, record: &Record) -> Result<String> {
        self.write_in(record, Convention::Course)
    }

    /// [`Format::write`], with a list's cells named by `convention`. No other format names any.
    ///
    /// # Errors
    /// The same.
    pub fn write_in(self, record: &Record, convention: Convention) -> Result<String> {
        match self {
            Self::Sgf => Ok(sgf::to_sgf(record)),
            _ if record.has_setup() => Err(ErrorKind::SetupNeedsSgf.into()),
            Self::Pos => Ok(lists::to_pos(record, convention)),
            Self::Psq => Ok(piskvork::to_psq(record)),
            Self::Rec => piskvork::to_rec(record),
        }
    }

    /// The game at `index` of a file. From SGF or RenLib to SGF, its variations and comments are
    /// kept.
    ///
    /// # Errors
    /// Those of [`Format::write`], or [`ErrorKind::NoGame`] if `index` is past the last game.
    pub fn convert(self, collection: &Collection, index: usize) -> Result<String> {
        self.convert_in(collection, index, Convention::Course)
    }

    /// [`Format::convert`], with a list's cells named by `convention`.
    ///
    /// # Errors
    /// The same.
    pub fn convert_in(
        self,
        collection: &Collection,
        index: usize,
        convention: Convention,
    ) -> Result<String> {
        match collection.trees.get(index) {
            Some(tree) if self == Self::Sgf => Ok(tree.clone()),
            _ => self.write_in(collection.games().get(index).ok_or(ErrorKind::NoGame)?, convention),
        }
    }
}

impl FromStr for Format {
    type Err = RecordError;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| ErrorKind::UnknownFormat(excerpt(name)).into())
    }
}
