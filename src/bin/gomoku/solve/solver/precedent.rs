//! What the solver starts from in a position.

use gomoku::internals::position::Point;
use gomoku::internals::strategy::{Answers, Plan, Situation};

/// Whether a strategy is one that the finisher was not enough for, or would hardly be.
pub fn is_hard(plan: &Plan) -> bool {
    plan.weight() > 2000 && !plan.is_finishers()
}

#[derive(Clone, Default)]
pub struct Precedent {
    /// A strategy for this position from a file, perhaps with gaps or faults.
    pub plan: Plan,
    /// A strategy that this search has proved in a like position.
    pub like: Plan,
}

impl Precedent {
    /// The parts that begin with `point`.
    pub fn for_move(&self, point: Option<Point>) -> Self {
        let part =
            |plan: &Plan| Some(plan.clone()).filter(|it| it.point() == point).unwrap_or_default();
        // A book can leave out all that the finisher found, but not a piece of it.
        let like = if self.like.is_finishers() { Plan::Gap } else { part(&self.like) };
        Self { plan: part(&self.plan), like }
    }

    /// The precedent after `reply`, which has been made. `answers` are those to the other replies.
    pub fn after(&self, situation: &Situation, reply: Option<Point>, answers: &Answers) -> Self {
        let block = situation.opponents_fives().first();
        let mut plan = self.plan.step().map_or(Plan::Gap, |step| step.after(reply, block));
        while let Some(step) = plan.step()
            && step.point.is_some_and(|point| situation.stones()[0].contains(point))
        {
            plan = step.otherwise.clone();
        }
        Self { plan, like: answers.precedent(situation, reply, self.like.step()) }
    }
}
