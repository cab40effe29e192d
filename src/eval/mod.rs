//! The NNUE: an efficiently updatable network that values a position and ranks its moves, in
//! integers, on a board of any size.
//!
//! Each empty point adds up one vector for each of its four line patterns, and clips the sum. Each
//! live window does the same with its points. The value pools both over the board and over blocks of
//! it; the policy reads a point, its windows and its surroundings. `docs/architecture.md` has the
//! whole shape.
// The loops here are compiled once for each instruction set, which takes inlining.
#![allow(clippy::inline_always)]

mod accumulator;
mod dense;
mod embedded;
mod evaluation;
mod evaluator;
pub mod features;
pub mod layout;
mod network;
mod policy;
mod value;
mod weights;
mod window_layer;
pub mod windows;

pub use embedded::Embedded;
pub use evaluation::{Evaluation, Spread};
pub use evaluator::Evaluator;
pub use network::Network;
pub use policy::RankedMove;
pub use weights::{BadWeights, View, Weights};
