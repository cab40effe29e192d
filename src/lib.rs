//! A five-in-a-row engine for boards from 5x5 to 20x20, rectangles included.
//!
//! ```
//! use std::time::Duration;
//!
//! use gomoku::game::{Cell, Size};
//! use gomoku::{Engine, Level, Options};
//!
//! let options =
//!     Options::default().with_time(Duration::from_millis(200))?.with_level(Level::new(7)?);
//! let mut engine = Engine::new(Size::new(10, 7)?, options);
//! engine.play(Cell::new(5, 3))?;
//! let reply = engine.search()?.best_move();
//! engine.play(reply)?;
//! # Ok::<(), gomoku::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `records` | Reading and writing game files |
//! | `review` | Finding a game's mistakes |
//! | `protocol`, `cli` (the default) | The programs `pbrain-gomoku` and `gomoku` |
//! | `internals` | The engine's insides, for those programs. They may change in any release |

// Parts of the insides serve only the tools.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod bits;
mod engine;
mod eval;
pub mod ffi;
pub mod game;
#[cfg(feature = "internals")]
pub mod internals;
mod platform;
mod position;
pub mod proof;
#[cfg(feature = "records")]
pub mod records;
#[cfg(feature = "review")]
pub mod review;
mod search;
mod simd;
mod strategy;
mod threats;

pub use engine::{
    Analysis, Engine, Error, Level, Line, Options, Prediction, Predictor, Request, Stopper, Watch,
    time_for_move,
};
pub use search::Verdict;
