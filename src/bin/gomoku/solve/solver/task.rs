//! What a thread does away from the tree, and how the tree takes the result.

use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::strategy::{Step, Zone};

use super::precedent::Precedent;
use super::prover::Goal;
use super::tree::{Candidate, Choice, HOPELESS, State, Turn};

pub enum Task {
    /// Prove a new position directly, or else find a first move for it.
    Settle(Precedent),
    Think(Question),
    /// See whether this step can block these fours.
    BlockFours(Step, PointSet),
}

/// Asks for a move: one that is not `tried`, or else the best after a longer search.
#[derive(Clone, Copy)]
pub struct Question {
    pub tried: PointSet,
    pub wants_new: bool,
    /// The choice's spare number and its search's nodes, so far.
    pub spare: f32,
    pub nodes: u64,
}

/// The move, unless none is left, and what those two have become.
#[derive(Clone, Copy)]
pub struct Thought {
    pub proposal: Option<Proposal>,
    pub spare: f32,
    pub nodes: u64,
}

/// A move that is worth trying.
#[derive(Clone, Copy)]
pub struct Proposal {
    pub point: Point,
    pub number: f32,
    /// The opponent's best reply.
    pub reply: Option<Point>,
}

impl Proposal {
    pub fn into_candidate(self, precedent: &Precedent, goal: Goal) -> Candidate {
        let candidate = Candidate::new(Some(self.point), precedent, self.number, goal.answers());
        Candidate { expected: self.reply, ..candidate }
    }
}

pub enum Outcome {
    Settled(State),
    Thought(Thought),
    Blocked(PointSet, Box<Zone>),
    /// This four needs an answer of its own.
    NotBlocked(Point),
}

/// Gives `outcome`, which took `work`, to the node at the end of `path`, and renumbers those above.
/// Another thread may have made that node needless, and then it is gone.
pub fn deliver(turn: &mut Turn, path: &[Option<Point>], outcome: Outcome, work: u64, goal: Goal) {
    let (choice, point, rest) = match (&mut turn.state, path) {
        (State::Open(choice), [point, rest @ ..]) => (choice, point, rest),
        (State::Open(choice), []) => return take_thought(choice, &turn.precedent, &outcome, goal),
        (state, _) => {
            if let (State::Busy, [], Outcome::Settled(settled)) = (&state, path, outcome) {
                *state = settled;
            }
            return;
        }
    };
    choice.spent += work;
    let Some(candidate) = choice.candidates.iter_mut().find(|it| it.point == *point) else {
        return;
    };
    candidate.work += work;
    match (rest, outcome) {
        ([reply, rest @ ..], outcome) => {
            if let Some((_, turn)) = candidate.open.iter_mut().find(|(open, _)| open == reply) {
                deliver(turn, rest, outcome, work, goal);
            }
            candidate.renumber();
        }
        ([], Outcome::Blocked(fours, zone)) => {
            candidate.answers.add_blocks(fours, &zone);
            candidate.is_busy = false;
        }
        ([], Outcome::NotBlocked(four)) => {
            (candidate.four, candidate.is_busy) = (Some(four), false);
        }
        ([], Outcome::Settled(_) | Outcome::Thought(_)) => {}
    }
}

fn take_thought(choice: &mut Choice, precedent: &Precedent, outcome: &Outcome, goal: Goal) {
    let &Outcome::Thought(Thought { proposal, spare, nodes }) = outcome else { return };
    (choice.spare, choice.search_nodes, choice.spent, choice.is_busy) = (spare, nodes, 0, false);
    match proposal {
        Some(proposal) if choice.points().contains(proposal.point) => {}
        Some(proposal) => choice.candidates.push(proposal.into_candidate(precedent, goal)),
        None => (choice.spare, choice.search_nodes) = (HOPELESS, u64::MAX),
    }
}
