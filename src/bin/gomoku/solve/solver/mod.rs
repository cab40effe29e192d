//! The solver: it shares its effort among the results that a position may have.

mod answers;
mod direct;
mod draft;
mod guide;
mod memory;
mod moves;
mod pairing;
mod precedent;
mod proof_number;
mod prover;
mod replies;
mod situation;
mod tree;
mod windows;
mod zone;

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gomoku::game::{Board, Cell, Colour, Outcome, Rule};
use gomoku::internals::position::Position;
use gomoku::internals::proof::{CLAIMS, Certificate};

use crate::shard::Shard;
pub use guide::Guide;
use prover::{Goal, ProofState, Prover};

/// The work between two looks at the limits, in the engine's nodes.
const SLICE: u64 = 200_000;

/// Why the solver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// It has a whole strategy, which is yet to be checked.
    Solved,
    /// Its time is up, its shard is done, or the engine sees no way to any result.
    Stopped,
    OutOfMemory,
}

/// The search for one result: the winner's strategy, or both sides' for a draw.
struct Attempt {
    claim: Outcome,
    /// Its share of the effort.
    weight: f64,
    /// The number, from 1, of the last certificate that it builds on.
    heritage: usize,
    provers: Vec<(Colour, Prover)>,
}

impl Attempt {
    fn states(&self) -> impl Iterator<Item = ProofState> {
        self.provers.iter().map(|(_, prover)| prover.state())
    }

    fn work(&self) -> u64 {
        self.provers.iter().map(|(_, prover)| prover.work()).sum()
    }

    fn is_solved(&self) -> bool {
        self.states().all(|state| matches!(state, ProofState::Proved(_)))
    }

    fn is_open(&self) -> bool {
        self.states().any(|state| state == ProofState::Open)
            && self.states().all(|state| state != ProofState::Hopeless)
    }
}

pub struct Solver {
    board: Board,
    attempts: Vec<Attempt>,
    most_bytes: usize,
}

impl Solver {
    /// A search for the result of `board`, or only for `claim`, in about `memory_mb` MiB.
    pub fn new(
        board: &Board,
        claim: Option<Outcome>,
        memory_mb: usize,
        shard: Shard,
    ) -> Result<Self> {
        let rule = board.rule();
        ensure!(rule == Rule::Freestyle, "only freestyle can be solved, and this game is {rule}");
        ensure!(board.outcome().is_none(), "the game is over");
        let table_mb = (memory_mb / 16).clamp(1, 256);
        let mut weights =
            claim.map_or_else(|| likelihoods(board), |claim| Ok(vec![(claim, 1.0)]))?;
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        if shard.of > 1 {
            // Shards can be joined only if they prove the same thing.
            weights.truncate(1);
        }
        let mut attempts = Vec::new();
        for (claim, weight) in weights {
            let goals = match claim {
                Outcome::Win(winner) => vec![(winner, Goal::Five)],
                Outcome::Draw => Colour::BOTH.map(|colour| (colour, Goal::Hold)).to_vec(),
            };
            let prover =
                |(colour, goal)| Ok((colour, Prover::new(board, colour, goal, table_mb, shard)?));
            attempts.push(Attempt {
                claim,
                weight,
                heritage: 0,
                provers: goals.into_iter().map(prover).collect::<Result<_>>()?,
            });
        }
        let tables = attempts.iter().map(|attempt| attempt.provers.len() * table_mb).sum::<usize>();
        Ok(Self {
            board: board.clone(),
            attempts,
            most_bytes: memory_mb.saturating_sub(tables) << 20,
        })
    }

    /// Builds on a certificate, whole or not, for this position or for an empty board of another
    /// size. If the solver `obeys`, it keeps every move of it and only fills its gaps.
    pub fn start_from(&mut self, certificate: &Certificate<'_>, obeys: bool) -> Result<()> {
        let (own, theirs) = (&self.board, &certificate.board);
        let is_same = own.size() == theirs.size() && own.stones().eq(theirs.stones());
        let are_empty = own.stones().chain(theirs.stones()).next().is_none();
        ensure!(
            (is_same || are_empty) && own.to_move() == theirs.to_move(),
            "it is for another position"
        );
        let (size, from) = (own.size(), theirs.size());
        let place = |cell: Cell| size.centred(cell, from);
        let latest = self.attempts.iter().map(|attempt| attempt.heritage).max().unwrap_or(0);
        let attempt = self.attempts.iter_mut().find(|attempt| attempt.claim == certificate.claim);
        let attempt = attempt.context("it claims a result that this search does not try for")?;
        attempt.heritage = latest + 1;
        for (colour, prover) in &mut attempt.provers {
            let link = prover.store.read(certificate, certificate.roots[colour.index()], place)?;
            prover.start_from(link, obeys);
        }
        Ok(())
    }

