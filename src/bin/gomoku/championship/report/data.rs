//! The games, as the page's script reads them. `games.js` describes each field.
//!
//! A large class plays tens of millions of moves. So that its page still opens quickly, the JSON
//! holds only what the filters need, and the moves are plain text that is read a game at a time.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

use gomoku::game::{Rule, parse_moves};
use serde::Serialize;

use crate::arena::{Cause, Fault};
use crate::championship::event::{BoardSize, Event, RuleName};
use crate::championship::names::slug;
use crate::championship::played::{Ending, Played};
use crate::championship::standings::Appearance;
use crate::pages::ForfeitText;

/// How many games share one element of the page.
pub const GAMES_A_BLOCK: usize = 500;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportData<'a> {
    players: Vec<PlayerData<'a>>,
    rule: RuleName,
    boards: &'a [BoardSize],
    /// The words of each cause that occurs.
    causes: BTreeMap<Cause, [&'static str; 2]>,
    forfeits: Vec<ForfeitData>,
    games: Vec<GameRow>,
    games_a_block: usize,
}

#[derive(Serialize)]
struct PlayerData<'a> {
    name: &'a str,
    slug: String,
    benchmark: bool,
}

#[derive(Serialize)]
struct ForfeitData {
    cause: Cause,
    #[serde(flatten)]
    text: ForfeitText,
}

/// White, black, the board, the round, the result, white's and black's forfeits, whether there is a
/// log, the stones placed in Swap2, and whether it swapped. Players, boards and forfeits are indices.
#[derive(Serialize)]
struct GameRow(usize, usize, usize, u32, u8, Option<usize>, Option<usize>, u8, usize, u8);

impl<'a> ReportData<'a> {
    pub fn new(event: &'a Event, games: &[&'a Played]) -> Self {
        let players = event.players.iter().map(|player| PlayerData {
            name: player.label(),
            slug: slug(&player.name),
            benchmark: player.benchmark,
        });
        // A compiler's message would otherwise be there once for each game.
        let (mut forfeits, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |fault: &'a Fault| {
            *indices.entry((fault.cause, &fault.detail)).or_insert_with(|| {
                forfeits.push(ForfeitData { cause: fault.cause, text: fault.into() });
                forfeits.len() - 1
            })
        };
        let rows = games.iter().map(|game| {
            let [white, black] = Appearance::both(event, game).map(|side| side.player);
            let [by_white, by_black] =
                game.faults.each_ref().map(|fault| fault.as_ref().map(&mut index_of));
            let result = match game.result {
                Ending::WhiteWins => 0,
                Ending::BlackWins => 1,
                Ending::Draw => 2,
                Ending::BothForfeit => 3,
            };
            let (board, round) = (board_index(event, game), game.fixture.round);
            let (log, swapped) = (game.has_log.into(), game.swapped.into());
            GameRow(
                white,
                black,
                board,
                round,
                result,
                by_white,
                by_black,
                log,
                game.placed,
                swapped,
            )
        });
        let games = rows.collect();
        Self {
            players: players.collect(),
            rule: event.rule,
            boards: &event.boards,
            causes: forfeits.iter().map(|forfeit| (forfeit.cause, forfeit.text.words)).collect(),
            forfeits,
            games,
            games_a_block: GAMES_A_BLOCK,
        }
    }
}

pub fn board_index(event: &Event, game: &Played) -> usize {
    event.boards.iter().position(|&board| board == game.fixture.board).unwrap_or(0)
}

/// A line for each game. A move is its column's letter, its row's letter, and its time in tenths of
/// a millisecond, as in `hh12`. The rule's marks follow, after a space.
pub struct MoveBlock<'a>(pub &'a [&'a Played], pub Rule);

impl Display for MoveBlock<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for game in self.0 {
            let cells = parse_moves(&game.moves).map_err(|_| fmt::Error)?;
            for (cell, micros) in cells.iter().zip(&game.micros) {
                let [col, row] = [cell.col, cell.row].map(|index| char::from(b'a' + index));
                write!(f, "{col}{row}{}", micros.div_ceil(100))?;
            }
            writeln!(f, " {}", game.marks(self.1))?;
        }
        Ok(())
    }
}
