//! Stands between the host and every call: no panic gets out, and no floating-point trap gets in.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Once, OnceLock};
use std::thread::{self, Thread};

use libc::c_char;

use super::status::{GOMOKU_ERROR_INTERNAL, GOMOKU_OK, Refusal, Result};
use crate::search::THREAD_NAME;

const DETAIL_BYTES: usize = 512;

// Neither needs a destructor, so a call still works while its thread or process is ending.
thread_local! {
    static LAST_ERROR: Cell<[u8; DETAIL_BYTES]> = const { Cell::new([0; DETAIL_BYTES]) };
    static IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// Runs an exported call whose only good status is `GOMOKU_OK`.
pub(super) fn call(body: impl FnOnce() -> Result<()>) -> i32 {
    call_with_status(|| body().map(|()| GOMOKU_OK))
}

/// Runs an exported call, and keeps the detail of a refusal for this thread.
pub(super) fn call_with_status(body: impl FnOnce() -> Result<i32>) -> i32 {
    IN_CALL.set(true);
    let result = without_float_traps(|| {
        catch(|| {
            silence_panics();
            keep_thread_handle();
            body()
        })
    });
    IN_CALL.set(false);
    result.unwrap_or_else(|Refusal { status, mut detail }| {
        while detail.len() >= DETAIL_BYTES {
            detail.pop();
        }
        let mut text = [0; DETAIL_BYTES];
        text[..detail.len()].copy_from_slice(detail.as_bytes());
        LAST_ERROR.set(text);
        status
    })
}

pub(super) fn last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

/// Turns a panic into a refusal.
pub(super) fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Err(Refusal::new(GOMOKU_ERROR_INTERNAL, format!("internal error: {cause}")))
    })
}

/// Keeps our panics off the host's standard error. A host written in Rust may share this hook, so
/// its own panics are passed on.
fn silence_panics() {
    static HOOK: Once = Once::new();
    if thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let hosts_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IN_CALL.get() && thread::current().name() != Some(THREAD_NAME) {
                hosts_hook(panic);
            }
        }));
    });
}

/// A search makes the standard library allocate a handle for the calling thread. The main thread's
/// is never freed, and valgrind would report it as a leak unless something points to its start.
fn keep_thread_handle() {
    static FIRST_CALLER: OnceLock<Thread> = OnceLock::new();
    FIRST_CALLER.get_or_init(thread::current);
}

/// SBCL runs with floating-point traps on, and search threads would inherit them.
#[cfg(target_arch = "x86_64")]
fn without_float_traps<T>(body: impl FnOnce() -> T) -> T {
    use std::arch::asm;

    const ALL_MASKED: u32 = 0x1f80;
    let mut hosts = 0_u32;
    // SAFETY: both operands point to live words, and the state loaded is the one that Rust assumes.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut hosts, in(reg) &ALL_MASKED) };
    let result = body();
    // SAFETY: this is the state that the host called us with, and no arithmetic of ours follows.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const hosts) };
    result
}

#[cfg(not(target_arch = "x86_64"))]
fn without_float_traps<T>(body: impl FnOnce() -> T) -> T {
    body()
}
