//! All that the report tells of each player.

use std::collections::BTreeMap;

use gomoku::game::Size;

use super::data::board_index;
use crate::arena::{Cause, Fault};
use crate::championship::event::Participant;
use crate::championship::grade::Grade;
use crate::championship::lateness::Delivery;
use crate::championship::names::slug;
use crate::championship::played::Played;
use crate::championship::results::Results;
use crate::championship::standings::{Appearance, Score};
use crate::pages::ForfeitText;

pub struct PlayerRow<'a> {
    /// Its place in the event.
    pub place: usize,
    pub player: &'a Participant,
    /// Its name in the page's address.
    pub key: String,
    pub rank: Option<usize>,
    pub score: Score,
    pub grade: Option<Grade>,
    pub delivery: Option<&'a Delivery>,
    /// By the opponent's place.
    pub against: Vec<Score>,
    /// Only the games that count.
    pub by_board: Vec<Score>,
    pub forfeits: BTreeMap<Cause, Forfeits>,
    pub slowest_micros: u32,
}

/// One player's forfeits for one cause.
pub struct Forfeits {
    /// Those in its PJI.
    pub counted: usize,
    /// Those against a benchmark.
    pub uncounted: usize,
    pub first: ForfeitText,
    pub first_size: Size,
}

/// In the order of the standings.
pub fn rows<'a>(results: &'a Results<'_>, games: &[&Played]) -> Vec<PlayerRow<'a>> {
    let event = &results.journal.event;
    let mut rows: Vec<_> =
        (0..event.players.len()).map(|place| PlayerRow::new(results, place)).collect();
    for game in games {
        for side in Appearance::both(event, game) {
            rows[side.player].add(game, &side, board_index(event, game));
        }
    }
    let order = results.standings.order(event);
    rows.sort_by_cached_key(|row| order.iter().position(|&place| place == row.place));
    rows
}

impl<'a> PlayerRow<'a> {
    fn new(results: &'a Results<'_>, place: usize) -> Self {
        let event = &results.journal.event;
        Self {
            place,
            player: &event.players[place],
            // In an address, a plain `+` would be a space.
            key: slug(&event.players[place].name).replace('+', "%2B"),
            rank: results.standings.rank(event, place),
            score: results.standings.0[place],
            grade: results.grades[place],
            delivery: results.lateness.delivery(place),
            against: vec![Score::default(); event.players.len()],
            by_board: vec![Score::default(); event.boards.len()],
            forfeits: BTreeMap::new(),
            slowest_micros: 0,
        }
    }

    fn add(&mut self, game: &Played, side: &Appearance, board: usize) {
        self.against[side.opponent].add(game, side.colour);
        if side.counts {
            self.by_board[board].add(game, side.colour);
        }
        if let Some(fault) = &game.faults[side.colour.index()] {
            let forfeits =
                self.forfeits.entry(fault.cause).or_insert_with(|| Forfeits::new(fault, game));
            *if side.counts { &mut forfeits.counted } else { &mut forfeits.uncounted } += 1;
        }
        let times = game.micros.iter().skip(side.colour.index()).step_by(2);
        self.slowest_micros = times.copied().fold(self.slowest_micros, u32::max);
    }

    /// What heads its column in the cross-table.
    pub fn heading(&self, index: usize) -> String {
        if self.player.benchmark { "★".to_owned() } else { (index + 1).to_string() }
    }

    pub fn pji(&self) -> String {
        format!("{:.2}%", 100.0 * self.score.pji())
    }
}

impl Forfeits {
    fn new(first: &Fault, game: &Played) -> Self {
        Self { counted: 0, uncounted: 0, first: first.into(), first_size: game.fixture.board.0 }
    }
}
