//! Proof search, and the books that are cut from proofs.

mod blocker;
mod checking;
mod encoder;
mod file;
mod first_move;
mod reader;
mod search;
mod solver;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub use blocker::Blocker;
pub use checking::check_on_all_cores;
pub use file::read_certificate;
pub use first_move::first_move;
pub use reader::{is_unfinished_book, read, read_filled};
pub use search::{ProofSearch, Settings, StopReason};
pub use solver::Solver;
pub use strategies::Strategies;
pub use table::Table;
pub use writer::{Form, write};
