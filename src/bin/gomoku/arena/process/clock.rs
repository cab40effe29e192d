//! The time that a player has for one answer.

use std::time::{Duration, Instant};

use crate::arena::{Cause, Failure};

/// A time limit.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit {
    /// What the player is told.
    pub time: Duration,
    /// How much later an answer is still accepted.
    pub tolerance: Duration,
}

/// A time limit that is running.
pub struct Clock {
    started: Instant,
    limit: TimeLimit,
    cause: Cause,
}

impl Clock {
    /// The clock of a move.
    pub fn for_move(limit: TimeLimit) -> Self {
        Self { started: Instant::now(), limit, cause: Cause::Timeout }
    }

    /// The clock of work before the game, whose lateness is a fault of kind `cause`.
    pub fn for_setup(time: Duration, cause: Cause) -> Self {
        Self { cause, ..Self::for_move(TimeLimit { time, tolerance: Duration::ZERO }) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time left, or the fault of having none.
    pub fn left(&self) -> Result<Duration, Failure> {
        (self.limit.time + self.limit.tolerance).checked_sub(self.elapsed()).ok_or_else(|| {
            Failure::player(self.cause, format!("> {} ms", self.limit.time.as_millis()))
        })
    }
}
