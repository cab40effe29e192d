//! The games, as the page's script reads them. `report.js` describes each field.

use std::collections::HashMap;

use gomoku::game::Cell;
use serde::Serialize;

use super::words;
use crate::arena::{Cause, Fault};
use crate::championship::event::{BoardSize, Event};
use crate::championship::names::slug;
use crate::championship::played::{Ending, Played};
use crate::championship::standings::Appearance;

#[derive(Serialize)]
pub struct Data<'a> {
    players: Vec<Player<'a>>,
    faults: Vec<Forfeit<'a>>,
    games: Vec<Game<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    slug: String,
}

#[derive(Serialize)]
struct Forfeit<'a> {
    words: [&'static str; 2],
    detail: &'a str,
    cell: Option<String>,
}

#[derive(Serialize)]
struct Game<'a> {
    players: [usize; 2],
    board: BoardSize,
    round: u32,
    result: Ending,
    moves: &'a str,
    tenths: Vec<u32>,
    faults: [Option<usize>; 2],
    log: bool,
}

impl<'a> Data<'a> {
    pub fn new(event: &'a Event, games: &[&'a Played]) -> Self {
        let players = event
            .players
            .iter()
            .map(|player| Player { name: &player.name, slug: slug(&player.name) });
        // A compiler's message would otherwise be there once for each game.
        let (mut faults, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |fault: &'a Fault| {
            *indices.entry((fault.cause, &fault.detail)).or_insert_with(|| {
                faults.push(Forfeit::new(fault));
                faults.len() - 1
            })
        };
        let games = games.iter().map(|game| Game {
            players: Appearance::both(event, game).map(|side| side.player),
            board: game.fixture.board,
            round: game.fixture.round,
            result: game.result,
            moves: &game.moves,
            tenths: game.micros.iter().map(|micros| micros.div_ceil(100)).collect(),
            faults: game.faults.each_ref().map(|fault| fault.as_ref().map(&mut index_of)),
            log: game.has_log,
        });
        let games = games.collect();
        Self { players: players.collect(), faults, games }
    }
}

impl<'a> Forfeit<'a> {
    fn new(fault: &'a Fault) -> Self {
        let occupied = || {
            let (row, col) = fault.detail.trim_matches(['(', ')']).split_once(", ")?;
            Some(Cell::new(row.parse().ok()?, col.parse().ok()?).to_string())
        };
        let cell = if fault.cause == Cause::Occupied { occupied() } else { None };
        Self { words: words::cause(fault.cause), detail: &fault.detail, cell }
    }
}
