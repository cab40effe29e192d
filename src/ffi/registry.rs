//! The engines behind handles, and who may use each of them now.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use once_cell::sync::Lazy;
use parking_lot::{Condvar, Mutex};

use super::game::Game;
use super::status::{GOMOKU_ERROR_BAD_HANDLE, Refusal, Result};
use super::values::GomokuHandle;
use crate::{Engine, Request, Stopper};

/// A stopped search ends in moments, unless its thread is gone, as after `fork`.
const LONGEST_STOP: Duration = Duration::from_secs(10);

static SLOTS: Mutex<BTreeMap<GomokuHandle, Arc<Slot>>> = Mutex::new(BTreeMap::new());

/// Counts up from the clock, so that a handle saved in a Lisp image is stale in the next process.
static NEXT_HANDLE: Lazy<AtomicU64> = Lazy::new(|| {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    AtomicU64::new(now.as_micros() as u64 + 1)
});

struct Slot {
    state: Mutex<State>,
    search_ended: Condvar,
}

/// A search takes the game out of its slot, so the lock is only ever held briefly.
enum State {
    Idle(Box<Game>),
    Searching(Stopper),
    Freed,
}

fn bad_handle(handle: GomokuHandle) -> Refusal {
    Refusal::new(GOMOKU_ERROR_BAD_HANDLE, format!("engine {handle} was freed, or never made"))
}

fn find(handle: GomokuHandle) -> Result<Arc<Slot>> {
    SLOTS.lock().get(&handle).cloned().ok_or_else(|| bad_handle(handle))
}

impl State {
    fn idle(&mut self, handle: GomokuHandle) -> Result<&mut Game> {
        match self {
            Self::Idle(game) => Ok(game),
            Self::Searching(_) => Err(Refusal::busy()),
            Self::Freed => Err(bad_handle(handle)),
        }
    }
}

pub(super) fn add(game: Game) -> GomokuHandle {
    let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
    let state = Mutex::new(State::Idle(Box::new(game)));
    SLOTS.lock().insert(handle, Arc::new(Slot { state, search_ended: Condvar::new() }));
    handle
}

/// Lends the game to a brief `action`.
pub(super) fn with_game<T>(
    handle: GomokuHandle,
    action: impl FnOnce(&mut Game) -> Result<T>,
) -> Result<T> {
    action(find(handle)?.state.lock().idle(handle)?)
}

/// Lends the engine to a brief `action`.
pub(super) fn with_engine<T>(
    handle: GomokuHandle,
    action: impl FnOnce(&mut Engine) -> Result<T>,
) -> Result<T> {
    with_game(handle, |game| game.with(action))
}

/// Lends the engine to `search`, with a request that other threads can stop.
pub(super) fn with_search<T>(
    handle: GomokuHandle,
    request: Request<'_>,
    search: impl FnOnce(&mut Engine, &Request<'_>) -> Result<T>,
) -> Result<T> {
    let (slot, stopper) = (find(handle)?, Stopper::default());
    let request = request.stopped_by(&stopper);
    let mut lent = {
        let mut state = slot.state.lock();
        state.idle(handle)?;
        mem::replace(&mut *state, State::Searching(stopper))
    };
    let result = lent.idle(handle).and_then(|game| game.with(|engine| search(engine, &request)));
    *slot.state.lock() = lent;
    slot.search_ended.notify_all();
    result
}

pub(super) fn stop(handle: GomokuHandle) -> Result<()> {
    if let State::Searching(stopper) = &*find(handle)?.state.lock() {
        stopper.stop();
    }
    Ok(())
}

pub(super) fn free(handle: GomokuHandle) -> Result<()> {
    let slot = SLOTS.lock().remove(&handle).ok_or_else(|| bad_handle(handle))?;
    let mut state = slot.state.lock();
    while let State::Searching(stopper) = &*state {
        stopper.stop();
        if slot.search_ended.wait_for(&mut state, LONGEST_STOP).timed_out() {
            break;
        }
    }
    *state = State::Freed;
    Ok(())
}
