//! Proof search, its checker, and the book that is cut from a proof.

mod check;
mod solve;
mod store;
#[cfg(test)]
mod tests;
mod trim;
mod writer;

pub use check::{check, check_book};
pub use solve::{Ending, Solver};
pub use trim::trim;
