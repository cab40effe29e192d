//! What a reader is told beside a file's bytes.

use crate::game::{Convention, Rule, Size};

/// How to read a game: the size and the rule of one that states none, and what its rows are called.
///
/// ```
/// use gomoku::game::{Foul, Rule};
/// use gomoku::records::Reading;
///
/// let renju = Reading::default().with_rule(Some(Rule::Renju));
/// let record = renju.moves("1. g8 a1 2. i8 a3 3. h7 a5 4. h9 a7 5. h8")?;
/// assert_eq!(record.board.foul(), Some(Foul::DoubleThree));
/// # Ok::<(), gomoku::records::RecordError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub(super) size: Option<Size>,
    pub(super) rule: Option<Rule>,
    pub(super) convention: Convention,
}

impl Reading {
    /// The size of a game that states none. With `None`, it is its format's usual one.
    #[must_use]
    pub const fn with_size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    /// The rule of a game that states none. With `None`, it is its format's usual one.
    #[must_use]
    pub const fn with_rule(self, rule: Option<Rule>) -> Self {
        Self { rule, ..self }
    }

    /// How cells such as `h8` are read, and how messages name them.
    #[must_use]
    pub const fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }
}

/// The board of most formats that state none.
pub(super) fn usual_size() -> Size {
    Size::new(15, 15).expect("15x15 is a size")
}
