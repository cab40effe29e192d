//! The search for one result: the winner's strategy, or what makes a draw.

use std::sync::Arc;

use gomoku::game::{Board, Outcome, Size};
use gomoku::internals::proof::CLAIMS;
use gomoku::internals::search::TranspositionTable;
use gomoku::internals::strategy::{Situation, Terms};

use super::guide::Guide;
use super::prover::{Goal, Method, Prover};
use crate::solve::search::Settings;
use crate::solve::strategies::{Part, Strategies};

pub struct Attempt {
    pub claim: Outcome,
    /// Its share of the effort.
    pub weight: f64,
    /// The number, from 1, of the last certificate that it builds on.
    pub heritage: usize,
    least: Size,
    pub provers: Vec<Prover>,
}

impl Attempt {
    pub fn new(board: &Board, claim: Outcome, weight: f64, settings: &Settings) -> Self {
        let Settings { shard, finisher_nodes, trims, .. } = *settings;
        let goal = if claim == Outcome::Draw { Goal::Hold } else { Goal::Five };
        let method = Method { goal, shard, finisher_nodes, trims };
        let least = settings.least.unwrap_or(board.size());
        let parts = Part::of_sides(board.size(), least, claim);
        let provers = parts.into_iter().map(|part| Prover::new(board, part, method)).collect();
        Self { claim, weight, heritage: 0, least, provers }
    }

    pub fn work(&self) -> u64 {
        self.provers.iter().map(|prover| prover.work).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.provers.iter().all(Prover::is_proved)
    }

    pub fn is_hopeless(&self) -> bool {
        self.provers.iter().any(Prover::is_hopeless)
    }

    /// What it has so far.
    pub fn strategies(&self, board: &Board) -> Strategies {
        let (least, claim, parts) = (self.least, self.claim, self.provers.iter().map(Prover::part));
        Strategies { board: board.clone(), least, claim, parts: parts.collect() }
    }
}

/// Whether white mostly wins an empty board of this size, when the engine plays itself.
pub fn looks_won(size: Size) -> bool {
    size.rows().min(size.cols()) >= 10 && size.area() >= 130
}

/// The results worth trying for, each with a share of the effort, by what the engine thinks.
pub fn likelihoods(
    board: &Board,
    least: Size,
    table: &Arc<TranspositionTable>,
) -> Vec<(Outcome, f64)> {
    const NODES: u64 = 200_000;
    if board.stones().next().is_none() {
        // The second player cannot win, or the first could steal that strategy.
        let [win, draw] = if looks_won(least) { [1.0, 0.002] } else { [0.002, 1.0] };
        return vec![(Outcome::Win(board.to_move()), win), (Outcome::Draw, draw)];
    }
    let situation =
        Situation::on_board(&Arc::new(Terms::new(least, least)), board.to_move(), board);
    let advice = Guide::new(&situation, table, &Arc::default()).search(
        &situation,
        situation.empty_points(),
        NODES,
    );
    let score = f64::from(advice.score) / 1000.0;
    let likelihood = |claim| match claim {
        Outcome::Win(winner) if winner == board.to_move() => score.max(0.0),
        Outcome::Win(_) => (-score).max(0.0),
        Outcome::Draw => 1.0 - score.abs(),
    };
    CLAIMS.into_iter().map(|claim| (claim, (likelihood(claim) + 0.1).powi(2))).collect()
}
