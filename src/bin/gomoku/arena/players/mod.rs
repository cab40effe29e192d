//! What the referee can seat at a board.

mod built_in;
mod gomocup;
mod hosted;
mod player;
mod random_swap2;
mod sparring;

pub use built_in::{BuiltIn, Unpaused};
pub use gomocup::{Briefing, GomocupPlayer, Program};
pub use hosted::Hosted;
pub use player::{Contender, Decided, Move, Player, Seat};
pub use random_swap2::RandomSwap2;
pub use sparring::Sparring;

pub use super::process::{GameTime, TimeLimit};
