//! Proof search, its checker, and the book that is cut from a proof.

mod check;
mod file;
mod first_move;
mod shapes;
mod solve;
mod store;
#[cfg(test)]
mod tests;
mod trim;
mod writer;

pub use check::check;
pub use file::read_certificate;
pub use first_move::first_move;
pub use shapes::{Results, prove_shape, rebuild_book};
pub use solve::{Ending, Solver};
pub use trim::trim;
