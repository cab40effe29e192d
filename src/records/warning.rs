//! What is doubtful in a file that can still be read.

use super::error::RecordError;
use crate::game::{Rule, Size};

/// Something that a file's reader had to assume or pass over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A list states no size, and this one was taken.
    #[error("no size is stated, so it is read as {0}")]
    AssumedSize(Size),
    /// A rec game stops after this many moves, with no result.
    #[error("no one has won by move {0}: a forfeit, or a cut-off file")]
    Unfinished(usize),
    /// SGF's `GM` has this value, which is not a five-in-a-row game's.
    #[error("GM is {0:?}, which names another game")]
    OtherGame(String),
    /// SGF's `W` opens the game, so the colours were swapped.
    #[error("W moves first, so it is taken as white")]
    SwappedColours,
    /// An SGF value, which begins with this text, seems to have lost its end.
    #[error("{0:?} runs on into the next property: a \"]\" is missing, or the charset is another")]
    RunOnValue(String),
    /// A variation is illegal. The main line is whole.
    #[error(transparent)]
    BadVariation(RecordError),
    /// This many more warnings are left out.
    #[error("and {0} more warnings")]
    More(usize),
    /// The file names no rule, and this one, which is its format's usual, was taken.
    #[error("no rule is stated, so it is read as {0}")]
    AssumedRule(Rule),
    /// The file names a rule that is not one of ours.
    #[error("the rule {0:?} is unknown, so it is read as freestyle")]
    UnknownRule(String),
    /// The file states this rule, so the one given was not used.
    #[error("it states the rule {0}, which is used in place of the one given")]
    StatedRule(Rule),
    /// The board of this game, from 1, belies its stated result, and was believed.
    #[error("game {0}: the result that it states is not the one on the board, which is taken")]
    DisputedResult(usize),
    /// The file names no rule, and under renju a foul would explain how this game, from 1, was lost.
    #[error("game {0}: no rule is stated, and under renju a foul would explain its result")]
    LikelyFoul(usize),
    /// A game of a database is illegal, and was kept as far as it is sound.
    #[error("{0}; the game is kept up to there")]
    ShortenedGame(RecordError),
    /// A list was read as offsets, though this text looks like `x,y` from a corner.
    #[error("{0:?} is ambiguous: it is read as offsets from the centre, not as x,y from a corner")]
    AmbiguousNumbers(String),
}
