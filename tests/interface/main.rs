//! The interfaces that other programs use: the C calls and the Gomocup protocol.
//!
//! `LONG_RUN=1` gives the random tests their full length.

#![allow(unsafe_code, reason = "these tests call the C interface")]

mod calls;
mod committed;
mod model;
mod protocol;
mod threads;

/// How often to repeat something.
fn rounds(short: usize, long: usize) -> usize {
    if std::env::var_os("LONG_RUN").is_some() { long } else { short }
}
