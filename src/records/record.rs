//! A game, with what a file tells about it.

use std::time::Duration;

use crate::game::{Board, Cell, Colour, Foul, Outcome};

/// A longer run of moves that took no time is fast play, and no opening.
const LONGEST_OPENING: usize = 30;

/// How a game ended, when the board does not show it. A colour is the loser's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// The loser broke a rule, or its program failed.
    Forfeit(Colour),
    /// The loser ran out of time.
    Timeout(Colour),
    /// The loser gave up.
    Resignation(Colour),
    /// A loss whose cause is not given.
    Loss(Colour),
    /// A draw before the board was full.
    Draw,
    /// No result, as when both sides forfeit.
    Void,
}

impl Ruling {
    /// Who won, or that it was a draw. A void game has no outcome.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Forfeit(loser)
            | Self::Timeout(loser)
            | Self::Resignation(loser)
            | Self::Loss(loser) => Some(Outcome::Win(loser.opponent())),
            Self::Draw => Some(Outcome::Draw),
            Self::Void => None,
        }
    }
}

/// One game, with what a file tells about it. Text that is not known is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The size, the rule, the set-up stones and the moves.
    pub board: Board,
    /// The time taken over each move. It may be shorter than the moves.
    pub times: Vec<Option<Duration>>,
    /// How many of the first moves were imposed on the players.
    ///
    /// No format has a field for it. Tournaments give those moves no time, so a reader counts the
    /// first moves that took none, in a game whose later moves did. Swap2's stones count too,
    /// where a record tells when a colour was chosen.
    pub opening: usize,
    /// The players, by [`Colour::index`].
    pub names: [String; 2],
    /// How the game ended, if the board does not show it.
    pub ruling: Option<Ruling>,
    /// The game's name.
    pub title: String,
    /// A remark on the whole game, such as the cause of a forfeit.
    pub comment: String,
}

impl Record {
    /// The game on `board`, of which nothing else is known.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            times: Vec::new(),
            opening: 0,
            names: Default::default(),
            ruling: None,
            title: String::new(),
            comment: String::new(),
        }
    }

    /// The position after the first `moves` moves.
    pub fn position(&self, moves: usize) -> Board {
        let mut board = self.board.clone();
        while board.moves().len() > moves && board.undo().is_ok() {}
        board
    }

    /// The time taken over the move at `index`, from 0.
    pub fn time(&self, index: usize) -> Option<Duration> {
        self.times.get(index).copied().flatten()
    }

    /// Whether the moves alone do not tell the game.
    pub fn has_setup(&self) -> bool {
        self.board.stones().count() > self.board.moves().len()
    }

    /// The result: the board's, or else the ruling's.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome().or_else(|| self.ruling?.outcome())
    }

    /// The forbidden moves, one of which most likely lost the game and was left out of the record,
    /// as Gomocup's judge does. There are none unless the first player forfeited at its turn. If it
    /// had to block a five on a forbidden point, that is the only one.
    pub fn omitted_fouls(&self) -> Vec<(Cell, Foul)> {
        let board = &self.board;
        let has_forfeited = self.ruling == Some(Ruling::Forfeit(Colour::White));
        if !has_forfeited || board.to_move() != Colour::White || board.outcome().is_some() {
            return Vec::new();
        }
        let with_foul = |cell| Some((cell, board.foul_at(cell)?));
        let mut blocks = board.forbidden_cells().filter(|&at| board.makes_five(at, Colour::Black));
        match blocks.next() {
            Some(block) => Vec::from_iter(with_foul(block)),
            None => board.forbidden_cells().filter_map(with_foul).collect(),
        }
    }

    /// Whether the first player, who lost, has committed a foul, most likely has, or is about to.
    pub(super) fn ends_at_a_foul(&self) -> bool {
        let board = &self.board;
        let must_block =
            |cell| board.to_move() == Colour::White && board.makes_five(cell, Colour::Black);
        board.foul().is_some()
            || !self.omitted_fouls().is_empty()
            || board.forbidden_cells().any(must_block)
    }

    /// Whether the board and the ruling give two different results.
    pub(super) fn is_disputed(&self) -> bool {
        self.ruling.and_then(Ruling::outcome).is_some_and(|ruled| self.outcome() != Some(ruled))
    }

    /// The opening's length, as the times tell it.
    pub(super) fn opening_by_times(&self) -> usize {
        // A tournament's clock, which counts milliseconds, may tick once as it places a stone.
        let is_instant = |index: &usize| {
            self.time(*index).is_none_or(|time| time.is_zero() || time == Duration::from_millis(1))
        };
        let moves = self.board.moves().len();
        let opening = (0..moves).take_while(is_instant).count();
        let timed = (opening..moves).filter(|index| !is_instant(index)).count();
        // Very fast players leave zeros all through a game, and those at its start mean nothing.
        let is_timed = timed > 0 && 3 * timed >= moves - opening && opening <= LONGEST_OPENING;
        if is_timed { opening } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_moves;

    fn opening(millis: [Option<u64>; 8]) -> usize {
        let moves = parse_moves("a1b1c1d1e1a2b2c2").unwrap();
        let mut record = Record::new(Board::from_moves("9x9".parse().unwrap(), &moves).unwrap());
        record.times = millis.map(|millis| millis.map(Duration::from_millis)).into();
        record.opening_by_times()
    }

    #[test]
    fn an_opening_is_the_first_moves_that_took_no_time_in_a_timed_game() {
        assert_eq!(opening([0, 1, 0, 900, 0, 70, 0, 0].map(Some)), 3);
        assert_eq!(opening([None, None, Some(5), Some(9), Some(7), Some(3), None, None]), 2);
        assert_eq!(opening([40, 0, 0, 900, 0, 70, 0, 0].map(Some)), 0);
        assert_eq!(opening([0, 0, 2, 0, 0, 0, 0, 0].map(Some)), 0);
        assert_eq!(opening([None; 8]), 0);
    }
}
