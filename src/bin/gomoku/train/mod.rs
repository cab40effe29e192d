//! Self-play, and fitting the network to it.

// The loops here are compiled once for each instruction set, which takes inlining.
#![allow(clippy::inline_always)]

mod adam;
mod backprop;
mod fit;
mod game_file;
mod losses;
mod matrix;
mod model;
mod openings;
mod points;
mod policy;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;
mod value;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
pub use fit::Fitting;
pub use game_file::read_games;
use gomoku::eval::Weights;
pub use model::Model;
pub use selfplay::SelfPlay;

/// The network stored at `path`, or the embedded one.
pub fn read_weights(path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::embedded()) };
    let read = || -> Result<Weights> {
        let bytes = fs::metadata(path)?.len();
        anyhow::ensure!(
            bytes <= 16 * Weights::BYTES as u64,
            "{bytes} bytes is too large for a network"
        );
        Ok(Weights::from_bytes(&fs::read(path)?)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
