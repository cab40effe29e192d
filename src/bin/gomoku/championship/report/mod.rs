//! The championship's page: standings, tables, the arithmetic of each grade, and every game.

mod data;
mod rows;

use std::io::Write;

use askama::Template;

use super::event::Event;
use super::grade::{Formula, Range};
use super::played::Played;
use super::results::Results;
use super::standings::{Appearance, Score, WIN_POINTS};
use crate::arena::Cause;
use crate::pages::{both, decimal, either, pair};
use data::{GAMES_A_BLOCK, MoveBlock, ReportData};
use rows::PlayerRow;

/// With more players than this, a section is laid out only when the reader comes near it.
const LARGE_CLASS: usize = 20;

const STYLE: &str = include_str!("report.css");
/// Each file uses only those before it.
const SCRIPT: &str =
    concat!(include_str!("games.js"), include_str!("filters.js"), include_str!("report.js"));

#[derive(Template)]
#[template(path = "championship/report/report.html")]
struct ReportPage<'a> {
    event: &'a Event,
    /// In the order of the standings.
    rows: Vec<PlayerRow<'a>>,
    range: Range,
    games: &'a [&'a Played],
    played: Count,
    forfeited: Count,
    data: ReportData<'a>,
}

/// A number of games.
struct Count {
    all: usize,
    /// How many of them a benchmark played.
    ungraded: usize,
}

pub fn write(results: &Results<'_>, file: &mut dyn Write) -> anyhow::Result<()> {
    let event = &results.journal.event;
    // Games finish in any order, and the page should not depend on it.
    let mut games: Vec<_> = results.journal.games.iter().collect();
    games.sort_by_key(|game| &game.fixture);
    let forfeited = games.iter().filter(|game| game.faults.iter().any(Option::is_some));
    let page = ReportPage {
        event,
        rows: rows::rows(results, &games),
        range: results.range,
        games: &games,
        played: Count::of(event, games.iter().copied()),
        forfeited: Count::of(event, forfeited.copied()),
        data: ReportData::new(event, &games),
    };
    Ok(page.write_into(file)?)
}

impl Count {
    fn of<'a>(event: &Event, games: impl Iterator<Item = &'a Played> + Clone) -> Self {
        let is_ungraded = |game: &&Played| {
            Appearance::both(event, game).iter().any(|side| event.players[side.player].benchmark)
        };
        Self { all: games.clone().count(), ungraded: games.filter(is_ungraded).count() }
    }
}

impl ReportPage<'_> {
    fn has_benchmark(&self) -> bool {
        self.event.players.iter().any(|player| player.benchmark)
    }

    /// What a link adds to its filters, so that it lists the games that `row`'s figures count.
    fn counted_games(&self, row: &PlayerRow<'_>) -> &'static str {
        if self.has_benchmark() && !row.player.benchmark { "&graded=yes" } else { "" }
    }

    fn move_blocks(&self) -> impl Iterator<Item = MoveBlock<'_>> {
        self.games.chunks(GAMES_A_BLOCK).map(|games| MoveBlock(games, self.event.rule.0))
    }
}

/// The percentage that `score` took of the points that it played for.
fn share(score: &Score) -> u32 {
    (100 * score.points()).checked_div(WIN_POINTS * score.games()).unwrap_or(0)
}

/// A cause's name in the journal, which the page's data and address use too.
fn cause_key(cause: Cause) -> serde_json::Result<String> {
    serde_json::from_value(serde_json::to_value(cause)?)
}
