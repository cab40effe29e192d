//! The game, written to be obviously right and not to be fast.
//!
//! Cells are `(row, col)` from 0, white moves first, and a full board is a draw. A [`Rule`] says
//! what wins and what may be played.

mod board;
mod cell;
mod colour;
mod notation;
mod renju;
mod rule;
mod size;
mod stones;
mod swap2;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;

pub use board::{Board, Outcome};
pub use cell::{Cell, DIRECTIONS};
pub use colour::Colour;
pub use notation::{Convention, format_moves, parse_moves};
pub use renju::Foul;
pub use rule::Rule;
pub use size::{GameError, Size};
pub use stones::Stones;
pub use swap2::{Swap2Decision, Swap2Stage};
pub use symmetry::Symmetry;
