//! The process's one global game, behind its mutex.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use once_cell::sync::Lazy;
use parking_lot::{Mutex, MutexGuard};

use super::guarded_engine::{BLACK_FIRST, GuardedEngine, restart_under};
use super::status::{GOMOKU_ERROR_NOT_STARTED, Refusal, Result};
use crate::game::{Cell, Size};
use crate::platform::environment::process_id;
use crate::{Engine, Options};

static GLOBAL: Lazy<Mutex<GlobalGame>> = Lazy::new(Mutex::default);

/// How long a call waits for the lock before it is refused as busy. It is most of the time for a
/// move, so that the call still ends by its deadline.
static PATIENCE_MS: AtomicU64 = AtomicU64::new(MAX_PATIENCE_MS);
const MAX_PATIENCE_MS: u64 = 900;

#[derive(Default)]
pub(super) struct GlobalGame {
    /// What `gomoku_set_option` has set, for this game and those that follow.
    chosen: BTreeMap<&'static str, u64>,
    current: Option<Current>,
}

struct Current {
    engine: GuardedEngine,
    turn: Turn,
    created_with: Options,
}

/// What the engine did last.
#[derive(Default)]
pub(super) struct Turn {
    pub last_move: Option<Cell>,
    /// It has placed stones of Swap2, and the opponent has yet to take a colour.
    pub awaits_choice: bool,
}

impl Turn {
    pub fn played(cell: Cell) -> Self {
        Self { last_move: Some(cell), awaits_choice: false }
    }
}

impl GlobalGame {
    pub fn lock() -> Result<MutexGuard<'static, Self>> {
        abandon_a_parents_call();
        let patience = Duration::from_millis(PATIENCE_MS.load(Ordering::Relaxed));
        GLOBAL.try_lock_for(patience).ok_or_else(Refusal::busy)
    }

    /// Lends the engine, with its last turn, to `action`.
    pub fn with<T>(action: impl FnOnce(&mut Engine, &mut Turn) -> Result<T>) -> Result<T> {
        let not_started = || Refusal::new(GOMOKU_ERROR_NOT_STARTED, "no game has been started");
        let mut global = Self::lock()?;
        let Current { engine, turn, .. } = global.current.as_mut().ok_or_else(not_started)?;
        engine.with(|engine| action(engine, turn))
    }

    fn options_for_new_game(&self) -> Result<Options> {
        let mut options = Options::from_env()?;
        self.chosen.iter().try_for_each(|(key, &value)| options.set(key, value))?;
        Ok(options)
    }

    /// Begins a game, in which `open` has the first turn. If that is refused, the old game stays.
    pub fn start(
        &mut self,
        size: Size,
        open: impl FnOnce(&mut Engine) -> Result<Turn>,
    ) -> Result<()> {
        let options = self.options_for_new_game()?;
        let open = |engine: &mut Engine| {
            set_patience(engine.options());
            open(engine)
        };
        match &mut self.current {
            // Restarting in place never holds two tables at once.
            Some(current) if current.created_with == options && !current.engine.has_failed() => {
                current.turn = current.engine.with(|engine| {
                    let before = engine.board().clone();
                    restart_under(engine, options.rule(), size)?;
                    open(engine).inspect_err(|_| engine.set_board(before))
                })?;
            }
            current => {
                let mut engine = GuardedEngine::new(size, options.clone());
                let turn = engine.with(open)?;
                *current = Some(Current { engine, turn, created_with: options });
            }
        }
        Ok(())
    }

    pub fn set_option(&mut self, key: &str, value: u64) -> Result<()> {
        match &mut self.current {
            Some(Current { engine, .. }) if key != BLACK_FIRST => {
                engine.set_option(key, value)?;
                set_patience(engine.options());
            }
            _ => Options::default().set(key, value)?,
        }
        self.chosen.extend(Options::keys().find(|&known| known == key).map(|key| (key, value)));
        Ok(())
    }

    pub fn get_option(&mut self, key: &str) -> Result<u64> {
        match &mut self.current {
            Some(Current { engine, .. }) if key != BLACK_FIRST => engine.get_option(key),
            _ => Ok(self.options_for_new_game()?.get(key)?),
        }
    }

    pub fn release(&mut self) {
        *self = Self::default();
        set_patience(&Options::default());
    }
}

/// The child of a `fork` that came during another thread's call has the lock, but not that thread. Its
/// game is half played, so the child is left with none.
fn abandon_a_parents_call() {
    static LAST_CALLER: Mutex<u32> = Mutex::new(0);
    let mut last_caller = LAST_CALLER.lock();
    if std::mem::replace(&mut *last_caller, process_id()) != process_id() && GLOBAL.is_locked() {
        // SAFETY: no thread of this process has taken the lock yet, or can while `LAST_CALLER` is held.
        // The old game is overwritten without being read.
        unsafe {
            GLOBAL.data_ptr().write(GlobalGame::default());
            GLOBAL.force_unlock();
        }
    }
}

fn set_patience(options: &Options) {
    let patience = (options.time().as_millis() as u64 * 9 / 10).min(MAX_PATIENCE_MS);
    PATIENCE_MS.store(patience, Ordering::Relaxed);
}
