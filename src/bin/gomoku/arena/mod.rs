//! Player processes, their sandbox, the referee and match statistics.

pub mod duel;
pub mod entrant;
mod fault;
pub mod players;
pub mod pool;
mod process;
pub mod referee;
mod sandbox;

pub use fault::{Cause, Failure, Fault, printable};
pub use process::Log;
