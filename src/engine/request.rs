use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Analysis;
use crate::platform::clock::{self, Instant};
use crate::search::{MAX_DEPTH, Meter, Purpose};

/// Ends a search from another thread. The search still returns its best move so far.
///
/// A stopper stays stopped, so it also ends a search that has yet to begin: make one for each.
#[derive(Clone, Debug, Default)]
pub struct Stopper(pub(super) Arc<AtomicBool>);

impl Stopper {
    /// Ends the searches that were given this stopper.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stopper::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What one search should do beyond the engine's options.
pub struct Request<'a> {
    pub(super) started: Instant,
    pub(super) deadline: Option<Instant>,
    pub(super) stopper: Stopper,
    pub(super) lines: usize,
    pub(super) max_depth: Option<i32>,
    pub(super) purpose: Purpose,
    pub(super) is_endless: bool,
    pub(super) on_this_thread: bool,
    pub(crate) meter: Option<&'a Meter>,
    pub(super) progress: Option<&'a (dyn Fn(&Analysis) + Sync)>,
}

impl<'a> Request<'a> {
    /// A search for a move to play, on a clock that starts now. A forced move comes at once, so
    /// its score is rough.
    pub fn to_play() -> Self {
        Self {
            started: clock::now(),
            deadline: None,
            stopper: Stopper::default(),
            lines: 1,
            max_depth: None,
            purpose: Purpose::Move,
            is_endless: false,
            on_this_thread: false,
            meter: None,
            progress: None,
        }
    }

    /// A search for the best `lines` moves, on a clock that starts now. It thinks about a forced
    /// move too, for the sake of its score and verdict.
    pub fn to_analyse(lines: usize) -> Self {
        Self { lines: lines.max(1), purpose: Purpose::Score, ..Self::to_play() }
    }

    /// Searches at full strength until it is stopped, or has no more to learn. The options' time,
    /// node limit and level are ignored.
    #[must_use]
    pub fn endless(self) -> Self {
        Self { is_endless: true, ..self }
    }

    /// Counts the time a move from `started`, such as the moment before waiting for a lock.
    #[must_use]
    pub fn started_at(self, started: Instant) -> Self {
        Self { started, ..self }
    }

    /// Ends the search at `deadline`, even one that is limited by nodes or by a level.
    #[must_use]
    pub fn ending_by(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Ends the search once it has finished a depth of `plies`, if nothing ends it sooner. A depth
    /// that no search reaches changes nothing.
    #[must_use]
    pub fn to_depth(self, plies: u32) -> Self {
        let max_depth = plies.max(1).try_into().ok().filter(|&plies| plies < MAX_DEPTH);
        Self { max_depth, ..self }
    }

    /// Lets `stopper` end the search.
    #[must_use]
    pub fn stopped_by(self, stopper: &Stopper) -> Self {
        Self { stopper: stopper.clone(), ..self }
    }

    /// Searches on the caller's stack, which must be ample. On a busy machine, handing a very
    /// short search to a new thread takes longer than the search.
    #[cfg(feature = "internals")]
    #[must_use]
    pub fn on_this_thread(self) -> Self {
        Self { on_this_thread: true, ..self }
    }

    /// Calls `progress`, on a search thread, after each depth.
    #[must_use]
    pub fn reporting_to(self, progress: &'a (dyn Fn(&Analysis) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }
}
