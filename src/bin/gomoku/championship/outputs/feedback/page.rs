//! One student's page. It holds no one else's grade, lateness or error messages.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use gomoku::game::{Colour, Rule, Size};
use serde::Serialize;

use crate::arena::{Cause, Fault};
use crate::championship::event::{BoardSize, Event, Participant, RuleName};
use crate::championship::grade::{Formula, Grade, Range};
use crate::championship::lateness::Delivery;
use crate::championship::played::{Ending, Played};
use crate::championship::results::Results;
use crate::championship::standings::{Appearance, Score};
use crate::pages::{ForfeitText, both, decimal, either, pair};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

#[derive(Template)]
#[template(path = "championship/outputs/feedback/page.html")]
struct FeedbackPage<'a> {
    event: &'a Event,
    player: &'a Participant,
    score: Score,
    grade: Grade,
    range: Range,
    delivery: Option<&'a Delivery>,
    /// By the opponent's place.
    opponents: BTreeMap<usize, Encounters<'a>>,
    /// Of the games that count.
    forfeits: BTreeMap<Cause, OwnForfeits>,
    data: Replays<'a>,
}

/// All the games against one opponent.
struct Encounters<'a> {
    player: &'a Participant,
    score: Score,
    games: Vec<Chip>,
}

/// A link to one game.
struct Chip {
    /// From 1.
    number: usize,
    board: BoardSize,
    colour: Colour,
    score: Score,
}

/// All the forfeits of one cause.
struct OwnForfeits {
    count: usize,
    first_number: usize,
    first_size: Size,
    first: ForfeitText,
}

/// What `page.js` reads, and describes.
#[derive(Serialize)]
struct Replays<'a> {
    rule: RuleName,
    names: Vec<&'a str>,
    forfeits: Vec<ForfeitText>,
    games: Vec<Replayed<'a>>,
}

#[derive(Serialize)]
struct Replayed<'a> {
    players: [usize; 2],
    size: BoardSize,
    moves: &'a str,
    marks: String,
    opening: usize,
    won: bool,
    millis: Vec<u32>,
    forfeits: [Option<usize>; 2],
}

pub fn render(
    results: &Results<'_>,
    place: usize,
    grade: Grade,
    mut games: Vec<(Appearance, &Played)>,
) -> askama::Result<String> {
    let event = &results.journal.event;
    let names = event.players.iter().map(Participant::label).collect();
    let mut page = FeedbackPage {
        event,
        player: &event.players[place],
        score: results.standings.0[place],
        grade,
        range: results.range,
        delivery: results.lateness.delivery(place),
        opponents: BTreeMap::new(),
        forfeits: BTreeMap::new(),
        data: Replays { rule: event.rule, names, forfeits: Vec::new(), games: Vec::new() },
    };
    games.sort_by_key(|(side, game)| {
        (side.opponent, game.fixture.board, game.fixture.round, side.colour.index())
    });
    // A compiler's message would otherwise be there once for each game.
    let mut known = HashMap::new();
    for (side, game) in &games {
        page.data.add(side, game, &mut known);
        page.add(side, game);
    }
    page.render()
}

impl FeedbackPage<'_> {
    /// Lists the game that `data` has just gained.
    fn add(&mut self, side: &Appearance, game: &Played) {
        let number = self.data.games.len();
        let mut score = Score::default();
        score.add(game, side.colour);
        let player = &self.event.players[side.opponent];
        let opponent = self.opponents.entry(side.opponent);
        let opponent =
            opponent.or_insert(Encounters { player, score: Score::default(), games: Vec::new() });
        opponent.score.add(game, side.colour);
        opponent.games.push(Chip { number, board: game.fixture.board, colour: side.colour, score });
        if let Some(fault) = game.faults[side.colour.index()].as_ref().filter(|_| side.counts) {
            let first = || OwnForfeits {
                count: 0,
                first_number: number,
                first_size: game.fixture.board.0,
                first: fault.into(),
            };
            self.forfeits.entry(fault.cause).or_insert_with(first).count += 1;
        }
    }

    /// What `gomoku check` needs to be told of the championship.
    fn check_options(&self) -> String {
        let rule = Some(self.event.rule.0).filter(|&rule| rule != Rule::Freestyle);
        let rule = rule.map(|rule| format!(" --rule {rule}")).unwrap_or_default();
        rule + if self.event.swap2 { " --swap2" } else { "" }
    }

    fn has_benchmark(&self) -> bool {
        self.opponents.values().any(|opponent| opponent.player.benchmark)
    }
}

impl<'a> Replays<'a> {
    fn add(
        &mut self,
        side: &Appearance,
        game: &'a Played,
        known: &mut HashMap<(Cause, &'a str), usize>,
    ) {
        let mut index_of = |colour: Colour, fault: &'a Fault| {
            // An opponent's message may quote its source. An illegal move is there for all to see.
            let is_shown = colour == side.colour || fault.cell().is_some();
            let detail = if is_shown { fault.detail.as_str() } else { "" };
            *known.entry((fault.cause, detail)).or_insert_with(|| {
                self.forfeits.push((&Fault::new(fault.cause, detail)).into());
                self.forfeits.len() - 1
            })
        };
        let forfeits = Colour::BOTH
            .map(|colour| Some(index_of(colour, game.faults[colour.index()].as_ref()?)));
        self.games.push(Replayed {
            players: Colour::BOTH
                .map(|colour| if colour == side.colour { side.player } else { side.opponent }),
            size: game.fixture.board,
            moves: &game.moves,
            marks: game.marks(self.rule.0),
            opening: game.placed,
            won: game.result != Ending::Draw && forfeits == [None; 2],
            millis: game.micros.iter().map(|micros| micros.div_ceil(1000)).collect(),
            forfeits,
        });
    }
}

impl Chip {
    fn class(&self) -> &'static str {
        match self.score {
            Score { forfeits: 1, .. } => "bad",
            Score { wins: 1, .. } => "good",
            _ => "muted",
        }
    }
}
