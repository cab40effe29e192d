//! The course's two calls, and the one game that they share.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use libc::c_char;
use once_cell::sync::Lazy;
use parking_lot::{Mutex, MutexGuard};

use super::game::{Game, play_at, play_best};
use super::guard::{call, call_with_status};
use super::pointers::{MoveOutput, Output, read_key};
use super::status::{GOMOKU_ERROR_BAD_SIZE, GOMOKU_ERROR_NOT_STARTED, Refusal, Result};
use super::values::outcome_code;
use crate::game::{Cell, Colour, Size};
use crate::{Engine, Options, Request};

static GLOBAL: Lazy<Mutex<Global>> = Lazy::new(Mutex::default);

/// How long a call waits for another thread's: little enough to keep its own deadline.
static PATIENCE_MS: AtomicU64 = AtomicU64::new(MAX_PATIENCE_MS);
const MAX_PATIENCE_MS: u64 = 900;

#[derive(Default)]
struct Global {
    /// What `gomoku_set_option` has set, for this game and those that follow.
    chosen: BTreeMap<&'static str, u64>,
    current: Option<Current>,
}

struct Current {
    game: Game,
    colour: Colour,
    created_with: Options,
}

impl Global {
    fn lock() -> Result<MutexGuard<'static, Self>> {
        let patience = Duration::from_millis(PATIENCE_MS.load(Ordering::Relaxed));
        GLOBAL.try_lock_for(patience).ok_or_else(Refusal::busy)
    }

    /// Lends the engine, with its colour, to `action`.
    fn with<T>(action: impl FnOnce(&mut Engine, Colour) -> Result<T>) -> Result<T> {
        let not_started = || Refusal::new(GOMOKU_ERROR_NOT_STARTED, "no game has been started");
        let mut global = Self::lock()?;
        let Current { game, colour, .. } = global.current.as_mut().ok_or_else(not_started)?;
        game.with(|engine| action(engine, *colour))
    }

    fn options_for_new_game(&self) -> Result<Options> {
        let mut options = Options::from_env()?;
        self.chosen.iter().try_for_each(|(key, &value)| options.set(key, value))?;
        Ok(options)
    }

    fn start(&mut self, size: Size, colour: Colour, request: &Request<'_>) -> Result<()> {
        let options = self.options_for_new_game()?;
        let open = |engine: &mut Engine| {
            set_patience(engine.options())?;
            if colour == Colour::White { play_best(engine, request).map(drop) } else { Ok(()) }
        };
        match &mut self.current {
            // Restarting in place never holds two tables at once.
            Some(current) if current.created_with == options && !current.game.has_failed() => {
                current.game.with(|engine| {
                    let before = engine.board().clone();
                    engine.restart(size);
                    open(engine).inspect_err(|_| engine.set_board(before))
                })?;
                current.colour = colour;
            }
            current => {
                let mut game = Game::new(size, options.clone());
                game.with(open)?;
                *current = Some(Current { game, colour, created_with: options });
            }
        }
        Ok(())
    }

    fn set_option(&mut self, key: &str, value: u64) -> Result<()> {
        match &mut self.current {
            Some(Current { game, .. }) => {
                game.set_option(key, value)?;
                game.with(|engine| set_patience(engine.options()))?;
            }
            None => Options::default().set(key, value)?,
        }
        self.chosen.extend(Options::keys().find(|&known| known == key).map(|key| (key, value)));
        Ok(())
    }
}

fn set_patience(options: &Options) -> Result<()> {
    let patience = (options.get("time_ms")? * 9 / 10).min(MAX_PATIENCE_MS);
    PATIENCE_MS.store(patience, Ordering::Relaxed);
    Ok(())
}

fn course_size(rows: i32, cols: i32) -> Result<Size> {
    Size::new(rows, cols).ok().filter(|size| size.is_course_size()).ok_or_else(|| {
        let (low, high) = (Size::MIN_SIDE, Size::MAX_COURSE_SIDE);
        let detail =
            format!("a {rows}x{cols} board is not allowed: each side must be from {low} to {high}");
        Refusal::new(GOMOKU_ERROR_BAD_SIZE, detail)
    })
}

