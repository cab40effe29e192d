//! Networks on disk.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use gomoku::game::Rule;
use gomoku::internals::eval::{Embedded, Network, Weights};

pub fn read_weights(path: &Path) -> Result<Weights> {
    let read = || -> Result<Weights> {
        let bytes = fs::metadata(path)?.len();
        anyhow::ensure!(
            bytes <= 8 * Weights::MOST_BYTES as u64,
            "{bytes} bytes is too large for a network"
        );
        Ok(Weights::from_bytes(&fs::read(path)?)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The same, ready to play with.
pub fn read_network(path: &Path) -> Result<Arc<Network>> {
    Ok(Arc::new(Network::new(&read_weights(path)?)))
}

/// The network stored at `path`, or the one embedded for `rule`.
pub fn chosen_weights(path: Option<&Path>, rule: Rule) -> Result<Weights> {
    path.map_or_else(|| Ok(Embedded::of(rule).weights()), read_weights)
}

/// The same, ready to play with.
pub fn chosen_network(path: Option<&Path>, rule: Rule) -> Result<Arc<Network>> {
    path.map_or_else(|| Ok(Embedded::of(rule).network()), read_network)
}
