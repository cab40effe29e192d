//! The games that try out one player before a championship.

use std::time::Duration;

use gomoku::game::{Board, Cell, Colour, Size};

use crate::arena::Failure;
use crate::arena::entrant::Entrant;
use crate::arena::players::{BuiltIn, Contender, Decided, Move, Player, Seat};
use crate::arena::referee::{RefereedGame, Rules};

/// The sparring partner's nodes a move: enough to make a game of it.
const SPARRING_NODES: u64 = 300;

/// Plays `entrant`, seated as `colour`, under the championship's referee.
pub fn play_trial(
    entrant: &Entrant,
    rules: Rules,
    size: Size,
    colour: Colour,
) -> anyhow::Result<RefereedGame> {
    let options = BuiltIn::small(SPARRING_NODES)?;
    let partner = CornersFirst(BuiltIn { options, reseed: true, limit: None, network: None });
    let mut contenders: [&dyn Contender; 2] = [&partner; 2];
    contenders[colour.index()] = entrant;
    entrant.workshop().referee(contenders, rules, size, 1)
}

/// Takes the corners first, where a player's indices go wrong, and then plays as the engine.
struct CornersFirst<T>(T);

impl Contender for CornersFirst<BuiltIn> {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(CornersFirst(self.0.start(seat)?)))
    }
}

impl Player for CornersFirst<Box<dyn Player>> {
    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        self.0.decide(board)
    }

    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        let (row, col) = (board.size().rows() - 1, board.size().cols() - 1);
        // Two opposite corners a game touch all four edges, and still leave time to defend.
        let corners = match board.to_move() {
            Colour::White => [Cell::new(row, col), Cell::new(0, 0)],
            Colour::Black => [Cell::new(row, 0), Cell::new(0, col)],
        };
        match corners.get(board.moves().len() / 2) {
            Some(&cell) if board.legal_cells().any(|legal| legal == cell) => {
                Ok(Move { cell, time: Duration::ZERO })
            }
            _ => self.0.play(board),
        }
    }
}
