//! What a championship is: its rules, its entrants, and the games that follow from them.

use std::collections::BTreeSet;
use std::fmt;

use gomoku::game::Size;
use serde::{Deserialize, Serialize};

use super::names::{find_name, slug};
use crate::arena::entrant::Language;
use crate::shard::Shard;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Event {
    pub title: String,
    pub boards: Vec<BoardSize>,
    pub rounds: u32,
    pub time_ms: u64,
    pub memory_mb: u64,
    #[serde(default)]
    pub startup_ms: u64,
    /// What players may read beside the system's files and their own.
    #[serde(default)]
    pub readable: BTreeSet<String>,
    /// The part of the games that one journal holds; none if it holds all.
    pub shard: Option<Shard>,
    /// Sorted by name.
    pub players: Vec<Participant>,
    /// What was found among the submissions and does not play.
    pub skipped: Vec<Skipped>,
    /// The protections that the sandbox lacked in any of the games.
    pub gaps: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub name: String,
    /// None for the engine, and for a submission that could not be unpacked.
    pub language: Option<Language>,
    pub fingerprint: String,
    /// It plays, but its games count in no one's grade.
    pub benchmark: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Litter,
    NoPlayer,
    Duplicate,
    Excluded,
}

impl Reason {
    /// In English and in Portuguese.
    pub fn describe(self) -> [&'static str; 2] {
        match self {
            Self::Litter => ["litter", "sobra de download ou de editor"],
            Self::NoPlayer => ["holds no player", "não contém um jogador"],
            Self::Duplicate => [
                "packed or compiled copy of an entrant",
                "cópia compactada ou compilada de um jogador",
            ],
            Self::Excluded => ["excluded by the settings", "excluído pela configuração"],
        }
    }
}

/// One game of the schedule.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fixture {
    pub round: u32,
    pub board: BoardSize,
    pub white: String,
    pub black: String,
}

impl Event {
    /// Each pair, with each colour, on each board, in each round; of those, the shard's.
    pub fn schedule(&self) -> impl Iterator<Item = Fixture> {
        let names = || self.players.iter().map(|player| &player.name);
        let pairs = move || names().flat_map(move |white| names().map(move |black| (white, black)));
        let rounds = (1..=self.rounds)
            .flat_map(|round| self.boards.iter().map(move |&board| (round, board)));
        let all = rounds.flat_map(move |(round, board)| {
            let pairs = pairs().filter(|(white, black)| white != black);
            pairs.map(move |(white, black)| Fixture {
                round,
                board,
                white: white.clone(),
                black: black.clone(),
            })
        });
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        all.enumerate().filter(move |&(job, _)| shard.has(job)).map(|(_, fixture)| fixture)
    }

    /// The index of the player called exactly `name`.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.players.binary_search_by(|player| player.name.as_str().cmp(name)).ok()
    }

    /// The index of the player that a person means by `name`.
    pub fn find(&self, name: &str) -> anyhow::Result<usize> {
        find_name(name, &self.players.iter().map(|player| player.name.as_str()).collect::<Vec<_>>())
    }
}

impl Fixture {
    pub fn names(&self) -> [&str; 2] {
        [&self.white, &self.black]
    }

    /// The name of this game's files, less the extension.
    pub fn stem(&self) -> String {
        format!("{}.vs.{}.{}.r{}", slug(&self.white), slug(&self.black), self.board.0, self.round)
    }
}

impl fmt::Display for Fixture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} against {} on {} in round {}",
            self.white, self.black, self.board.0, self.round
        )
    }
}

/// A size that is stored as `ROWSxCOLS`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BoardSize(pub Size);

impl TryFrom<String> for BoardSize {
    type Error = gomoku::game::GameError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<BoardSize> for String {
    fn from(board: BoardSize) -> Self {
        board.0.to_string()
    }
}
