//! Proof search, and the books that are cut from proofs.

mod checking;
mod file;
mod first_move;
mod reader;
mod solver;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub use checking::check_on_all_cores;
pub use file::read_certificate;
pub use first_move::first_move;
pub use reader::{read, read_filled};
pub use solver::{Settings, Solver, StopReason};
pub use strategies::Strategies;
pub use table::Table;
pub use writer::{Form, write};
