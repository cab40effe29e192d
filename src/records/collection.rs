//! The games of one file.

use super::error::{ErrorKind, Place, RecordError, Result, excerpt};
use super::record::Record;
use super::rule_names::rule_named;
use super::warning::Warning;
use crate::game::Rule;

pub(crate) const MAX_GAMES: usize = 200_000;
/// A damaged opening library has thousands of faults, and the first few tell the story.
const MAX_WARNINGS: usize = 10;

/// The games of one file, and the warnings that reading it gave.
#[derive(Clone, Debug)]
pub struct Collection {
    games: Vec<Record>,
    /// If the file is SGF or RenLib's, each game again as standard SGF, with its variations and comments.
    pub(super) trees: Vec<String>,
    warnings: Vec<Warning>,
    unlisted_warnings: usize,
    /// The first game, from 1, whose board belies the result that the file states.
    disputed: Option<usize>,
}

impl Collection {
    /// The main line of each game. There is at least one.
    pub fn games(&self) -> &[Record] {
        &self.games
    }

    /// [`Collection::games`], to keep.
    pub fn into_games(self) -> Vec<Record> {
        self.games
    }

    /// The first ten warnings, and then [`Warning::More`] if there are more.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let more = (self.unlisted_warnings > 0).then_some(Warning::More(self.unlisted_warnings));
        self.warnings.iter().cloned().chain(more)
    }

    pub(super) fn new() -> Self {
        let (games, trees, warnings) = Default::default();
        Self { games, trees, warnings, unlisted_warnings: 0, disputed: None }
    }

    /// The record's ruling is the result that its file states, which gives way to the board's.
    pub(super) fn add(&mut self, mut record: Record) -> Result<()> {
        if self.games.len() == MAX_GAMES {
            return Err(ErrorKind::TooManyGames(MAX_GAMES).into());
        }
        if record.is_disputed() {
            let number = self.games.len() + 1;
            self.disputed.get_or_insert(number);
            self.warn(|| Warning::DisputedResult(number));
        }
        record.ruling.take_if(|_| record.board.outcome().is_some());
        record.opening = record.opening.max(record.opening_by_times());
        self.games.push(record);
        Ok(())
    }

    /// The error for a result that the board belies, should another rule explain it.
    pub(super) fn dispute(&self) -> Option<RecordError> {
        Some(ErrorKind::DisputedResult.at(Place::Game(self.disputed?)).without_first_game())
    }

    /// The rule of a game: the one that it states in `text`, or else the one `given`, or else freestyle.
    pub(super) fn choose_rule(&mut self, text: Option<&str>, given: Option<Rule>) -> Rule {
        let name = text.map(str::trim).filter(|name| !name.is_empty());
        let stated = name.and_then(rule_named);
        match (name, stated, given) {
            (_, Some(stated), Some(given)) if stated != given => {
                self.warn_once(Warning::StatedRule(stated));
            }
            (Some(name), None, None) => self.warn_once(Warning::UnknownRule(excerpt(name))),
            _ => {}
        }
        stated.or(given).unwrap_or_default()
    }

    /// For what every game of a file may give cause for.
    pub(super) fn warn_once(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warn(|| warning);
        }
    }

    /// For what may explain all the other warnings, and so must not be among those left out.
    pub(super) fn warn_first(&mut self, warning: Warning) {
        self.warnings.insert(0, warning);
        self.unlisted_warnings += self.warnings.len().saturating_sub(MAX_WARNINGS);
        self.warnings.truncate(MAX_WARNINGS);
    }

    /// For a file that was read by way of another text, whose lines mean nothing to its owner.
    pub(super) fn forget_lines(&mut self) {
        for warning in &mut self.warnings {
            if let Warning::BadVariation(error) = warning {
                error.forget_lines();
            }
        }
    }

    /// `warning` is called only if it will be listed, since finding its line takes time.
    pub(super) fn warn(&mut self, warning: impl FnOnce() -> Warning) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning());
        } else {
            self.unlisted_warnings += 1;
        }
    }
}
