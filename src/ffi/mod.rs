//! The C interface. `include/gomoku.h` is generated from it, and begins with the conventions that
//! every call follows.
//!
//! # Safety
//! One rule covers every unsafe function here: a pointer is null, or valid for the call.

#![allow(unsafe_code, clippy::missing_safety_doc)]
#![allow(clippy::non_std_lazy_statics, reason = "`once_cell` is this library's lazy static")]

// The calls, in the order that the header gives them.
mod global;

mod engines;
mod searches;
mod stoppers;
mod watches;

mod rules;
mod swap2;

#[cfg(feature = "records")]
mod files;
mod network;
#[cfg(feature = "review")]
mod reviews;

mod about;
mod collection;
/// cbindgen:ignore
#[cfg(target_arch = "wasm32")]
mod wasm;

// What the calls are built from.
#[cfg(debug_assertions)]
mod faults;
mod global_game;
mod guard;
mod guarded_engine;
mod handle;
mod moves;
mod pointers;
mod registry;
#[cfg(feature = "records")]
mod score_sheet;
mod status;
mod values;

pub use about::*;
pub use collection::*;
pub use engines::*;
#[cfg(feature = "records")]
pub use files::*;
pub use global::*;
pub use network::*;
#[cfg(feature = "review")]
pub use reviews::*;
pub use rules::*;
pub use searches::*;
pub use status::*;
pub use stoppers::*;
pub use swap2::*;
pub use values::*;
pub use watches::*;
