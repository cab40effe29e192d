//! The C interface. `include/gomoku.h` is generated from it, and begins with the conventions that
//! every call follows.
//!
//! # Safety
//! One rule covers every unsafe function here: a pointer is null, or valid for the call.

#![allow(unsafe_code, clippy::missing_safety_doc)]
#![allow(clippy::non_std_lazy_statics, reason = "the design asks for once_cell")]

mod about;
#[cfg(debug_assertions)]
mod faults;
mod game;
mod global;
mod guard;
mod handles;
mod pointers;
mod registry;
mod status;
mod values;

pub use about::*;
pub use global::*;
pub use handles::*;
pub use status::*;
pub use values::*;
