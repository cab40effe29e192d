//! What JavaScript needs beside the C interface: memory for its arguments, and, as there is no
//! thread to watch, a search that tells of its progress.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use parking_lot::Mutex;

use super::guard::call;
use super::pointers::LinesOutput;
use super::registry::with_search;
use super::searches::request_for_lines;
use super::values::{GOMOKU_NO_STOPPER, GomokuAnalysis, GomokuHandle, GomokuLine};
use crate::platform::clock;
use crate::search::Meter;
use crate::{Analysis, Request};

#[link(wasm_import_module = "gomoku")]
unsafe extern "C" {
    /// Says that the outputs of `gomoku_wasm_search` hold one more depth.
    safe fn progress();
}

static METER: Meter = Meter { nodes: AtomicU64::new(0), stopped: AtomicBool::new(false) };

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<u64>()).ok()
}

/// Gives `bytes` of zeros, or null.
#[unsafe(no_mangle)]
extern "C" fn gomoku_wasm_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) })
}

/// Frees what `gomoku_wasm_allocate` gave for the same `bytes`.
#[unsafe(no_mangle)]
unsafe extern "C" fn gomoku_wasm_free(memory: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller's promise.
        unsafe { dealloc(memory, layout) };
    }
}

/// A module's constants cannot be read from outside.
#[cfg(feature = "records")]
#[unsafe(no_mangle)]
extern "C" fn gomoku_wasm_max_file_bytes() -> i32 {
    super::files::GOMOKU_MAX_FILE_BYTES
}

/// The nodes of the search under way. JavaScript may ask while the search asks it for the time.
#[unsafe(no_mangle)]
extern "C" fn gomoku_wasm_nodes() -> f64 {
    METER.nodes.load(Relaxed) as f64
}

/// As `gomoku_engine_search_lines`, on a clock that started `waited_ms` ago. Unless `to_play` is 0,
/// it finds a move as `gomoku_engine_play_best` does, but does not play it.
#[unsafe(no_mangle)]
unsafe extern "C" fn gomoku_wasm_search(
    engine: GomokuHandle,
    to_play: i32,
    waited_ms: u32,
    analysis: *mut GomokuAnalysis,
    lines: *mut GomokuLine,
    count: i32,
    out_count: *mut i32,
) -> i32 {
    call(|| {
        let request = if to_play == 0 { request_for_lines(count)? } else { Request::to_play() };
        // SAFETY: the caller's pointers are null or valid.
        let output = Mutex::new(unsafe { LinesOutput::new(analysis, lines, count, out_count) }?);
        let report = |analysis: &Analysis| {
            output.lock().set(analysis);
            progress();
        };
        let started = clock::now() - Duration::from_millis(waited_ms.into());
        let mut request = request.started_at(started).reporting_to(&report);
        METER.nodes.store(0, Relaxed);
        request.meter = Some(&METER);
        with_search(engine, GOMOKU_NO_STOPPER, request, |engine, request| {
            let result = engine.search_with(request)?;
            output.lock().set(&result);
            Ok(())
        })
    })
}
