//! Player processes, their sandbox, the referee and match statistics.

pub mod duel;
mod fault;
pub mod players;
pub mod pool;
mod process;
pub mod referee;

pub use fault::{Cause, Failure, Fault};
pub use process::Log;
