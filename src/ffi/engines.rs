//! Any number of independent games, each named by a handle. The calls that search are in
//! `searches.rs`.

use std::ffi::c_char;

use super::guard::{call, call_to_release};
use super::guarded_engine::GuardedEngine;
use super::moves::play_at;
use super::pointers::{Output, read_array, read_key};
use super::registry::{self, with_engine, with_guarded};
use super::status::{Refusal, Result};
use super::values::{
    GOMOKU_MAX_CELLS, GomokuCells, GomokuHandle, GomokuStone, colour_code, colour_from,
    outcome_code, stone_code,
};
use crate::game::{Board, Size};
use crate::{Engine, Options};

/// Runs a call that reads one value from an engine. `pointer` must be null or writable.
pub(super) unsafe fn query<T>(
    handle: GomokuHandle,
    pointer: *mut T,
    read: impl FnOnce(&mut Engine) -> Result<T>,
) -> i32 {
    call(|| {
        // SAFETY: the caller's promise.
        let output = unsafe { Output::one(pointer, "the output") }?;
        output.set(with_engine(handle, read)?);
        Ok(())
    })
}

/// Creates an engine with an empty board, whose sides are from 5 to 20.
///
/// While an engine searches, calls on it give `GOMOKU_ERROR_BUSY`, except those to stop or free it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_create(
    rows: i32,
    cols: i32,
    out_engine: *mut GomokuHandle,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let output = unsafe { Output::one(out_engine, "out_engine") }?;
        output.set(registry::add(GuardedEngine::new(Size::new(rows, cols)?, Options::from_env()?)));
        Ok(())
    })
}

/// Frees an engine. A running search is stopped and waited for, and returns as usual.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_engine_free(engine: GomokuHandle) -> i32 {
    call_to_release(|| registry::free(engine))
}

/// Begins a new game on an empty board, with the same options.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_engine_restart(engine: GomokuHandle, rows: i32, cols: i32) -> i32 {
    call(|| with_guarded(engine, |engine| engine.restart(Size::new(rows, cols)?)))
}

/// Replaces the position with `count` stones, in any order and of any colours, and the colour to
/// move, under the option "rule". These stones cannot be undone. `stones` may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_set_position(
    engine: GomokuHandle,
    stones: *const GomokuStone,
    count: i32,
    to_move: i32,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let stones = unsafe { read_array(stones, count, "stones") }?;
        let set_up = |engine: &mut Engine, rule| {
            let size = engine.board().size();
            if stones.len() > size.area() {
                return Err(Refusal::bad_argument(format!("{count} stones do not fit on {size}")));
            }
            let check = |stone: &GomokuStone| {
                Ok((size.cell(stone.row, stone.col)?, colour_from(stone.colour)?))
            };
            let stones = stones.iter().map(check).collect::<Result<Vec<_>>>()?;
            engine.set_board(Board::from_stones_under(rule, size, &stones, colour_from(to_move)?)?);
            Ok(())
        };
        with_guarded(engine, |engine| {
            let rule = engine.rule.unwrap_or_default();
            engine.with(|engine| set_up(engine, rule)).map(|()| engine.forget_notes())
        })
    })
}

/// Plays a move for the side to move. One on a forbidden point is played, and loses.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_engine_play(engine: GomokuHandle, row: i32, col: i32) -> i32 {
    call(|| with_engine(engine, |engine| play_at(engine, row, col)))
}

/// Takes back the last move. If there is none, returns `GOMOKU_ERROR_BAD_ARGUMENT`.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_engine_undo(engine: GomokuHandle) -> i32 {
    call(|| with_engine(engine, |engine| Ok(engine.undo().map(drop)?)))
}

/// Gives the game's `GOMOKU_OUTCOME_` value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_outcome(engine: GomokuHandle, out_outcome: *mut i32) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_outcome, |engine| Ok(outcome_code(engine.board().outcome()))) }
}

/// Gives the colour to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_to_move(engine: GomokuHandle, out_colour: *mut i32) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_colour, |engine| Ok(colour_code(engine.board().to_move()))) }
}

/// Gives the colour of the stone on a cell, or `GOMOKU_EMPTY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_stone(
    engine: GomokuHandle,
    row: i32,
    col: i32,
    out_colour: *mut i32,
) -> i32 {
    let read =
        |engine: &mut Engine| Ok(stone_code(engine.board(), engine.board().size().cell(row, col)?));
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_colour, read) }
}

/// Gives the board's size, and each cell's colour or `GOMOKU_EMPTY`, row by row. `cells` must have
/// room for `GOMOKU_MAX_CELLS`, or be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_board(
    engine: GomokuHandle,
    out_rows: *mut i32,
    out_cols: *mut i32,
    cells: *mut i8,
) -> i32 {
    call(|| {
        let capacity = if cells.is_null() { 0 } else { GOMOKU_MAX_CELLS };
        // SAFETY: the caller's pointers are null or valid.
        let (rows, cols, cells) = unsafe {
            let cells = Output::many(cells, capacity, "cells")?;
            (Output::one(out_rows, "out_rows")?, Output::one(out_cols, "out_cols")?, cells)
        };
        with_engine(engine, |engine| {
            let (board, size) = (engine.board(), engine.board().size());
            rows.set(size.rows().into());
            cols.set(size.cols().into());
            cells.fill(size.cells().map(|cell| stone_code(board, cell) as i8));
            Ok(())
        })
    })
}

/// Gives the moves played, in order, without the stones that were set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_moves(
    engine: GomokuHandle,
    out_moves: *mut GomokuCells,
) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_moves, |engine| Ok(engine.board().moves().into())) }
}

/// Gives the stones that won the game, from one end of their line to the other, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_winning_line(
    engine: GomokuHandle,
    out_line: *mut GomokuCells,
) -> i32 {
    let read =
        |engine: &mut Engine| Ok(engine.board().winning_line().unwrap_or_default()[..].into());
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_line, read) }
}

/// Draws the board and its forbidden points as lines of text, for people to read; the layout may change.
/// A `capacity` of `GOMOKU_DIAGRAM_BYTES` is enough for any board, and one too small is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_diagram(
    engine: GomokuHandle,
    out_text: *mut c_char,
    capacity: i32,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let output = unsafe { Output::many(out_text.cast::<u8>(), capacity, "out_text") }?;
        let text = with_guarded(engine, |engine| {
            let convention = engine.convention;
            engine.with(|engine| Ok(convention.diagram(engine.board()) + "\0"))
        })?;
        if text.len() > capacity as usize {
            let detail = format!("the diagram needs {} bytes, not {capacity}", text.len());
            return Err(Refusal::bad_argument(detail));
        }
        output.fill(text.bytes());
        Ok(())
    })
}

/// Sets one of an engine's options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_set_option(
    engine: GomokuHandle,
    key: *const c_char,
    value: u64,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let key = unsafe { read_key(key) }?;
        with_guarded(engine, |engine| engine.set_option(&key, value))
    })
}

/// Gives one of an engine's options. "seed" is the seed in use, set or drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_get_option(
    engine: GomokuHandle,
    key: *const c_char,
    out_value: *mut u64,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (output, key) = unsafe { (Output::one(out_value, "the output")?, read_key(key)?) };
        output.set(with_guarded(engine, |engine| engine.get_option(&key))?);
        Ok(())
    })
}
