//! A whole file, or a pasted game. Its format is told by its content.

use std::cmp::Reverse;

use super::collection::Collection;
use super::error::{ErrorKind, Place, Result};
use super::reading::Reading;
use super::record::{Record, Ruling};
use super::text::{Origin, decode};
use super::warning::Warning;
use super::{links, lists, move_text, piskvork, playok, renjunet, renlib, sgf};
use crate::game::{Colour, GameError, Outcome, Rule, Size};

/// [`Reading::file`], with `size` for a file that states none.
///
/// # Errors
/// The same.
pub fn read(bytes: &[u8], size: Option<Size>) -> Result<Collection> {
    Reading::default().with_size(size).file(bytes)
}

/// [`Reading::moves`], with `size` for a line that states none.
///
/// # Errors
/// The same.
pub fn from_move_list(line: &str, size: Option<Size>) -> Result<Record> {
    Reading::default().with_size(size).moves(line)
}

/// Whether `text` is plainly for [`Reading::moves`], and so not the name of a file, even if it has
/// dots or slashes.
pub fn looks_like_moves(text: &str) -> bool {
    links::is_link(text) || playok::is_playok(text) || move_text::is_move_text(text)
}

impl Reading {
    /// Reads every game of a file.
    ///
    /// # Errors
    /// The file holds no game, is cut off or damaged, has an illegal move in a main line, makes
    /// sense only under [another rule](super::RecordError::fitting_rules), or is past a limit:
    /// 200,000 games, or variations nested 10,000 deep.
    pub fn file(self, bytes: &[u8]) -> Result<Collection> {
        self.doubting_the_rule(|reading| read_file(bytes, reading))
    }

    /// The one game that `text` tells, such as `h8i9`, `10x7 d6, e7`, `1. h8 i9 2. g9 *`, a link
    /// with moves in it, or nothing at all. It is on 15x15 unless a size is stated or given.
    ///
    /// # Errors
    /// The text is not a list of moves, a move is illegal, or the game makes sense only under
    /// another rule.
    pub fn moves(self, text: &str) -> Result<Record> {
        Ok(self.pasted(text)?.into_games().into_iter().next().ok_or(ErrorKind::NoGame)?)
    }

    /// [`Reading::moves`], with the warnings too.
    ///
    /// # Errors
    /// The same.
    pub fn pasted(self, text: &str) -> Result<Collection> {
        let read = if playok::is_playok(text) { playok::read } else { lists::read_one };
        self.doubting_the_rule(|reading| read(text, reading))
    }

    /// A loss that a foul would explain may also be a resignation, so it earns only a warning.
    fn suspecting_a_foul(
        self,
        mut collection: Collection,
        read: impl Fn(Self) -> Result<Collection>,
    ) -> Collection {
        let is_unexplained = |game: &Record| {
            game.board.rule() == Rule::Freestyle
                && game.ruling.and_then(Ruling::outcome) == Some(Outcome::Win(Colour::Black))
        };
        if self.rule.is_none()
            && collection.games().iter().any(is_unexplained)
            && let Ok(renju) = read(self.with_rule(Some(Rule::Renju)))
            && let Some(index) = (collection.games().iter().zip(renju.games()))
                .position(|(game, as_renju)| is_unexplained(game) && as_renju.ends_at_a_foul())
        {
            collection.warn_first(Warning::LikelyFoul(index + 1));
        }
        collection
    }

    /// A game that goes on past its end, or whose board belies its stated result, is read again
    /// under each other rule. If one fits, the error names it: to guess could crown the loser.
    fn doubting_the_rule(self, read: impl Fn(Self) -> Result<Collection>) -> Result<Collection> {
        let first = read(self);
        let doubt = match &first {
            Ok(collection) => collection.dispute().filter(|_| self.rule.is_none()),
            Err(error) => matches!(
                error.kind,
                ErrorKind::AfterTheEnd(_)
                    | ErrorKind::AfterAFoul(..)
                    | ErrorKind::Rules(GameError::TwoWinners)
            )
            .then(|| error.clone()),
        };
        let Some(mut doubt) = doubt else {
            return first.map(|collection| self.suspecting_a_foul(collection, read));
        };
        let finished_under = |&rule: &Rule| {
            let sound =
                read(self.with_rule(Some(rule))).ok().filter(|it| it.dispute().is_none())?;
            Some((rule, sound.games().iter().filter(|game| game.board.outcome().is_some()).count()))
        };
        let mut fitting: Vec<_> = Rule::ALL.iter().filter_map(finished_under).collect();
        fitting.sort_by_key(|&(_, finished)| Reverse(finished));
        doubt.fitting_rules = fitting.into_iter().map(|(rule, _)| rule).collect();
        if doubt.fitting_rules.is_empty() { first } else { Err(doubt) }
    }
}

fn read_file(bytes: &[u8], reading: Reading) -> Result<Collection> {
    if renlib::is_renlib(bytes) {
        return renlib::read(bytes, reading);
    }
    let text = decode(bytes, Origin::Anywhere);
    let is_binary = text.contains('\0');
    let collection = if piskvork::is_psq(&text) {
        piskvork::read_psq(&text, reading)
    } else if playok::is_playok(&text) {
        playok::read(&text, reading)
    } else if renjunet::is_rif(&text) {
        renjunet::read(&text, reading)
    } else if sgf::is_sgf(&text) {
        sgf::read(&sgf::decode_as_declared(bytes, text), reading)
    } else if piskvork::is_rec(&text) {
        piskvork::read_rec(&text, reading)
    } else {
        lists::read(&text, reading).map_err(|error| error.at(Place::List))
    };
    match collection {
        Ok(collection) if !collection.games().is_empty() => Ok(collection),
        _ if is_binary => Err(ErrorKind::NotText.into()),
        Ok(_) => Err(ErrorKind::NoGame.into()),
        Err(error) => Err(error),
    }
}
