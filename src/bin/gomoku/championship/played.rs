//! A finished game, as the journal stores it.

use std::time::Duration;

use anyhow::ensure;
use gomoku::game::{Board, Colour, Outcome, Rule, format_moves, parse_moves};
use serde::{Deserialize, Serialize};

use super::event::Fixture;
use crate::arena::Fault;
use crate::arena::referee::RefereedGame;
use crate::pages::rule_marks;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Played {
    #[serde(flatten)]
    pub fixture: Fixture,
    pub result: Ending,
    pub moves: String,
    /// The time of each move, which is 0 for a placed stone.
    pub micros: Vec<u32>,
    /// How many of the moves were placed in Swap2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub placed: usize,
    /// Whether Swap2 gave white to the fixture's `black`. All else here is by the colours played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swapped: bool,
    /// White's and black's.
    pub faults: [Option<Fault>; 2],
    /// Whether a player printed anything, so that the game has a log.
    pub has_log: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    WhiteWins,
    BlackWins,
    Draw,
    BothForfeit,
}

impl Ending {
    /// None for a game that has not ended.
    fn of(game: &RefereedGame) -> Option<Self> {
        Some(match (game.outcome(), &game.faults) {
            (Some(Outcome::Draw), [None, None]) => Self::Draw,
            (Some(Outcome::Win(Colour::White)), [None, None]) | (None, [None, Some(_)]) => {
                Self::WhiteWins
            }
            (Some(Outcome::Win(Colour::Black)), [None, None]) | (None, [Some(_), None]) => {
                Self::BlackWins
            }
            (None, [Some(_), Some(_)]) => Self::BothForfeit,
            _ => return None,
        })
    }

    pub fn is_win_for(self, colour: Colour) -> bool {
        matches!(
            (self, colour),
            (Self::WhiteWins, Colour::White) | (Self::BlackWins, Colour::Black)
        )
    }
}

impl Played {
    pub fn new(fixture: Fixture, game: RefereedGame, has_log: bool) -> Self {
        let placed = game.opening_length();
        let micros = game.times.iter().map(|time| time.as_micros() as u32);
        Self {
            fixture,
            result: Ending::of(&game).expect("the referee plays a game to its end"),
            moves: format_moves(game.board.moves()),
            micros: std::iter::repeat_n(0, placed).chain(micros).collect(),
            placed,
            swapped: game.is_swapped,
            faults: game.faults,
            has_log,
        }
    }

    /// White's name and black's.
    pub fn names(&self) -> [&str; 2] {
        let [first, second] = self.fixture.names();
        if self.swapped { [second, first] } else { [first, second] }
    }

    /// What a page marks on the game's board.
    pub fn marks(&self, rule: Rule) -> String {
        // A large class has millions of games, which freestyle need not replay.
        let board = (rule != Rule::Freestyle).then(|| self.board(rule).ok()).flatten();
        board.as_ref().map(rule_marks).unwrap_or_default()
    }

    fn board(&self, rule: Rule) -> anyhow::Result<Board> {
        Ok(Board::from_moves_under(rule, self.fixture.board.0, &parse_moves(&self.moves)?)?)
    }

    /// Replays the moves, and checks that they give the result.
    pub fn to_game(&self, rule: Rule) -> anyhow::Result<RefereedGame> {
        let times = self.micros.iter().map(|&micros| Duration::from_micros(micros.into()));
        let game = RefereedGame {
            board: self.board(rule)?,
            times: times.skip(self.placed).collect(),
            faults: self.faults.clone(),
            logs: Default::default(),
            is_swapped: self.swapped,
        };
        ensure!(
            self.micros.len() == game.board.moves().len() && self.placed <= self.micros.len(),
            "the times do not match the moves"
        );
        ensure!(
            Ending::of(&game) == Some(self.result),
            "the result does not follow from the moves"
        );
        Ok(game)
    }
}
