//! Faults on demand, in debug builds alone, so that tests can show each host surviving them.

use std::hint::black_box;
use std::thread;

/// Commits the fault that the option `key` names, if it names one.
pub(super) fn inject(key: &str) -> bool {
    match key {
        "debug_panic" => panic!("a test asked for this panic"),
        "debug_overflow" => thread::spawn(|| black_box(black_box(f64::MAX) * 2.0)).join().is_ok(),
        _ => false,
    }
}
