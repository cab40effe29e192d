//! The ways to lose a game by forfeit.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most characters of a player's own words that a fault keeps.
const DETAIL_CHARS: usize = 2000;

/// The kind of a fault. Journals store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Occupied,
    OffBoard,
    Malformed,
    Exception,
    Crash,
    Timeout,
    Startup,
    Build,
    Memory,
    Processes,
    Disk,
}

impl Cause {
    /// What the player did, to follow its name.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Occupied => "played on an occupied cell",
            Self::OffBoard => "played off the board",
            Self::Malformed => "gave an answer that is not a move",
            Self::Exception => "raised an error",
            Self::Crash => "crashed or exited",
            Self::Timeout => "ran out of time",
            Self::Startup => "did not start",
            Self::Build => "did not compile or load",
            Self::Memory => "used too much memory",
            Self::Processes => "started too many processes",
            Self::Disk => "wrote too many files or bytes",
        }
    }
}

/// Why a player forfeits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub cause: Cause,
    /// The cell, the limit or the message: bounded, and safe to print on a terminal.
    pub detail: String,
    /// It came before the player was asked for a move.
    #[serde(default)]
    pub before_play: bool,
    /// The time ran out while the machine stood still, so the player may not be to blame.
    #[serde(skip)]
    pub in_doubt: bool,
}

impl Fault {
    pub fn new(cause: Cause, detail: impl AsRef<str>) -> Self {
        let text = printable(detail.as_ref().trim());
        let mut kept = text.chars();
        let mut detail: String = kept.by_ref().take(DETAIL_CHARS).collect();
        detail.extend(kept.next().map(|_| '…'));
        Self { cause, detail, before_play: false, in_doubt: false }
    }
}

/// `text` with nothing that would command a terminal.
pub fn printable(text: &str) -> String {
    let is_command = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.replace('\r', "").replace(is_command, "\u{fffd}")
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause.describe(), self.detail)
    }
}

/// Why a player gave no move. No one may lose a game for a failure of the machine.
#[derive(Debug)]
pub enum Failure {
    Player(Fault),
    Machine(anyhow::Error),
}

impl Failure {
    pub fn player(cause: Cause, detail: impl AsRef<str>) -> Self {
        Self::Player(Fault::new(cause, detail))
    }

    /// Keeps a player's fault as a value, and passes on the machine's.
    pub fn into_fault(self) -> anyhow::Result<Fault> {
        match self {
            Self::Player(fault) => Ok(fault),
            Self::Machine(error) => Err(error),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(fault) => fault.fmt(f),
            Self::Machine(error) => write!(f, "{error:#}"),
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Machine(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_detail_is_bounded_and_cannot_drive_a_terminal() {
        let fault = Fault::new(Cause::Exception, format!("\x1b[2Ja\r\nb{}", "c".repeat(9000)));
        assert!(fault.detail.starts_with("\u{fffd}[2Ja\nb") && fault.detail.ends_with('…'));
        assert_eq!(fault.detail.chars().count(), DETAIL_CHARS + 1);
    }
}
