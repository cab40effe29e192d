//! A game between a person and a program.

mod command;
mod evaluation;
pub mod lines;
mod opponent;
pub mod screen;
mod session;
mod storage;
mod worker;

pub use opponent::Opponent;
pub use session::Session;
pub use storage::colour_to_resume;
