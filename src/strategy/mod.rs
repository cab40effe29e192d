//! Strategies in memory, and the finisher, which finds the short ones that a book leaves out.
//!
//! The *prover* is the side whose strategy it is. A book is checked with what the finisher finds in
//! its gaps, so nothing here may depend on the machine, the seed or the engine's search. A change to
//! what the finisher finds needs new books.

// Items are described where their names do not say enough.
#![allow(missing_docs)]

mod answers;
mod book;
mod finisher;
mod fours;
mod hints;
mod lookup;
mod order;
mod placement;
mod plan;
mod replay;
mod situation;
mod terms;
#[cfg(test)]
mod tests;
mod windows;
mod written;
mod zone;

pub use answers::Answers;
pub use book::Book;
pub use finisher::Finisher;
pub use fours::win_by_fours;
pub use lookup::{BookEntry, Lookup, MayGoOn};
pub use order::MoveOrder;
pub use plan::{Answer, Home, Node, Plan, Shape, Step};
pub use replay::Replayer;
pub use situation::{Situation, Stones, stones_on};
pub use terms::Terms;
pub use windows::{WindowCounts, WindowSet, Windows};
pub use written::{Imagined, Written};
pub use zone::{Proof, Zone};
