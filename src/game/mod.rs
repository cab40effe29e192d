//! The rules of freestyle Gomoku, written to be obviously right and not to be fast.
//!
//! Cells are `(row, col)` from 0, white moves first, five or more in line wins, and a full board
//! is a draw.

mod board;
mod cell;
mod colour;
mod error;
mod notation;
mod size;
mod symmetry;

pub use board::{Board, Outcome};
pub use cell::{Cell, DIRECTIONS};
pub use colour::Colour;
pub use error::GameError;
pub use notation::{format_moves, parse_moves};
pub use size::Size;
pub use symmetry::Symmetry;
