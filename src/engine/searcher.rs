//! One search, from the engine's position and options to an analysis.

use std::sync::Arc;

use super::announcement::Announcement;
use super::equipment;
use super::handicap::Handicap;
use super::knowledge::Knowledge;
use super::stages::Stages;
use super::{Analysis, Error, Options, Request};
use crate::eval::{Embedded, Network};
use crate::game::{Board, Rule};
use crate::platform::clock;
use crate::position::{AnyRule, FixedRule, Freestyle, Point, PointSet, Position, mix};
use crate::search::{Budget, Limits, Params, Purpose, Report, Search, Verdict};
use crate::simd::InstructionSet;
use crate::strategy::{Book, Lookup, MoveOrder};

/// All of an engine that a search reads. One in the background takes a copy.
#[derive(Clone)]
pub struct Searcher {
    pub board: Board,
    pub options: Options,
    /// Other weights than those embedded for the rule.
    pub network: Option<Arc<Network>>,
    pub instructions: InstructionSet,
    pub params: Params,
}

impl Searcher {
    /// What the options give one move.
    pub fn budget(&self) -> Budget {
        let handicap = Handicap::of(self.options.level()).map(|handicap| handicap.nodes);
        let nodes = handicap.into_iter().chain(self.options.node_limit()).min();
        nodes.map_or(Budget::Time(self.options.thinking_time()), Budget::Nodes)
    }

    /// The level's handicap, which an endless search does not have.
    fn handicap(&self, request: &Request<'_>) -> Option<Handicap> {
        Handicap::of(self.options.level()).filter(|_| !request.is_endless)
    }

    /// The network to search with. The first call under a rule builds what all searches share.
    pub fn network(&self, request: &Request<'_>) -> Result<Arc<Network>, Error> {
        let rule = self.board.rule();
        let embedded = self.handicap(request).map_or(Embedded::of(rule), |_| Embedded::Levels);
        let embedded = equipment::prepare(embedded, rule)?;
        Ok(self.network.clone().unwrap_or(embedded))
    }

    /// Passes from the rule as a value to the code that is compiled for it.
    pub fn think(
        &self,
        knowledge: &mut Knowledge,
        request: &Request<'_>,
    ) -> Result<Analysis, Error> {
        match self.board.rule() {
            Rule::Freestyle => self.think_under::<Freestyle>(knowledge, request),
            _ => self.think_under::<AnyRule>(knowledge, request),
        }
    }

    fn think_under<R: FixedRule>(
        &self,
        knowledge: &mut Knowledge,
        request: &Request<'_>,
    ) -> Result<Analysis, Error> {
        let Self { board, options, .. } = self;
        let handicap = self.handicap(request);
        let budget = if request.is_endless { Budget::Endless } else { self.budget() };
        let limits = Limits::new(budget, request.started, &request.stopper.0)
            .with_deadline(request.deadline)
            .with_meter(request.meter);
        let view = handicap.and_then(|handicap| handicap.partial_view(board, options.seed()));
        let network = self.network(request)?;
        let threads = if handicap.is_some() { 1 } else { options.threads() };
        let nodes = match budget {
            Budget::Nodes(nodes) => nodes,
            _ => limits.expected_nodes().saturating_mul(threads as u64),
        };
        // The graph search knows only freestyle, and the levels must stay as they are.
        let has_graph = R::IS_FREESTYLE && handicap.is_none();
        knowledge.begin_search(nodes, options.hash_bytes(), has_graph, &limits)?;
        let Knowledge {
            table: Some(table),
            graph,
            ending_table,
            announcements,
            unsettled,
            order,
            ..
        } = knowledge
        else {
            unreachable!("a search has begun")
        };

        let analysis = |report: &Report| {
            let analysis = Analysis::new(report, clock::since(request.started));
            if view.is_some() { analysis.into_guess() } else { analysis }
        };
        let search = Search {
            position: &Position::<R>::new(view.as_ref().unwrap_or(board)),
            legal: board.legal_cells().map(Point::from).collect(),
            network: &network,
            instructions: self.instructions,
            table,
            graph: graph.as_ref().filter(|_| has_graph),
            params: &self.params,
            limits: &limits,
            threads,
            max_depth: handicap.map(|it| it.depth).into_iter().chain(request.max_depth).min(),
            // A search kept shallow on purpose must not see to the end.
            ending_table: handicap.is_none().then_some(ending_table),
            seed: options.seed(),
            lines: request.lines,
            purpose: request.purpose,
            progress: &|report| {
                if let Some(progress) = request.progress {
                    progress(&analysis(&report()));
                }
            },
        };
        let book = (handicap.is_none() && options.book()).then(|| Book::for_board(board)).flatten();
        let lookup = book.map(|it| {
            Lookup::new(it, board, order.follow(board), mix(options.seed()), self.instructions)
        });
        let announcement = &mut announcements[board.to_move().index()];
        let standing = announcement.and_then(|earlier| earlier.standing_in(search.position));
        let stones: PointSet = board.stones().map(|(cell, _)| cell.into()).collect();
        let follows = |earlier: PointSet| {
            (earlier - stones).is_empty() && (1..=2).contains(&(stones - earlier).len())
        };
        let has_left_book = unsettled.is_some_and(follows);
        let (report, kept) = Stages::new(search, board).decide(lookup, has_left_book, standing);
        if report.verdict == Verdict::Unknown {
            *order = MoveOrder::default();
        }
        if request.purpose == Purpose::Move {
            *unsettled = (report.verdict == Verdict::Unknown).then_some(stones);
        }
        *announcement = Announcement::new(search.position, &report, kept);
        Ok(analysis(&report))
    }
}