fn reply(engine: &mut Engine, row: i32, col: i32, request: &Request<'_>) -> Result<Option<Cell>> {
    if let (-1, -1, &[opening]) = (row, col, engine.board().moves()) {
        return Ok(Some(opening));
    }
    play_at(engine, row, col)?;
    if engine.board().outcome().is_some() {
        return Ok(None);
    }
    play_best(engine, request).map(Some).or_else(|refusal| {
        engine.undo()?;
        Err(refusal)
    })
}

/// Begins the global game, at any time, on a board with sides from 5 to 19.
///
/// With `inicia` 1 the engine is white and makes its opening move, which `gomoku_last_move` gives.
/// With 0 it is black. Anything else is an error.
///
/// Calls on the global game take turns. One that would wait for most of a move's time, or for
/// 900 ms, gives `GOMOKU_ERROR_BUSY`.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_start(rows: i32, cols: i32, inicia: i32) -> i32 {
    call(|| {
        let request = Request::to_play();
        let size = course_size(rows, cols)?;
        let colour = match inicia {
            1 => Colour::White,
            0 => Colour::Black,
            _ => return Err(Refusal::bad_argument(format!("inicia must be 1 or 0, not {inicia}"))),
        };
        Global::lock()?.start(size, colour, &request)
    })
}

/// Takes the opponent's move, and gives the engine's reply.
///
/// Returns `GOMOKU_NO_MOVE` if the opponent's move ended the game. While white's opening is the only
/// stone, the move (-1, -1) gives that opening and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_joga(
    row: i32,
    col: i32,
    out_row: *mut i32,
    out_col: *mut i32,
) -> i32 {
    call_with_status(|| {
        let request = Request::to_play();
        // SAFETY: the caller's pointers are null or valid.
        let output = unsafe { MoveOutput::new(out_row, out_col) }?;
        Ok(output.set(Global::with(|engine, _| reply(engine, row, col, &request))?))
    })
}

/// Gives the engine's last move in the global game, or returns `GOMOKU_NO_MOVE` before its first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_last_move(out_row: *mut i32, out_col: *mut i32) -> i32 {
    call_with_status(|| {
        // SAFETY: the caller's pointers are null or valid.
        let output = unsafe { MoveOutput::new(out_row, out_col) }?;
        Global::with(|engine, colour| {
            let own_moves = engine.board().moves().iter().skip(colour.index()).step_by(2);
            Ok(output.set(own_moves.copied().next_back()))
        })
    })
}

/// Gives the global game's `GOMOKU_OUTCOME_` value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_outcome(out_outcome: *mut i32) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let output = unsafe { Output::one(out_outcome, "out_outcome") }?;
        output.set(Global::with(|engine, _| Ok(outcome_code(engine.board().outcome())))?);
        Ok(())
    })
}

/// Sets an option for the global game, started or not, and for those that follow it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_set_option(key: *const c_char, value: u64) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let key = unsafe { read_key(key) }?;
        Global::lock()?.set_option(&key, value)
    })
}

/// Gives an option of the global game; before a start, the value that one would use. Once started,
/// "seed" is the seed in use, set or drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_get_option(key: *const c_char, out_value: *mut u64) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (key, output) = unsafe { (read_key(key)?, Output::one(out_value, "out_value")?) };
        let mut global = Global::lock()?;
        output.set(match &mut global.current {
            Some(Current { game, .. }) => game.with(|engine| Ok(engine.options().get(&key)?))?,
            None => global.options_for_new_game()?.get(&key)?,
        });
        Ok(())
    })
}

/// Ends the global game, releases its memory and forgets its options. Handles are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_release() -> i32 {
    call(|| {
        *Global::lock()? = Global::default();
        set_patience(&Options::default())
    })
}
