//! The championship's page: standings, tables, the arithmetic of each grade, and every game.

mod data;
mod words;

use std::collections::BTreeMap;
use std::io::Write;

use askama::Template;

use super::event::{Event, Participant};
use super::grade::{Grade, Range, Rule};
use super::lateness::Delivery;
use super::results::Results;
use super::standings::{Appearance, Score, WIN_POINTS};
use crate::arena::{Cause, Fault};
use crate::pages::both;
use data::Data;
use words::{cause, decimal, pair};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

#[derive(Template)]
#[template(path = "championship/report/report.html")]
struct Page<'a> {
    event: &'a Event,
    /// In the order of the standings.
    rows: Vec<Row<'a>>,
    range: Range,
    games: usize,
    forfeited_games: usize,
    data: Data<'a>,
}

/// All that the page tells of one player.
struct Row<'a> {
    /// Its place in the event, by which the page's script knows it.
    place: usize,
    player: &'a Participant,
    rank: Option<usize>,
    score: Score,
    grade: Option<Grade>,
    delivery: Option<&'a Delivery>,
    /// By the opponent's place.
    against: Vec<Score>,
    by_board: Vec<Score>,
    /// For each cause, how many games, and the first one's fault.
    forfeits: BTreeMap<Cause, (usize, &'a Fault)>,
    slowest_micros: u32,
}

pub fn write(results: &Results<'_>, file: &mut dyn Write) -> anyhow::Result<()> {
    let (event, games) = (&results.journal.event, &results.journal.games);
    let mut rows: Vec<_> = (0..event.players.len()).map(|place| Row::new(results, place)).collect();
    // Games finish in any order, and the page should not depend on it.
    let mut games: Vec<_> = games.iter().collect();
    games.sort_by_key(|game| &game.fixture);
    for game in &games {
        let board = event.boards.iter().position(|&board| board == game.fixture.board).unwrap_or(0);
        for side in Appearance::both(event, game) {
            let row = &mut rows[side.player];
            row.against[side.opponent].add(game, side.colour);
            if side.counts {
                row.by_board[board].add(game, side.colour);
            }
            if let Some(fault) = &game.faults[side.colour.index()] {
                row.forfeits.entry(fault.cause).or_insert((0, fault)).0 += 1;
            }
            let times = game.micros.iter().skip(side.colour.index()).step_by(2);
            row.slowest_micros = times.fold(row.slowest_micros, |slowest, &time| slowest.max(time));
        }
    }
    let order = results.standings.order(event);
    rows.sort_by_cached_key(|row| order.iter().position(|&place| place == row.place));
    let page = Page {
        event,
        rows,
        range: results.range,
        games: games.len(),
        forfeited_games: games
            .iter()
            .filter(|game| game.faults.iter().any(Option::is_some))
            .count(),
        data: Data::new(event, &games),
    };
    Ok(page.write_into(file)?)
}

impl Page<'_> {
    fn has_benchmark(&self) -> bool {
        self.event.players.iter().any(|player| player.benchmark)
    }
}

impl<'a> Row<'a> {
    fn new(results: &'a Results<'_>, place: usize) -> Self {
        let event = &results.journal.event;
        Self {
            place,
            player: &event.players[place],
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

    /// What heads its column in the cross-table.
    fn label(&self, index: usize) -> String {
        if self.player.benchmark { "★".to_owned() } else { (index + 1).to_string() }
    }

    fn pji(&self) -> String {
        format!("{:.2}%", 100.0 * self.score.pji())
    }
}

/// The percentage that `score` took of the points that it played for.
fn share(score: &Score) -> u32 {
    (100 * score.points()).checked_div(WIN_POINTS * score.games()).unwrap_or(0)
}
