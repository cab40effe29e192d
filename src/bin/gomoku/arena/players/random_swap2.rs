//! A player that leaves its decisions in Swap2 to chance, to measure real ones against.

use std::time::Duration;

use anyhow::Context;
use gomoku::game::{Board, Swap2Decision, Swap2Stage};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::player::{Contender, Decided, Move, Player, Seat};
use crate::arena::Failure;

/// Places stones on any free cells, and makes each choice as often. Its moves are its own.
pub struct RandomSwap2(pub Box<dyn Contender>);

impl Contender for RandomSwap2 {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(seat.seed);
        random.set_stream(1 + seat.colour.index() as u64);
        Ok(Box::new(RandomChooser { player: self.0.start(seat)?, random }))
    }
}

struct RandomChooser {
    player: Box<dyn Player>,
    random: ChaCha8Rng,
}

impl Player for RandomChooser {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        self.player.play(board)
    }

    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        let mut cells: Vec<_> = board.empty_cells().collect();
        cells.shuffle(&mut self.random);
        let stage = Swap2Stage::of(board).context("no decision is due")?;
        let all = (0..=3).filter_map(|stones| Swap2Decision::from_cells(&cells[..stones]));
        let admitted: Vec<_> = all.filter(|&decision| stage.admits(decision)).collect();
        match *admitted.choose(&mut self.random).context("no decision is admitted")? {
            Swap2Decision::TakeSecond(_) => {
                let Move { cell, time } = self.player.play(board)?;
                Ok(Decided { decision: Swap2Decision::TakeSecond(cell), time })
            }
            decision => Ok(Decided { decision, time: Duration::ZERO }),
        }
    }
}
