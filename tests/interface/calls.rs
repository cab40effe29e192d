//! The C calls that take pointers, made safe for the tests.

use std::ffi::CStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gomoku::ffi::{self, GomokuAnalysis, GomokuCell, GomokuHandle, GomokuStone};

/// A call's outputs, or its status if that is not `GOMOKU_OK`.
pub type Answer<T> = Result<T, i32>;

/// Tests share a process, so those that use the global game take turns.
pub fn reserve_global_game() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    assert_eq!(ffi::gomoku_release(), ffi::GOMOKU_OK);
    turn
}

pub fn done(status: i32) -> Answer<()> {
    if status == ffi::GOMOKU_OK { Ok(()) } else { Err(status) }
}

fn output<T: Default>(call: impl FnOnce(&mut T) -> i32) -> Answer<T> {
    let mut value = T::default();
    done(call(&mut value)).map(|()| value)
}

pub fn joga(row: i32, col: i32) -> Answer<(i32, i32)> {
    // SAFETY: the pointers come from references.
    output(|(out_row, out_col)| unsafe { ffi::gomoku_joga(row, col, out_row, out_col) })
}

pub fn last_move() -> Answer<(i32, i32)> {
    // SAFETY: the pointers come from references.
    output(|(row, col)| unsafe { ffi::gomoku_last_move(row, col) })
}

/// The outcome of an engine's game, or of the global one.
pub fn outcome(engine: Option<GomokuHandle>) -> Answer<i32> {
    // SAFETY: the pointer comes from a reference.
    output(|outcome| unsafe {
        match engine {
            Some(engine) => ffi::gomoku_engine_outcome(engine, outcome),
            None => ffi::gomoku_outcome(outcome),
        }
    })
}

pub fn set_option(engine: Option<GomokuHandle>, key: &CStr, value: u64) -> Answer<()> {
    // SAFETY: the key is a C string.
    done(unsafe {
        match engine {
            Some(engine) => ffi::gomoku_engine_set_option(engine, key.as_ptr(), value),
            None => ffi::gomoku_set_option(key.as_ptr(), value),
        }
    })
}

pub fn get_option(engine: Option<GomokuHandle>, key: &CStr) -> Answer<u64> {
    // SAFETY: the key is a C string, and the output comes from a reference.
    output(|value| unsafe {
        match engine {
            Some(engine) => ffi::gomoku_engine_get_option(engine, key.as_ptr(), value),
            None => ffi::gomoku_get_option(key.as_ptr(), value),
        }
    })
}

/// Makes searches tiny, and repeatable.
pub fn make_quick(engine: Option<GomokuHandle>, seed: u64) -> Answer<()> {
    [(c"node_limit", 30), (c"threads", 1), (c"hash_mb", 1), (c"seed", seed)]
        .into_iter()
        .try_for_each(|(key, value)| set_option(engine, key, value))
}

pub fn create(rows: i32, cols: i32) -> Answer<GomokuHandle> {
    // SAFETY: the pointer comes from a reference.
    output(|engine| unsafe { ffi::gomoku_engine_create(rows, cols, engine) })
}

pub fn set_position(engine: GomokuHandle, stones: &[GomokuStone], to_move: i32) -> Answer<()> {
    let count = stones.len() as i32;
    // SAFETY: the pointer and the count come from one slice.
    done(unsafe { ffi::gomoku_engine_set_position(engine, stones.as_ptr(), count, to_move) })
}

pub fn play_best(engine: GomokuHandle) -> Answer<(i32, i32)> {
    // SAFETY: the pointers come from references.
    output(|(row, col)| unsafe { ffi::gomoku_engine_play_best(engine, row, col) })
}

pub fn search(engine: GomokuHandle, capacity: usize) -> Answer<(GomokuAnalysis, Vec<GomokuCell>)> {
    let mut line = vec![GomokuCell::default(); capacity];
    let found = output(|found: &mut GomokuAnalysis| {
        found.size = size_of::<GomokuAnalysis>() as i32;
        // SAFETY: the pointers come from a reference, and from a vector of that capacity.
        unsafe { ffi::gomoku_engine_search(engine, found, line.as_mut_ptr(), capacity as i32) }
    })?;
    Ok((found, line[..found.line_length as usize].to_vec()))
}

pub fn to_move(engine: GomokuHandle) -> Answer<i32> {
    // SAFETY: the pointer comes from a reference.
    output(|colour| unsafe { ffi::gomoku_engine_to_move(engine, colour) })
}

pub fn diagram(engine: GomokuHandle) -> Answer<String> {
    const BYTES: i32 = ffi::GOMOKU_DIAGRAM_BYTES;
    let mut text = [0_u8; BYTES as usize];
    // SAFETY: the buffer has that capacity.
    done(unsafe { ffi::gomoku_engine_diagram(engine, text.as_mut_ptr().cast(), BYTES) })?;
    Ok(CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap().to_owned())
}

pub fn last_error() -> String {
    // SAFETY: the text lasts until this thread's next error.
    unsafe { CStr::from_ptr(ffi::gomoku_last_error()) }.to_str().unwrap().to_owned()
}
