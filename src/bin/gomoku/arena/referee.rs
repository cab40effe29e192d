//! Plays one game, and says how it ended.

use std::time::Duration;

use gomoku::game::{Board, Colour, Outcome, Rule, Size, Swap2Stage};

use super::players::{Contender, Decided, Player, Seat};
use super::{Fault, Log};

/// Gomocup's judge calls a game of renju drawn with so many cells left, where the first player
/// would soon rather pass. We do so on boards as large as its own.
const RENJU_DRAW_CELLS: usize = 25;
const RENJU_DRAW_AREA: usize = 15 * 15;

/// How games are played. The default is the course's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub rule: Rule,
    /// Whether they open with Swap2.
    pub swap2: bool,
}

impl Rules {
    pub fn empty_board(self, size: Size) -> Board {
        Board::under(self.rule, size)
    }
}

/// A finished game. Arrays are indexed by colour.
pub struct RefereedGame {
    /// The opening, and every move after it that was no fault.
    pub board: Board,
    /// The time of each move after the opening, of which Swap2's placed stones are part.
    pub times: Vec<Duration>,
    pub faults: [Option<Fault>; 2],
    pub logs: [Log; 2],
    /// Whether Swap2 gave white to the second seat.
    pub is_swapped: bool,
}

impl RefereedGame {
    /// The result on the board; none after a forfeit.
    pub fn outcome(&self) -> Option<Outcome> {
        let (board, area) = (&self.board, self.board.size().area());
        let is_called_drawn = board.rule() == Rule::Renju
            && area >= RENJU_DRAW_AREA
            && board.empty_cells().count() <= RENJU_DRAW_CELLS;
        board.outcome().or(is_called_drawn.then_some(Outcome::Draw))
    }

    /// The colour of the contender that was seated as `seated`.
    pub fn colour_of(&self, seated: Colour) -> Colour {
        if self.is_swapped { seated.opponent() } else { seated }
    }

    /// The number of moves that the players were given.
    pub fn opening_length(&self) -> usize {
        self.board.moves().len() - self.times.len()
    }

    /// The moves that `colour` chose: the time of each, and its number from 1.
    pub fn times_of(&self, colour: Colour) -> impl Iterator<Item = (Duration, usize)> {
        let numbered = self.times.iter().copied().zip(self.opening_length() + 1..);
        numbered.filter(move |(_, number)| (number - 1) % 2 == colour.index())
    }
}

type Players = [Option<Box<dyn Player>>; 2];

/// Plays from `opening` to the end, with `contenders` as white and black. The opening's rule says
/// who has won. With `swap2` it is an empty board, and they are the first seat and the second.
///
/// An error is the machine's: whatever a player does ends in a game.
pub fn play(
    contenders: [&dyn Contender; 2],
    opening: Board,
    swap2: bool,
    seed: u64,
) -> anyhow::Result<RefereedGame> {
    let mut game = RefereedGame {
        board: opening,
        times: Vec::new(),
        faults: [None, None],
        logs: Default::default(),
        is_swapped: false,
    };
    let mut players: Players = [None, None];
    // Black starts first, as in the course's example.
    for colour in [Colour::Black, Colour::White] {
        let side = colour.index();
        let seat = Seat {
            rule: game.board.rule(),
            size: game.board.size(),
            colour,
            seed,
            log: game.logs[side].clone(),
        };
        match contenders[side].start(&seat) {
            Ok(player) => players[side] = Some(player),
            Err(failure) => {
                game.faults[side] = Some(Fault { before_play: true, ..failure.into_fault()? });
            }
        }
    }
    if swap2 && !choose_colours(&mut game, &mut players)? {
        return Ok(game);
    }
    // The first mover is asked even if its opponent has failed: white's `start` is its first
    // move, and if both fail, both forfeit.
    while game.outcome().is_none() {
        let side = game.board.to_move().index();
        let Some(player) = &mut players[side] else { break };
        match player.play(&game.board) {
            Ok(answer) => {
                game.board.play(answer.cell)?;
                game.times.push(answer.time);
            }
            Err(failure) => {
                game.faults[side] = Some(failure.into_fault()?);
                break;
            }
        }
    }
    Ok(game)
}

/// Plays Swap2, and says whether it ended with no forfeit. Until then, the first seat is white.
fn choose_colours(game: &mut RefereedGame, players: &mut Players) -> anyhow::Result<bool> {
    loop {
        let seat = Swap2Stage::of(&game.board)?.seat();
        let Some(player) = &mut players[seat] else { return Ok(false) };
        let Decided { decision, time } = match player.decide(&game.board) {
            Ok(decided) => decided,
            Err(failure) => {
                game.faults[seat] = Some(failure.into_fault()?);
                return Ok(false);
            }
        };
        decision.apply(&mut game.board)?;
        if let Some(colour) = decision.colour() {
            game.times.extend(decision.cells().iter().map(|_| time));
            game.is_swapped = colour.index() != seat;
            if game.is_swapped {
                players.reverse();
                game.logs.reverse();
            }
            return Ok(true);
        }
    }
}
