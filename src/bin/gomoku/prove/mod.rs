//! Proof search, its checker, and the book that is cut from a proof.

mod check;
mod solve;
mod store;
mod trim;
mod writer;

pub use check::check;
pub use solve::{Ending, Solver};
pub use trim::trim;
