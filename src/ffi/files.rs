//! An engine's game, from and to the bytes of a file.

use std::ffi::c_char;

use super::guard::{call, with_room};
use super::guarded_engine::GuardedEngine;
use super::pointers::{Output, TextOutput, read_array, read_key, read_text};
use super::registry::with_guarded;
use super::score_sheet::ScoreSheet;
use super::status::{Refusal, Result};
use super::values::GomokuHandle;
use crate::game::Size;
use crate::records::{MAX_GAMES, Reading};

/// The largest game file that is read.
pub const GOMOKU_MAX_FILE_BYTES: i32 = 67_108_864;

/// The most memory that reading takes: for each byte, and for each game, of which a file may have one
/// in every three bytes up to the readers' limit.
fn room_to_read(bytes: usize) -> usize {
    bytes * 24 + (bytes / 3).min(MAX_GAMES) * 1024
}

fn select(engine: &mut GuardedEngine, index: i32) -> Result<()> {
    let board = engine.sheet.select(index)?;
    engine.with(|engine| {
        engine.set_board(board);
        Ok(())
    })
}

/// Reads a game file in any format (psq, rec, SGF, PlayOK, RenLib, RenjuNet, or moves such as "h8i9",
/// "1. h8 i9" or a link), puts its first game on the board, and gives the number of its games. Its moves
/// can be undone.
///
/// `rows` and `cols` are for a file that states no size; with both 0, it gets its format's usual one.
/// The option "rule" is for one that states no rule; a file's own holds for its game alone.
/// A damaged file gives `GOMOKU_ERROR_BAD_ARGUMENT`, and `gomoku_last_error` says where and why.
#[unsafe(no_mangle)]
#[allow(clippy::doc_markdown, reason = "the header shows it as plain text")]
pub unsafe extern "C" fn gomoku_engine_read_game(
    engine: GomokuHandle,
    bytes: *const u8,
    length: i32,
    rows: i32,
    cols: i32,
    out_games: *mut i32,
) -> i32 {
    call(|| {
        if length > GOMOKU_MAX_FILE_BYTES {
            let detail =
                format!("a game file may have at most {} MiB", GOMOKU_MAX_FILE_BYTES >> 20);
            return Err(Refusal::bad_argument(detail));
        }
        // SAFETY: the caller's pointers are null or valid.
        let (bytes, output) =
            unsafe { (read_array(bytes, length, "bytes")?, Output::one(out_games, "out_games")?) };
        let size = ((rows, cols) != (0, 0)).then(|| Size::new(rows, cols)).transpose()?;
        let reading = with_guarded(engine, |engine| {
            let reading = Reading::default().with_size(size).with_rule(engine.rule);
            Ok(reading.with_convention(engine.convention))
        })?;
        let file = with_room(room_to_read(bytes.len()), || Ok(reading.file(bytes)?))?;
        let games = file.games().len() as i32;
        with_guarded(engine, |engine| {
            engine.check()?;
            engine.sheet = ScoreSheet::of(file);
            select(engine, 0)
        })?;
        output.set(games);
        Ok(())
    })
}

/// Puts another game of the file that was read on the board. They count from 0.
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_engine_select_game(engine: GomokuHandle, index: i32) -> i32 {
    call(|| with_guarded(engine, |engine| select(engine, index)))
}

/// Writes the game, with its rule and notes, in the `format` "sgf", "psq", "pos" or "rec".
///
/// The text's length always goes to `out_length`, and the text is written only if `capacity` is more
/// than that. `out_text` may be null if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_write_game(
    engine: GomokuHandle,
    format: *const c_char,
    out_text: *mut c_char,
    capacity: i32,
    out_length: *mut i32,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (format, output) = unsafe {
            (read_text(format, "format")?, TextOutput::new(out_text, capacity, out_length)?)
        };
        output.set(&with_guarded(engine, |engine| {
            let board = engine.board()?;
            engine.sheet.write(&board, format.parse()?, engine.convention)
        })?);
        Ok(())
    })
}

/// Gives one of the game's notes, as `gomoku_engine_write_game` gives its text. One that is not known
/// is empty. A restart or a new position forgets them all.
///
///   "white", "black"     the players' names
///   "title", "comment"   of the whole game
///   "ruling"             how it ended, if the board does not show that: "draw", "void", or the loser
///                        and the cause, as in "white_forfeit", "black_timeout", "white_resignation"
///                        and "black_loss"
///   "warnings"           what the file's reader had to assume, a line each; it cannot be set
#[unsafe(no_mangle)]
#[allow(clippy::doc_markdown, reason = "the header shows it as plain text")]
pub unsafe extern "C" fn gomoku_engine_get_note(
    engine: GomokuHandle,
    key: *const c_char,
    out_text: *mut c_char,
    capacity: i32,
    out_length: *mut i32,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (key, output) =
            unsafe { (read_key(key)?, TextOutput::new(out_text, capacity, out_length)?) };
        output.set(&with_guarded(engine, |engine| {
            let board = engine.board()?;
            engine.sheet.note(&board, &key)
        })?);
        Ok(())
    })
}

/// Sets one of the game's notes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_set_note(
    engine: GomokuHandle,
    key: *const c_char,
    text: *const c_char,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (key, text) = unsafe { (read_key(key)?, read_text(text, "text")?) };
        with_guarded(engine, |engine| {
            let board = engine.board()?;
            engine.sheet.set_note(&board, &key, &text)
        })
    })
}
