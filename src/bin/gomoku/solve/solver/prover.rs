//! The state of the search for one strategy.

use std::collections::HashMap;

use gomoku::game::Board;
use gomoku::internals::position::Point;
use gomoku::internals::strategy::{Answers, Plan, Situation};

use super::descent::{Descent, Found};
use super::draft::draft;
use super::precedent::Precedent;
use super::task::{Outcome, Task, deliver};
use super::tree::{Candidate, Choice, HOPELESS, State, Turn};
use super::workbench::Workbench;
use crate::shard::Shard;
use crate::solve::strategies::{Part, merge};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Make five.
    Five,
    /// Keep the opponent from making five.
    Hold,
}

impl Goal {
    /// Fours are only blocked by a side that has threats to come back to.
    pub fn answers(self) -> Answers {
        Answers::new(self == Self::Five)
    }
}

#[derive(Clone, Copy)]
pub struct Method {
    pub goal: Goal,
    pub shard: Shard,
    pub finisher_nodes: u64,
    /// Whether it plays only the plan's moves, and those only where the finisher is not enough.
    pub trims: bool,
}

pub struct Prover {
    pub method: Method,
    /// What it searches for. The plan there is the one that it starts from.
    part: Part,
    pub start: Situation,
    pub root: Turn,
    proved: HashMap<u64, Plan>,
    /// The effort so far, in the engine's nodes.
    pub work: u64,
    /// How many positions have been proved by a task.
    pub settled: u64,
}

impl Prover {
    pub fn new(board: &Board, part: Part, method: Method) -> Self {
        let start = Situation::on_board(&part.terms, part.prover, board);
        let root = root(&start, Plan::Gap, method.goal);
        Self { method, part, start, root, proved: HashMap::new(), work: 0, settled: 0 }
    }

    /// Adds `other` to the plan, if it is a strategy for the same side.
    pub fn start_from(&mut self, other: &Part) {
        let own = &mut self.part;
        if other.prover == own.prover {
            own.plan = merge(&own.plan, &other.plan_under(&own.terms));
            self.root = root(&self.start, own.plan.clone(), self.method.goal);
        }
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.root.state, State::Proved(_))
    }

    /// Whether the engine sees no way to the goal.
    pub fn is_hopeless(&self) -> bool {
        self.root.number() == HOPELESS
    }

    /// A task that nobody has taken. The bench's situation, and `path`, are left where it is to be done.
    pub fn next_task(
        &mut self,
        Workbench { situation, guide, .. }: &mut Workbench,
        path: &mut Vec<Option<Point>>,
    ) -> Option<Task> {
        let (method, proved) = (self.method, &mut self.proved);
        let mut descent = Descent { method, situation, guide, proved, path, is_eager: false };
        for is_eager in [false, true] {
            descent.is_eager = is_eager;
            match descent.turn(&mut self.root) {
                Found::Task(task) => return Some(task),
                Found::Proved(proof) => self.root.state = State::Proved(proof),
                Found::Nothing => {}
            }
        }
        None
    }

    /// Takes the outcome of the task at the end of `path`, in the position with this hash.
    pub fn take(&mut self, path: &[Option<Point>], hash: u64, outcome: Outcome, work: u64) {
        if let Outcome::Settled(State::Proved(proof)) = &outcome {
            self.settled += 1;
            if proof.plan.home().is_some_and(|home| home.stones == proof.stones) {
                self.proved.insert(hash, proof.plan.clone());
            }
        }
        self.work += work;
        deliver(&mut self.root, path, outcome, work, self.method.goal);
    }

    /// Its strategy so far.
    pub fn part(&self) -> Part {
        Part { plan: draft(&self.root), ..self.part.clone() }
    }
}

fn root(start: &Situation, plan: Plan, goal: Goal) -> Turn {
    let precedent = Precedent { plan, like: Plan::Gap };
    let waiting = || Choice::closed(vec![Candidate::new(None, &precedent, 1.0, goal.answers())]);
    let state = if start.is_provers_turn() { State::Fresh } else { State::Open(waiting()) };
    Turn { precedent, state }
}
