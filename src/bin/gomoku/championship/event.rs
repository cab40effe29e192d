//! What a championship is: its conditions, its entrants, and the games that follow from them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use anyhow::{bail, ensure};
use gomoku::game::{Rule, Size};
use serde::{Deserialize, Serialize};

use super::directory::Directory;
use super::names::{fold, slug};
use super::skipped::Skipped;
use super::student::Student;
use crate::arena::entrant::Language;
use crate::shard::Shard;

const MOST_GAMES: u64 = 2_000_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Event {
    pub title: String,
    #[serde(default)]
    pub rule: RuleName,
    #[serde(default)]
    pub swap2: bool,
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

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    /// Names it in the journal, in `grades.csv` and in its games' files.
    pub name: String,
    /// None for the engine, and for a submission that could not be unpacked.
    pub language: Option<Language>,
    pub fingerprint: String,
    /// It plays, but its games count in no one's grade.
    pub benchmark: bool,
    /// None unless it came in a course system's download.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<Student>,
    /// Set by [`Event::label_players`].
    #[serde(skip)]
    pub(super) label: Option<String>,
}

impl Participant {
    /// The name that people read: the student's own, with their identifier if another shares it.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }
}

/// Someone who handed something in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whom {
    /// By the place in [`Event::players`].
    Player(usize),
    /// By the place in [`Event::skipped`].
    Skipped(usize),
}

/// One game of the schedule. Under Swap2, `white` has the first seat and may end with either colour.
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

    /// The title, and the rules unless they are the course's.
    pub fn heading(&self) -> String {
        let rule = Some(self.rule.0).filter(|&rule| rule != Rule::Freestyle).map(Rule::name);
        let parts = [Some(&*self.title), rule, self.swap2.then_some("Swap2")];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// In the whole event, whatever the shard.
    pub fn count_games(&self) -> u64 {
        let players = self.players.len() as u64;
        players * players.saturating_sub(1) * self.boards.len() as u64 * u64::from(self.rounds)
    }

    pub fn check_size(&self) -> anyhow::Result<()> {
        let players = self.players.len();
        if players < 2 {
            let skipped = self.skipped.iter().map(|skipped| format!("\n  {}", skipped.describe()));
            bail!(tr!(
                "a championship needs two entrants or more, and this has {players}{}",
                "um campeonato precisa de dois jogadores ou mais, e este tem {players}{}",
                skipped.collect::<String>()
            ));
        }
        let games = self.count_games();
        ensure!(
            games <= MOST_GAMES,
            tr!(
                "that makes {games} games, and the limit is {MOST_GAMES}",
                "isso dá {games} partidas, e o limite é {MOST_GAMES}"
            )
        );
        Ok(())
    }

    /// The index of the player called exactly `name`.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.players.binary_search_by(|player| player.name.as_str().cmp(name)).ok()
    }

    /// The label of the player called exactly `name`.
    pub fn label_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.place(name).map_or(name, |place| self.players[place].label())
    }

    /// Of all who handed something in, whether or not they play.
    pub fn directory(&self) -> Directory<Whom> {
        let players = self.players.iter().enumerate();
        let players = players.map(|(place, player)| {
            (Whom::Player(place), player.name.as_str(), player.student.as_ref())
        });
        // `ana.pdf` beside `ana.lisp` is not another Ana.
        let mut taken: HashSet<_> = self.players.iter().map(|player| fold(&player.name)).collect();
        let skipped = self.skipped.iter().enumerate().filter_map(|(place, skipped)| {
            let name = skipped.name.as_deref().filter(|name| taken.insert(fold(name)))?;
            Some((Whom::Skipped(place), name, skipped.student.as_ref()))
        });
        Directory::new(players.chain(skipped))
    }

    pub fn student(&self, whom: Whom) -> Option<&Student> {
        match whom {
            Whom::Player(place) => self.players[place].student.as_ref(),
            Whom::Skipped(place) => self.skipped[place].student.as_ref(),
        }
    }

    /// Gives each player its label, once the students' names are known.
    pub fn label_players(&mut self) {
        let own_name = |player: &Participant| {
            fold(player.student.as_ref().map_or(&player.name, |student| &student.name))
        };
        let mut counts: HashMap<String, usize> = HashMap::new();
        self.players.iter().for_each(|player| *counts.entry(own_name(player)).or_default() += 1);
        for player in &mut self.players {
            let is_shared = counts[&own_name(player)] > 1;
            player.label = player.student.as_ref().map(|Student { name, id, .. }| {
                if is_shared { format!("{name} ({id})") } else { name.clone() }
            });
        }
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

/// The title of the game's record, which is in English whatever the locale.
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

/// A rule that is stored by its name.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RuleName(pub Rule);

impl TryFrom<String> for RuleName {
    type Error = gomoku::game::GameError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<RuleName> for String {
    fn from(rule: RuleName) -> Self {
        rule.0.to_string()
    }
}
