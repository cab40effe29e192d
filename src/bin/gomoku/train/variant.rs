//! A variant of the engine: its weights, and its search's numbers.

use std::sync::Arc;

use anyhow::Result;
use gomoku::game::{Board, Size};
use gomoku::internals::eval::Network;
use gomoku::internals::search::Params;
use gomoku::{Analysis, Engine, Options, Request};

#[derive(Clone)]
pub struct Variant {
    pub network: Arc<Network>,
    pub params: Params,
}

impl Variant {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, params: Params::DEFAULT }
    }

    /// An engine that searches `nodes` a move on one thread, with no book.
    pub fn engine(&self, size: Size, nodes: u64, seed: u64) -> Result<Engine> {
        let options = Options::default().with_threads(1)?.with_book(false);
        let mut engine = Engine::new(size, options.with_seed(seed).with_node_limit(Some(nodes)));
        engine.set_network(Arc::clone(&self.network));
        engine.set_params(self.params);
        Ok(engine)
    }
}

/// Searches `board` for its score. That leaves out traps, which are for fallible opponents.
pub fn analyse(engine: &mut Engine, board: &Board) -> Result<Analysis> {
    engine.set_board(board.clone());
    Ok(engine.search_with(&Request::to_analyse(1).on_this_thread())?)
}
