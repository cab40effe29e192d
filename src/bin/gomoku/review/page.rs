//! The review as one offline page.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use gomoku::game::{Cell, Colour, Convention, Outcome, Rule, format_moves};
use gomoku::records::{Record, Ruling};
use gomoku::review::{Finding, Review};
use serde::Serialize;

use super::notes::Notes;
use crate::fouls;
use crate::pages::{ForfeitText, ReplayGame, both, cell_text, either, pair, rule_marks};

const STYLE: &str = include_str!("review.css");
const SCRIPT: &str = concat!(include_str!("../pages/graph.js"), include_str!("review.js"));

#[derive(Template)]
#[template(path = "review/review.html")]
struct ReviewPage<'a> {
    record: &'a Record,
    review: &'a Review,
    notes: Notes,
    /// Why a forbidden point lost the game, by convention and by language.
    foul: Option<[[String; 2]; 2]>,
    data: ReviewData<'a>,
}

#[derive(Serialize)]
struct ReviewData<'a> {
    game: ReplayGame,
    chances: &'a [f64],
    /// By the name that the page's address gives each.
    variations: BTreeMap<String, Variation>,
}

/// `replay.js` describes each field.
#[derive(Serialize)]
struct Variation {
    start: usize,
    moves: String,
    won: bool,
    marks: String,
    back: usize,
}

pub fn to_html(record: &Record, review: &Review) -> Result<String> {
    let notes = Notes::of(record);
    let mut game = ReplayGame::from(record);
    game.forfeits = notes.faults.each_ref().map(|fault| fault.as_ref().map(ForfeitText::from));
    if let Some(forfeit) = review.forfeit {
        game.forfeits[forfeit.colour.index()].get_or_insert_with(|| unexplained_forfeit(record));
    }
    let data =
        ReviewData { game, chances: &review.chances, variations: variations(record, review)? };
    let [course, international] = Convention::ALL.map(|own| fouls::explain(record, own));
    let foul = course.zip(international).map(Into::into);
    Ok(ReviewPage { record, review, notes, foul, data }.render()?)
}

fn unexplained_forfeit(record: &Record) -> ForfeitText {
    let words = match record.ruling {
        Some(Ruling::Timeout(_)) => ["lost on time", "perdeu por tempo"],
        _ => ["lost by forfeit", "perdeu por desclassificação"],
    };
    ForfeitText { words, details: Default::default(), cell: None }
}

fn variations(record: &Record, review: &Review) -> Result<BTreeMap<String, Variation>> {
    let mut variations = BTreeMap::new();
    for Finding { number, better, allowed_win, .. } in &review.findings {
        for (kind, start, moves) in
            [("better", number - 1, better), ("allowed", *number, allowed_win)]
        {
            if !moves.is_empty() {
                let variation = Variation::new(record, start, moves, *number)?;
                variations.insert(format!("{kind}-{number}"), variation);
            }
        }
    }
    Ok(variations)
}

impl Variation {
    fn new(record: &Record, start: usize, moves: &[Cell], back: usize) -> Result<Self> {
        let mut board = record.position(start);
        moves.iter().try_for_each(|&cell| board.play(cell))?;
        let won = matches!(board.outcome(), Some(Outcome::Win(_)));
        Ok(Self { start, moves: format_moves(moves), won, marks: rule_marks(&board), back })
    }
}

impl ReviewPage<'_> {
    fn is_forfeited(&self) -> bool {
        self.data.game.forfeits.iter().any(Option::is_some)
    }

    fn name(&self, colour: Colour) -> [[&str; 2]; 2] {
        Convention::ALL.map(|convention| match self.record.names[colour.index()].as_str() {
            "" => [["White", "O lado branco"], ["Black", "O lado preto"]]
                [convention.colour(colour).index()],
            name => [name; 2],
        })
    }

    fn results(&self) -> [[String; 2]; 2] {
        Convention::ALL.map(|convention| self.result(convention))
    }

    /// How the game ended, in English and in Portuguese.
    fn result(&self, convention: Convention) -> [String; 2] {
        let won = |winner: Colour, how: &str, como: &str| {
            let (side, lado) =
                [("White", "brancas"), ("Black", "pretas")][convention.colour(winner).index()];
            [format!("{side} won{how}"), format!("As {lado} venceram{como}")]
        };
        match (self.record.board.outcome(), self.record.ruling) {
            (Some(Outcome::Win(winner)), _) if self.record.board.foul().is_some() => {
                won(winner, " by the opponent's foul", " por falta do adversário")
            }
            (Some(Outcome::Win(winner)), _) => won(winner, "", ""),
            (Some(Outcome::Draw), _) | (_, Some(Ruling::Draw)) => {
                ["Draw", "Empate"].map(From::from)
            }
            (_, Some(Ruling::Loss(loser))) => won(loser.opponent(), "", ""),
            (_, Some(Ruling::Timeout(loser))) => won(loser.opponent(), " on time", " por tempo"),
            (_, Some(Ruling::Forfeit(loser))) => {
                won(loser.opponent(), " by forfeit", " por desclassificação")
            }
            (_, Some(Ruling::Resignation(loser))) => {
                won(loser.opponent(), " by resignation", " por desistência")
            }
            (_, Some(_)) => ["No result", "Sem resultado"].map(From::from),
            (None, None) => ["Unfinished", "Partida inacabada"].map(From::from),
        }
    }
}
