//! What the referee asks of any player, and how an answer is judged.

use std::time::Duration;

use gomoku::game::{Board, Cell, Colour, GameError, Rule, Size, Swap2Decision};

use crate::arena::{Cause, Failure, Log};

/// One side of a game that is about to begin.
pub struct Seat {
    pub rule: Rule,
    pub size: Size,
    /// Under Swap2 it is white for the first seat, and may change.
    pub colour: Colour,
    /// Makes the game repeatable, for a player that can be seeded.
    pub seed: u64,
    /// Receives what the player prints.
    pub log: Log,
}

impl Seat {
    /// The board before the first move.
    pub(super) fn empty_board(&self) -> Board {
        Board::under(self.rule, self.size)
    }
}

/// Something that can play any number of games, also at once.
pub trait Contender: Send + Sync {
    /// A fresh player, ready for its first move.
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure>;
}

/// One side of one game. Dropping it ends its processes.
pub trait Player: Send {
    /// Its move on `board`, where it is the side to move. The move is on a free cell, and was in
    /// time. It may be a foul.
    fn play(&mut self, board: &Board) -> Result<Move, Failure>;

    /// Its decision in Swap2, where one is due from it. The board admits it, and it was in time.
    fn decide(&mut self, _board: &Board) -> Result<Decided, Failure> {
        Err(anyhow::anyhow!("this player cannot play Swap2").into())
    }
}

/// A decision in Swap2, and the time that it took.
pub struct Decided {
    pub decision: Swap2Decision,
    pub time: Duration,
}

/// A move on a free cell, and the time that it took.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub cell: Cell,
    pub time: Duration,
}

impl Move {
    pub(super) fn played_on(self, board: &Board) -> anyhow::Result<Board> {
        let mut after = board.clone();
        after.play(self.cell)?;
        Ok(after)
    }

    /// Judges the answer `(row, col)`. Numbers come as text, since a player's can be of any size.
    pub(super) fn judge(
        board: &Board,
        row: &str,
        col: &str,
        time: Duration,
    ) -> Result<Self, Failure> {
        let refuse = |cause| Failure::player(cause, format!("({row}, {col})"));
        let numbers = row.parse().ok().zip(col.parse().ok());
        let cell = numbers.and_then(|(row, col)| board.size().cell(row, col).ok());
        let cell = cell.ok_or_else(|| refuse(Cause::OffBoard))?;
        match board.clone().play(cell) {
            Ok(()) => Ok(Self { cell, time }),
            Err(GameError::Occupied(_)) => Err(refuse(Cause::Occupied)),
            Err(error) => Err(Failure::Machine(error.into())),
        }
    }
}

/// How a position follows from the game that a player knows.
pub(super) enum Sequel {
    /// The player makes the first move.
    Opening,
    /// The opponent has played this.
    Reply(Cell),
    Other,
}

impl Sequel {
    pub(super) fn of(known: &Board, board: &Board) -> Self {
        let mut before = board.clone();
        match before.undo() {
            Ok(last) if before == *known => Self::Reply(last),
            Err(_) if before == *known => Self::Opening,
            _ => Self::Other,
        }
    }
}

/// The two whole numbers of `text`, if it is just those with `separator` between them.
pub(super) fn two_numbers(text: &str, separator: char) -> Option<(&str, &str)> {
    let is_number = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (first, second) = text.split_once(separator)?;
    Some((first.trim(), second.trim())).filter(|&(a, b)| is_number(a) && is_number(b))
}
