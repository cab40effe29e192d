//! The time that a player has for one answer.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::arena::fault::phrases::FOR_THE_GAME;
use crate::arena::{Cause, Failure, Fault};

/// A time limit.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit {
    /// What the player is told.
    pub time: Duration,
    /// How much later an answer is still accepted.
    pub tolerance: Duration,
    pub game: Option<GameTime>,
}

/// The time for all of a player's moves in one game.
#[derive(Clone, Copy, Debug)]
pub struct GameTime {
    pub whole: Duration,
    /// What each move adds, once it is made.
    pub increment: Duration,
}

impl TimeLimit {
    /// A limit whose tolerance, a twentieth, covers only the passing of messages.
    pub fn strict(time: Duration) -> Self {
        Self { time, tolerance: time / 20, game: None }
    }
}

/// A player's time through one game.
pub struct GameClock {
    pub limit: TimeLimit,
    /// None if only its moves are limited.
    pub left: Option<Duration>,
}

impl GameClock {
    pub fn new(limit: TimeLimit) -> Self {
        Self { limit, left: limit.game.map(|game| game.whole) }
    }

    /// The clock of its next move, which ends with the move's time or the game's.
    pub fn start_move(&self) -> Clock {
        let left = self.left.filter(|&left| left <= self.limit.time);
        let game = self.limit.game.filter(|_| left.is_some());
        Clock::for_move(TimeLimit { time: left.unwrap_or(self.limit.time), game, ..self.limit })
    }

    pub fn end_move(&mut self, time: Duration) {
        let clock = self.left.zip(self.limit.game);
        self.left = clock.map(|(left, game)| left.saturating_sub(time) + game.increment);
    }
}

/// A time limit that is running.
pub struct Clock {
    started: Instant,
    /// It has the game's time only if that is what runs out first.
    limit: TimeLimit,
    cause: Cause,
    stalled: Cell<bool>,
}

impl Clock {
    /// The clock of a move.
    pub fn for_move(limit: TimeLimit) -> Self {
        Self { started: Instant::now(), limit, cause: Cause::Timeout, stalled: Cell::new(false) }
    }

    /// The clock of work before the game, whose lateness is a fault of kind `cause`.
    pub fn for_setup(time: Duration, cause: Cause) -> Self {
        let limit = TimeLimit { time, tolerance: Duration::ZERO, game: None };
        Self { cause, ..Self::for_move(limit) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether it times work before the game.
    pub fn is_for_startup(&self) -> bool {
        self.cause == Cause::Startup
    }

    /// Notes that the whole machine stood still while this clock ran.
    pub fn note_stall(&self) {
        self.stalled.set(true);
    }

    /// The time left, or the fault of having none.
    pub fn left(&self) -> Result<Duration, Failure> {
        (self.limit.time + self.limit.tolerance).checked_sub(self.elapsed()).ok_or_else(|| {
            let detail = match self.limit.game {
                Some(game) => format!("> {} ms {FOR_THE_GAME}", game.whole.as_millis()),
                None => format!("> {} ms", self.limit.time.as_millis()),
            };
            let fault = Fault::new(self.cause, detail);
            Failure::Player(Fault { in_doubt: self.stalled.get(), ..fault })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_has_the_lesser_of_its_own_time_and_what_the_game_has_left() {
        let ms = Duration::from_millis;
        let game = Some(GameTime { whole: ms(1000), increment: ms(10) });
        let mut clock = GameClock::new(TimeLimit { time: ms(600), tolerance: ms(50), game });
        let allowed = [550, 500, 5].map(|used| {
            let allowed = clock.start_move().limit.time;
            clock.end_move(ms(used));
            allowed
        });
        assert_eq!((allowed, clock.left), ([600, 460, 10].map(ms), Some(ms(15))));
    }
}