    /// Does a slice of work, which `deadline` cuts short. `None` means that there is more to do.
    pub fn advance(&mut self, deadline: Option<Instant>) -> Option<StopReason> {
        let provers = self.attempts.iter().flat_map(|attempt| &attempt.provers);
        if provers.map(|(_, prover)| prover.bytes()).sum::<usize>() > self.most_bytes {
            return Some(StopReason::OutOfMemory);
        }
        let due = |attempt: &Attempt| (attempt.work() + SLICE) as f64 / attempt.weight;
        let open = self.attempts.iter_mut().filter(|attempt| attempt.is_open());
        let Some(attempt) = open.min_by(|a, b| due(a).total_cmp(&due(b))) else {
            return Some(StopReason::Stopped);
        };
        let open = attempt
            .provers
            .iter_mut()
            .map(|(_, prover)| prover)
            .filter(|prover| prover.state() == ProofState::Open);
        proof_number::advance(open.min_by_key(|prover| prover.work())?, SLICE, deadline);
        attempt.is_solved().then_some(StopReason::Solved)
    }

    /// Works until there is no more to do, or until `deadline`, and is shown after each slice.
    pub fn run(&mut self, deadline: Option<Instant>, show: impl Fn(&Self)) -> StopReason {
        loop {
            match self.advance(deadline) {
                Some(reason) => return reason,
                None if deadline.is_some_and(|end| Instant::now() >= end) => {
                    return StopReason::Stopped;
                }
                None => show(self),
            }
        }
    }

    /// The attempt that is solved, or else the one with most to lose: a certificate, or effort.
    fn leader(&self) -> usize {
        let merit = |&index: &usize| {
            let attempt = &self.attempts[index];
            (
                attempt.is_solved(),
                attempt.states().all(|state| state != ProofState::Hopeless),
                attempt.heritage,
                attempt.work(),
            )
        };
        (0..self.attempts.len()).rev().max_by_key(merit).expect("there is an attempt")
    }

    pub fn claim(&self) -> Outcome {
        self.attempts[self.leader()].claim
    }

    /// The effort so far, in the engine's nodes.
    pub fn work(&self) -> u64 {
        self.attempts.iter().map(Attempt::work).sum()
    }

    /// How many of the opponent's first replies are answered, and how many are known to need it.
    pub fn progress(&self) -> (usize, usize) {
        let provers = self.attempts[self.leader()].provers.iter();
        provers.map(|(_, prover)| prover.progress()).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    /// The certificate so far, which has gaps unless the position is solved.
    pub fn certificate(&mut self) -> Vec<u8> {
        let leader = self.leader();
        let attempt = &mut self.attempts[leader];
        let mut strategies = [None; 2];
        for (colour, prover) in &mut attempt.provers {
            let link = draft::strategy(prover);
            strategies[colour.index()] = Some((&prover.store, link));
        }
        super::writer::write(&self.board, attempt.claim, strategies)
    }
}

/// The results worth trying for, each with a share of the effort, by what the engine thinks.
fn likelihoods(board: &Board) -> Result<Vec<(Outcome, f64)>> {
    let position = Position::new(board);
    let advice = Guide::new(board.size(), 4)?.search(&position, position.empty_points(), SLICE);
    let score = f64::from(advice.score) / 1000.0;
    let is_empty = board.stones().next().is_none();
    let likelihood = |claim| match claim {
        // The engine has no opinion of an empty board, but only large ones are known to be won.
        Outcome::Win(_) if is_empty => {
            f64::from(board.size().rows().min(board.size().cols()) >= 11)
        }
        Outcome::Draw if is_empty => f64::from(board.size().rows().min(board.size().cols()) < 11),
        Outcome::Win(winner) if winner == board.to_move() => score.max(0.0),
        Outcome::Win(_) => (-score).max(0.0),
        Outcome::Draw => 1.0 - score.abs(),
    };
    // The second player cannot win an empty board, or the first could steal that strategy.
    let claims = CLAIMS
        .into_iter()
        .filter(|&claim| !is_empty || claim != Outcome::Win(board.to_move().opponent()));
    Ok(claims.map(|claim| (claim, (likelihood(claim) + 0.1).powi(2))).collect())
}
