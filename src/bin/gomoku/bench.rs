//! Fixed searches, which measure speed and show whether play has changed.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gomoku::game::{Board, parse_moves};
use gomoku::internals::eval::Network;
use gomoku::internals::position::mix;
use gomoku::internals::simd::InstructionSet;
use gomoku::{Analysis, Engine, Options, Request};

/// Openings and early middle games, about even, on squares and rectangles.
pub const POSITIONS: [(&str, &str); 8] = [
    ("15x15", "c3d5f4"),
    ("15x15", "h2i4f3g5"),
    ("15x15", "m12l10j12k13"),
    ("15x15", "b8d7c10e9"),
    ("19x19", "c16e15b13"),
    ("11x11", "f6g7g5e7f7f8"),
    ("13x17", "b2c4e3d6"),
    ("19x8", "d10e11e9c11d11"),
];

/// The totals of the searches so far.
pub struct Bench {
    options: Options,
    instructions: InstructionSet,
    network: Arc<Network>,
    pub nodes: u64,
    pub time: Duration,
    /// A node limit all but fixes the count, so changes of play show here.
    pub signature: u64,
}

impl Bench {
    pub fn new(
        nodes: u64,
        threads: u64,
        instructions: InstructionSet,
        network: Arc<Network>,
    ) -> Result<Self> {
        let mut options = Options::default();
        for (key, value) in [("node_limit", nodes), ("threads", threads), ("seed", 0), ("book", 0)]
        {
            options.set(key, value)?;
        }
        Ok(Self { options, instructions, network, nodes: 0, time: Duration::ZERO, signature: 0 })
    }

    pub fn search(&mut self, size: &str, moves: &str) -> Result<Analysis> {
        let mut engine = Engine::new(size.parse()?, self.options.clone());
        engine.set_instructions(self.instructions);
        engine.set_network(Arc::clone(&self.network));
        engine.set_board(Board::from_moves(size.parse()?, &parse_moves(moves)?)?);
        let analysis = engine.search_with(&Request::to_analyse(1))?;
        self.nodes += analysis.nodes;
        self.time += analysis.elapsed;
        let best = analysis.best();
        let cells = best.moves.iter().map(|cell| u64::from(cell.row) << 8 | u64::from(cell.col));
        self.signature = cells
            .chain([best.score as u64, analysis.nodes])
            .fold(self.signature, |all, part| mix(all ^ part));
        Ok(analysis)
    }
}
