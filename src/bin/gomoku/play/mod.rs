//! A game between a person and a program.

mod action;
mod evaluation;
pub mod lines;
mod opponent;
pub mod screen;
mod session;
mod sitting;
mod storage;
mod thinker;
mod words;

pub use opponent::Opponent;
pub use session::Session;
pub use sitting::Sitting;
pub use storage::Storage;
