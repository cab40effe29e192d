//! The engine's advice to the solver. Nothing that it says is trusted.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use gomoku::internals::eval::{Embedded, Evaluator, Network};
use gomoku::internals::position::{Point, PointSet, WalledPosition, Walls};
use gomoku::internals::search::{
    self, Budget, LIKELY_WIN_RESULT, Limits, Params, Purpose, Search, TranspositionTable,
};
use gomoku::internals::simd::InstructionSet;
use gomoku::internals::strategy::{Situation, Terms};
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
    pub fn is_loss(&self) -> bool {
        self.score <= -LIKELY_WIN_RESULT
    }
}

pub struct Guide {
    network: Arc<Network>,
    evaluator: Evaluator,
    walls: Option<Arc<Walls>>,
    table: Arc<TranspositionTable>,
    stop: Arc<AtomicBool>,
    ending_table: Mutex<EndingTable>,
    /// The nodes searched so far, and their like in other effort.
    pub work: u64,
}

impl Guide {
    pub fn new(start: &Situation, table: &Arc<TranspositionTable>, stop: &Arc<AtomicBool>) -> Self {
        let network = Embedded::Freestyle.network();
        let Terms { size, least, .. } = *start.terms;
        let evaluator = Evaluator::new(Arc::clone(&network), least, InstructionSet::best());
        let walls = (least != size).then(|| Arc::new(Walls::new(start.prover, least, size)));
        let (table, stop) = (Arc::clone(table), Arc::clone(stop));
        Self { network, evaluator, walls, table, stop, ending_table: Mutex::default(), work: 0 }
    }

    /// The best of the `legal` moves, of which there must be one.
    pub fn search(&mut self, situation: &Situation, legal: PointSet, nodes: u64) -> Advice {
        /// What setting a search up costs, in nodes.
        const SET_UP: u64 = 40;
        if nodes >= 100_000 {
            self.table.begin_search();
        }
        let terms = &situation.terms;
        let search = Search {
            position: &WalledPosition::within(&situation.board(), self.walls.clone()),
            legal: legal.into_iter().map(|point| terms.cell(point).into()).collect(),
            network: &self.network,
            instructions: InstructionSet::best(),
            table: &self.table,
            limits: &Limits::new(Budget::Nodes(nodes), Instant::now(), &self.stop),
            params: &Params::DEFAULT,
            threads: 1,
            max_depth: None,
            // The exhaustive search knows nothing of walls.
            ending_table: self.walls.is_none().then_some(&self.ending_table),
            seed: 0,
            lines: 1,
            graph: None,
            purpose: Purpose::AnyWin,
            progress: &|_| {},
        };
        let report = search::run(&search);
        self.work += report.nodes + SET_UP;
        let best = &report.lines[0];
        Advice {
            point: terms.point(best.moves[0].cell()),
            reply: best.moves.get(1).map(|reply| terms.point(reply.cell())),
            score: best.expected_result,
        }
    }

    /// `moves`, the likeliest first.
    pub fn rank(&mut self, situation: &Situation, moves: PointSet) -> Vec<Point> {
        let position = &situation.position;
        let (near, inner) = (moves & position.near_points(), situation.terms.inner);
        let mut ranked = Vec::new();
        self.evaluator.rank(position, near & inner, &mut ranked);
        ranked.sort_unstable();
        let mut far = Vec::from_iter(moves - (near & inner));
        let centre = situation.terms.size.centre();
        far.sort_by_key(|&point| {
            let cell = situation.terms.cell(point);
            cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col))
        });
        ranked.iter().rev().map(|ranked| ranked.point()).chain(far).collect()
    }
}
