//! Self-play, fitting the network to it, and tuning the search's numbers.

// The loops here are compiled once for each instruction set, which takes inlining.
#![allow(clippy::inline_always)]

mod adam;
mod adjudication;
mod backprop;
mod fit;
mod game_file;
mod game_pairs;
mod generations;
mod losses;
mod matrix;
mod model;
mod openings;
mod pattern_parts;
mod playout;
mod points;
mod policy;
mod proof_races;
mod rounds;
mod sample;
mod selfplay;
mod soap;
pub mod spsa;
pub mod state_file;
#[cfg(test)]
mod tests;
mod value;
mod variant;
mod weights_file;
mod windows;

pub use fit::{Fitting, HELD_OUT};
pub use game_file::{SelfPlayFile, read_games};
pub use game_pairs::GamePairs;
pub use generations::{BEST_NETWORK, GenerationSummary, Generations};
pub use model::Model;
pub use proof_races::ProofRaces;
pub use rounds::{next_round, use_threads};
pub use selfplay::SelfPlay;
pub use variant::Variant;
pub use weights_file::{chosen_network, chosen_weights, read_network};
