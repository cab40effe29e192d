//! Speaks up while a program with no clock takes long over a move.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use gomoku::game::Board;

use crate::arena::Failure;
use crate::arena::players::{Contender, Decided, Move, Player, Seat};

const FIRST_NOTICE: Duration = Duration::from_secs(5);
const BETWEEN_NOTICES: Duration = Duration::from_secs(30);

/// Is told, now and then, how long a move has taken so far.
pub type Notice = Arc<dyn Fn(Duration) + Send + Sync>;

/// A contender, or one of its players, with whom to tell of its long moves.
pub struct Awaited<T>(pub T, pub Notice);

impl<T: Contender> Contender for Awaited<T> {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(Awaited(self.0.start(seat)?, Arc::clone(&self.1))))
    }
}

impl Player for Awaited<Box<dyn Player>> {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        self.wait_for(|player| player.play(board))
    }

    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        self.wait_for(|player| player.decide(board))
    }
}

impl Awaited<Box<dyn Player>> {
    fn wait_for<T>(&mut self, ask: impl FnOnce(&mut dyn Player) -> T) -> T {
        let Self(player, notice) = self;
        let (thinking, has_moved) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let (started, mut wait) = (Instant::now(), FIRST_NOTICE);
                while has_moved.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    notice(started.elapsed());
                    wait = BETWEEN_NOTICES;
                }
            });
            let _thinking = thinking;
            ask(&mut **player)
        })
    }
}
