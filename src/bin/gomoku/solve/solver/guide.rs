//! The engine's advice to the solver. Nothing that it says is trusted.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result};
use gomoku::game::Size;
use gomoku::internals::eval::{Embedded, Evaluator, Network};
use gomoku::internals::position::{Point, PointSet, Position};
use gomoku::internals::search::{
    self, Budget, LIKELY_WIN_RESULT, Limits, Params, Purpose, Search, TranspositionTable,
};
use gomoku::internals::simd::InstructionSet;
use gomoku::internals::threats::EndingTable;
use parking_lot::Mutex;

#[derive(Clone, Copy)]
pub struct Advice {
    pub point: Point,
    /// The opponent's best reply.
    pub reply: Option<Point>,
    /// The mover's expected result, from -1000 to 1000.
    pub score: i32,
}

impl Advice {
    pub fn is_win(&self) -> bool {
        self.score >= LIKELY_WIN_RESULT
    }

    pub fn is_loss(&self) -> bool {
        self.score <= -LIKELY_WIN_RESULT
    }
}

pub struct Guide {
    network: Arc<Network>,
    evaluator: Evaluator,
    table: TranspositionTable,
    ending_table: Mutex<EndingTable>,
    /// The nodes searched so far, and their like in other effort.
    pub work: u64,
}

impl Guide {
    pub fn new(size: Size, table_mb: usize) -> Result<Self> {
        let network = Embedded::Levels.network();
        let evaluator = Evaluator::new(Arc::clone(&network), size, InstructionSet::best());
        let table =
            TranspositionTable::new(table_mb << 20).context("there is no memory for the table")?;
        Ok(Self { network, evaluator, table, ending_table: Mutex::default(), work: 0 })
    }

    /// Backs the table with faster memory, which repays only a long run.
    pub fn settle_in(&self) {
        self.table.use_huge_pages(|| true);
    }

    /// The best of the `legal` moves, of which there must be one.
    pub fn search(&mut self, position: &Position, legal: PointSet, nodes: u64) -> Advice {
        /// What setting a search up costs, in nodes.
        const SET_UP: u64 = 40;
        if nodes >= 100_000 {
            self.table.begin_search();
        }
        let never = AtomicBool::new(false);
        let search = Search {
            position,
            legal,
            network: &self.network,
            instructions: InstructionSet::best(),
            table: &self.table,
            limits: &Limits::new(Budget::Nodes(nodes), Instant::now(), &never),
            params: &Params::DEFAULT,
            threads: 1,
            max_depth: None,
            ending_table: Some(&self.ending_table),
            seed: 0,
            lines: 1,
            purpose: Purpose::AnyWin,
            progress: &|_| {},
        };
        let report = search::run(&search);
        self.work += report.nodes + SET_UP;
        let best = &report.lines[0];
        Advice {
            point: best.moves[0],
            reply: best.moves.get(1).copied(),
            score: best.expected_result,
        }
    }

    /// The move with which an earlier search won this position.
    pub fn known_win(&self, position: &Position) -> Option<Point> {
        let point = self.table.winning_move(position.hash())?;
        position.empty_points().contains(point).then_some(point)
    }

    /// `moves`, the likeliest first.
    pub fn rank(&mut self, position: &Position, moves: PointSet) -> Vec<Point> {
        let near = moves & position.near_points();
        let mut ranked = Vec::new();
        self.evaluator.rank(position, near, &mut ranked);
        ranked.sort_unstable();
        ranked.iter().rev().map(|ranked| ranked.point()).chain(moves - near).collect()
    }
}
