//! The part of the proof-number search that is not yet proved, which all threads share.
//!
//! A position's proof number guesses what it will cost. It starts from the engine's score, and then
//! follows the tree: the least over the prover's moves, the sum over the opponent's. Both kinds of
//! move are added only as they are needed.

use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::strategy::{Answers, Proof};

use super::precedent::Precedent;

/// The proof number of what cannot be proved.
pub const HOPELESS: f32 = f32::INFINITY;

/// A position with the prover to move.
pub struct Turn {
    pub precedent: Precedent,
    pub state: State,
}

pub enum State {
    /// Nobody has looked at it.
    Fresh,
    /// A thread is looking at it.
    Busy,
    Open(Choice),
    Proved(Box<Proof>),
}

impl Turn {
    /// That of the move which is being worked on, unless another is about to take its place.
    pub fn number(&self) -> f32 {
        let State::Open(choice) = &self.state else { return 0.0 };
        let least = choice.candidates.iter().map(|it| it.number).fold(choice.spare, f32::min);
        let kept = choice.candidates.first().filter(|first| least >= first.rival_number());
        kept.map_or(least, |first| first.number)
    }

    /// The move that is being worked on.
    pub fn candidate(&self) -> Option<&Candidate> {
        if let State::Open(choice) = &self.state { choice.candidates.first() } else { None }
    }
}

/// The prover's moves in a position that nothing settles directly.
pub struct Choice {
    /// The first is the one being worked on.
    pub candidates: Vec<Candidate>,
    /// The proof number of finding another move.
    pub spare: f32,
    /// The nodes of the longest search for a move here.
    pub search_nodes: u64,
    /// The work spent on the candidates since.
    pub spent: u64,
    /// Whether a thread is searching for a move.
    pub is_busy: bool,
}

impl Choice {
    /// One that has these moves, and will have no more.
    pub fn closed(candidates: Vec<Candidate>) -> Self {
        Self { candidates, spare: HOPELESS, search_nodes: u64::MAX, spent: 0, is_busy: false }
    }

    pub fn points(&self) -> PointSet {
        self.candidates.iter().filter_map(|candidate| candidate.point).collect()
    }
}

/// One move of the prover's, and the replies to it.
pub struct Candidate {
    /// `None` where the proof begins on the opponent's turn.
    pub point: Option<Point>,
    pub number: f32,
    pub precedent: Precedent,
    /// The reply that the engine fears most.
    pub expected: Option<Point>,
    pub answers: Answers,
    /// The replies that resist, in the order in which they get work. `None` is the pass.
    pub open: Vec<(Option<Point>, Turn)>,
    /// What it has cost so far.
    pub work: u64,
    /// A four that has been found to need an answer of its own.
    pub four: Option<Point>,
    /// Whether a thread is trying the fours.
    pub is_busy: bool,
}

impl Candidate {
    pub fn new(point: Option<Point>, precedent: &Precedent, number: f32, answers: Answers) -> Self {
        let (precedent, open) = (precedent.for_move(point), Vec::new());
        Self {
            point,
            number,
            precedent,
            expected: None,
            answers,
            open,
            work: 0,
            four: None,
            is_busy: false,
        }
    }

    pub fn open_points(&self) -> PointSet {
        self.open.iter().filter_map(|&(reply, _)| reply).collect()
    }

    pub fn has_seen_pass(&self) -> bool {
        self.answers.otherwise().is_some() || self.open.iter().any(|(reply, _)| reply.is_none())
    }

    /// The number below which another move takes its place. Leaving it wastes the work done on it.
    pub fn rival_number(&self) -> f32 {
        const WORK_UNIT: f32 = 100_000.0;
        self.number / (2.0 + (self.work as f32 / WORK_UNIT).sqrt())
    }

    /// Takes the number of the open replies, if any of them has one yet.
    pub fn renumber(&mut self) {
        let total: f32 = self.open.iter().map(|(_, turn)| turn.number()).sum();
        if total > 0.0 {
            self.number = total;
        }
    }

    /// How many replies are answered, and how many need it. Until the pass is answered, that may be
    /// all the `empty` points.
    pub fn progress(&self, empty: usize) -> (usize, usize) {
        let answered = self.answers.answered().len();
        let known = answered + (self.answers.unanswered() | self.open_points()).len();
        (answered, if self.answers.otherwise().is_some() { known } else { empty })
    }
}
