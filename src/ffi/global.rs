//! The course's two calls, and the others on the one game that they share.

use std::ffi::c_char;

use super::global_game::{GlobalGame, Turn};
use super::guard::{call, call_to_release, call_with_status};
use super::moves::{play_at, play_best};
use super::pointers::{MoveOutput, Output, read_key};
use super::status::{GOMOKU_ERROR_BAD_SIZE, Refusal, Result};
use super::stoppers::StopperLink;
use super::values::{GOMOKU_NO_STOPPER, GomokuStopper, outcome_code};
use crate::game::{Cell, Size};
use crate::{Engine, Request};

pub(super) fn course_size(rows: i32, cols: i32) -> Result<Size> {
    Size::new(rows, cols).ok().filter(|size| size.is_course_size()).ok_or_else(|| {
        let (low, high) = (Size::MIN_SIDE, Size::MAX_COURSE_SIDE);
        let detail =
            format!("a {rows}x{cols} board is not allowed: each side must be from {low} to {high}");
        Refusal::new(GOMOKU_ERROR_BAD_SIZE, detail)
    })
}

/// Runs a call that reads one value from the global game. `pointer` must be null or writable.
pub(super) unsafe fn query_global<T>(
    pointer: *mut T,
    name: &str,
    read: impl FnOnce(&Engine) -> T,
) -> i32 {
    call(|| {
        // SAFETY: the caller's promise.
        let output = unsafe { Output::one(pointer, name) }?;
        output.set(GlobalGame::with(|engine, _| Ok(read(engine)))?);
        Ok(())
    })
}

/// Plays the opponent's move and the answer to it, or neither.
fn reply(
    engine: &mut Engine,
    turn: &mut Turn,
    (row, col): (i32, i32),
    request: &Request<'_>,
) -> Result<Option<Cell>> {
    let answer = match (row, col, engine.board().moves()) {
        (-1, -1, &[opening]) => opening,
        (-1, -1, _) if turn.awaits_choice => play_best(engine, request)?,
        _ => {
            play_at(engine, row, col)?;
            if engine.board().outcome().is_some() {
                return Ok(None);
            }
            play_best(engine, request).or_else(|refusal| {
                engine.undo()?;
                Err(refusal)
            })?
        }
    };
    *turn = Turn::played(answer);
    Ok(Some(answer))
}

/// Begins the global game, at any time, on a board with sides from 5 to 19. It is freestyle
/// unless `gomoku_set_option` has set "rule".
///
/// With `inicia` 1 the engine is white and makes its opening move, which `gomoku_last_move` gives.
/// With 0 it is black. Anything else is an error.
///
/// Calls on the global game take turns. One that would wait for most of a move's time, or for
/// 900 ms, gives `GOMOKU_ERROR_BUSY`.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_start(rows: i32, cols: i32, inicia: i32) -> i32 {
    gomoku_start_until(GOMOKU_NO_STOPPER, rows, cols, inicia)
}

/// As `gomoku_start`, but `stopper` can end the search for white's opening early.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_start_until(
    stopper: GomokuStopper,
    rows: i32,
    cols: i32,
    inicia: i32,
) -> i32 {
    call(|| {
        let link = StopperLink::to(stopper)?;
        let request = Request::to_play().stopped_by(&link.flag);
        let size = course_size(rows, cols)?;
        if !matches!(inicia, 0 | 1) {
            return Err(Refusal::bad_argument(format!("inicia must be 1 or 0, not {inicia}")));
        }
        GlobalGame::lock()?.start(size, |engine| {
            if inicia == 1 {
                play_best(engine, &request).map(Turn::played)
            } else {
                Ok(Turn::default())
            }
        })
    })
}

/// Takes the opponent's move, and gives the engine's reply.
///
/// Returns `GOMOKU_NO_MOVE` if the opponent's move ended the game. While white's opening is the only
/// stone, the move (-1, -1) gives that opening and changes nothing.
///
/// A move on one of renju's forbidden points ends the game too: black wins, and `gomoku_foul` says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_joga(
    row: i32,
    col: i32,
    out_row: *mut i32,
    out_col: *mut i32,
) -> i32 {
    // SAFETY: the caller's pointers are null or valid.
    unsafe { gomoku_joga_until(GOMOKU_NO_STOPPER, row, col, out_row, out_col) }
}

/// As `gomoku_joga`, but `stopper` can end the search early. The best reply so far is played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_joga_until(
    stopper: GomokuStopper,
    row: i32,
    col: i32,
    out_row: *mut i32,
    out_col: *mut i32,
) -> i32 {
    call_with_status(|| {
        let link = StopperLink::to(stopper)?;
        let request = Request::to_play().stopped_by(&link.flag);
        // SAFETY: the caller's pointers are null or valid.
        let output = unsafe { MoveOutput::new(out_row, out_col) }?;
        Ok(output.set(GlobalGame::with(|engine, turn| reply(engine, turn, (row, col), &request))?))
    })
}

/// Gives the engine's last move in the global game, or returns `GOMOKU_NO_MOVE` before its first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_last_move(out_row: *mut i32, out_col: *mut i32) -> i32 {
    call_with_status(|| {
        // SAFETY: the caller's pointers are null or valid.
        let output = unsafe { MoveOutput::new(out_row, out_col) }?;
        GlobalGame::with(|_, turn| Ok(output.set(turn.last_move)))
    })
}

/// Gives the global game's `GOMOKU_OUTCOME_` value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_outcome(out_outcome: *mut i32) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe {
        query_global(out_outcome, "out_outcome", |engine| outcome_code(engine.board().outcome()))
    }
}

/// Sets an option for the global game, started or not, and for those that follow it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_set_option(key: *const c_char, value: u64) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let key = unsafe { read_key(key) }?;
        GlobalGame::lock()?.set_option(&key, value)
    })
}

/// Gives an option of the global game; before a start, the value that one would use. Once started,
/// "seed" is the seed in use, set or drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_get_option(key: *const c_char, out_value: *mut u64) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (key, output) = unsafe { (read_key(key)?, Output::one(out_value, "out_value")?) };
        output.set(GlobalGame::lock()?.get_option(&key)?);
        Ok(())
    })
}

/// Ends the global game, releases its memory and forgets its options. Handles are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_release() -> i32 {
    call_to_release(|| GlobalGame::lock().map(|mut game| game.release()))
}
