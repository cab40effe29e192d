//! Why a game cannot be read or written, and where in its file.

use std::fmt;

use crate::game::{Cell, Foul, GameError, Rule, Size};

/// How much of a bad text an error quotes.
const QUOTED_CHARS: usize = 24;

pub(super) type Result<T> = std::result::Result<T, RecordError>;

/// Why a game cannot be read or written. It is shown as in `line 2: move 2: e5 is occupied`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RecordError {
    /// Where it is, from the widest place to the narrowest. Empty if it concerns the whole file.
    pub places: Vec<Place>,
    /// What is wrong.
    pub kind: ErrorKind,
    /// The rules under which the file reads with no fault, if the rule is what is wrong. Those that
    /// end more of its games on the board come first.
    pub fitting_rules: Vec<Rule>,
}

/// A part of a file. Numbers count from 1. It is shown as the start of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A file that was read as a list, since it is in no other format.
    List,
    /// A game of a file, after its first.
    Game(usize),
    /// A line of the file.
    Line(usize),
    /// A variation.
    Variation,
    /// The stones that are set up before the first move.
    Setup,
    /// A move of the game.
    Move(usize),
}

/// What is wrong with a file. A `String` is the start of the text at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum ErrorKind {
    #[error("there is no game in it")]
    NoGame,
    #[error(
        "not a text file, or UTF-16 with no byte-order mark: the formats are psq, rec, SGF, \
         lists, PlayOK's and rif, best saved as UTF-8, and RenLib's lib"
    )]
    NotText,
    #[error("more than {0} games, which is the limit")]
    TooManyGames(usize),
    #[error("{0:?} is not a format: write pos, psq, sgf or rec")]
    UnknownFormat(String),
    #[error("this format cannot hold set-up stones; only SGF can")]
    SetupNeedsSgf,
    #[error("rec states no size, and holds only a game on 20x20 with at least one move")]
    NotForRec,

    /// Any refusal by the rules that has no variant of its own here.
    #[error(transparent)]
    Rules(#[from] GameError),
    #[error("{0} is off the {1} board")]
    OffBoard(String, Size),
    #[error("{0} is occupied")]
    Occupied(Cell),
    #[error("{0} is played after the game is over")]
    AfterTheEnd(Cell),
    #[error("{0} is played after the game is over: the move before it is a foul ({1})")]
    AfterAFoul(Cell, Foul),
    #[error("the result that it states is not the one on the board")]
    DisputedResult,

    #[error("{0:?} is not a size: write ROWSxCOLS, such as 10x7")]
    NotASize(String),
    #[error("{0:?} is not a cell: write a column letter and a row from 1, such as h8")]
    NotACell(String),
    #[error("{0:?} has no move")]
    NoMove(String),
    #[error("{0:?} is not an offset")]
    NotAnOffset(String),
    #[error("move {0} is cut off: it has no y")]
    HalfAnOffset(usize),
    #[error(
        "{0:?} is ambiguous: pairs of numbers are offsets from the centre, but these look like x,y \
         from a corner. Write moves such as {1} if they are, and the size first if they are not"
    )]
    AmbiguousNumbers(String, String),
    #[error("the number {0} stands where {1} should: a move is missing or repeated")]
    Misnumbered(String, usize),
    #[error("the link has no moves in it: download the game from its site, and open that file")]
    NoMovesInLink,
    #[error("the link has set-up stones: save the position as SGF, and open that file")]
    SetupInLink,
    #[error("the game is cut off at move {0}: no one has won, and no result such as 1-0 follows")]
    NoClosingResult(usize),
    #[error("{0:?} is not a tag such as [Black \"name\"]")]
    NotATag(String),
    #[error("GameType is {0:?}, which is not five in a row")]
    OtherGameType(String),
    #[error("the XML is cut off or damaged: {0}")]
    DamagedXml(String),
    #[error("the file is cut off: an XML element is not closed")]
    UnclosedElement,
    #[error("the library is cut off or damaged at byte {0}")]
    DamagedLibrary(usize),
    #[error("the library is in version {0}.{1} of RenLib's format, and the last known is 3.4")]
    NewerLibrary(u8, u8),

    #[error("{0:?} is not a header such as \"Piskvorky 15x15, 11:11, 0\"")]
    NotAPsqHeader(String),
    #[error("move {0} is cut off or damaged: {1:?} is not x,y,ms")]
    DamagedMove(usize, String),
    #[error(
        "the game is cut off at move {0}: no one has won, and no closing line such as -1 follows"
    )]
    NoClosingLine(usize),

    #[error("the file is cut off: a \"{0}\" is missing")]
    Unclosed(char),
    #[error("the file is cut off after {0:?}")]
    CutOffAfter(String),
    #[error("a \"{0}\" is missing in {1:?}")]
    MissingSign(char, String),
    #[error("{0:?} is not a property")]
    NotAProperty(String),
    #[error("a property is outside any game: check the \"(;\" and \")\"")]
    OutsideGame,
    #[error("{0:?} follows a variation, outside any")]
    OutsideVariation(String),
    #[error("variations nest more than {0} deep, which is the limit")]
    TooDeep(usize),
    #[error("{0:?} is not a size: write SZ[15] or SZ[cols:rows]")]
    NotAnSgfSize(String),
    #[error("the game has two sizes")]
    TwoSizes,
    #[error("{0:?} is not a point: a point is two letters, such as hh")]
    NotAPoint(String),
    #[error("move {0} is a pass, which the rules do not allow")]
    Pass(usize),
    #[error("{0} is out of turn: {1} has just moved")]
    OutOfTurn(Cell, &'static str),
    #[error("set-up stones after move {0}: a game can hold them only before its first move")]
    LateSetup(usize),
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places.iter().try_for_each(|place| place.fmt(f))?;
        self.kind.fmt(f)?;
        if self.fitting_rules.is_empty() {
            return Ok(());
        }
        let names: Vec<_> = self.fitting_rules.iter().map(|rule| rule.name()).collect();
        write!(f, "; it makes sense under another rule ({})", names.join(", "))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => f.write_str("read as a list, since it is in no other format: "),
            Self::Game(number) => write!(f, "game {number}: "),
            Self::Line(number) => write!(f, "line {number}: "),
            Self::Variation => f.write_str("in a variation, "),
            Self::Setup => f.write_str("set-up stones: "),
            Self::Move(number) => write!(f, "move {number}: "),
        }
    }
}

impl ErrorKind {
    pub(super) fn at(self, place: Place) -> RecordError {
        RecordError::from(self).at(place)
    }
}

impl RecordError {
    /// The same error, inside a wider `place`.
    pub(super) fn at(mut self, place: Place) -> Self {
        self.places.insert(0, place);
        self
    }

    /// Most files have one game, which needs no number.
    pub(super) fn without_first_game(mut self) -> Self {
        self.places.retain(|&place| place != Place::Game(1));
        self
    }

    pub(super) fn forget_lines(&mut self) {
        self.places.retain(|place| !matches!(place, Place::Line(_)));
    }
}

impl From<ErrorKind> for RecordError {
    fn from(kind: ErrorKind) -> Self {
        Self { places: Vec::new(), kind, fitting_rules: Vec::new() }
    }
}

impl From<GameError> for RecordError {
    fn from(error: GameError) -> Self {
        ErrorKind::from(error).into()
    }
}

/// As much of `text` as a message quotes.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}
