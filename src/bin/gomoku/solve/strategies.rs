//! What a certificate holds, in memory.

use std::collections::HashMap;
use std::sync::Arc;

use gomoku::game::{Board, Colour, Outcome, Size};
use gomoku::internals::position::Point;
use gomoku::internals::strategy::{Answer, Plan, Shape, Step, Terms};

pub struct Strategies {
    pub board: Board,
    /// The smallest board that the claim is for.
    pub least: Size,
    pub claim: Outcome,
    pub parts: Vec<Part>,
}

/// One side's strategy.
#[derive(Clone)]
pub struct Part {
    pub terms: Arc<Terms>,
    pub prover: Colour,
    pub plan: Plan,
}

impl Part {
    /// The parts of a claim on the whole board, with nothing known of them.
    pub fn of_sides(size: Size, least: Size, claim: Outcome) -> Vec<Self> {
        let terms = Arc::new(Terms::new(size, least));
        let provers = Colour::BOTH.into_iter().filter(|it| claim != Outcome::Win(it.opponent()));
        let part = |prover| Self { terms: Arc::clone(&terms), prover, plan: Plan::Gap };
        provers.map(part).collect()
    }

    /// Its strategy under other terms, centred. What does not fit is left out.
    pub fn plan_under(&self, terms: &Terms) -> Plan {
        let own = &self.terms;
        if (own.size, own.least) == (terms.size, terms.least) {
            return self.plan.clone();
        }
        let place = |point| Some(terms.point(terms.size.centred(own.cell(point), own.size)?));
        moved(&self.plan, &place, &mut HashMap::new())
    }
}

fn moved(
    plan: &Plan,
    place: &dyn Fn(Point) -> Option<Point>,
    done: &mut HashMap<u64, Plan>,
) -> Plan {
    let Some(node) = plan.node() else { return plan.clone() };
    if let Some(plan) = done.get(&plan.id()) {
        return plan.clone();
    }
    let new = match &node.shape {
        Shape::Pairs(pairs) => Plan::of_pairs(
            pairs.iter().filter_map(|&[a, b]| Some([place(a)?, place(b)?])).collect(),
        ),
        Shape::Step(step) if step.point.is_some_and(|point| place(point).is_none()) => Plan::Gap,
        Shape::Step(step) => {
            // The other board may not have the symmetries of this one.
            let answers = step.answers.iter().filter(|it| it.symmetry == 0).filter_map(|answer| {
                let reply = place(answer.reply)?;
                Some(Answer { reply, symmetry: 0, plan: moved(&answer.plan, place, done) })
            });
            let (answers, otherwise) = (answers.collect(), moved(&step.otherwise, place, done));
            Step { point: step.point.and_then(place), otherwise, answers, ..*step }.into()
        }
    };
    done.insert(plan.id(), new.clone());
    new
}

/// One strategy with the best of both, where they make the same move.
pub fn merge(first: &Plan, second: &Plan) -> Plan {
    if matches!(first, Plan::Gap) || !second.has_gap() {
        return second.clone();
    }
    let (Some(a), Some(b)) = (first.step(), second.step()) else { return first.clone() };
    if first.id() == second.id() || !first.has_gap() || a.point != b.point {
        return first.clone();
    }
    let merged = a.answers.iter().map(|own| match b.answer_to(own.reply) {
        Some(other) if other.symmetry == own.symmetry => {
            Answer { plan: merge(&own.plan, &other.plan), ..*own }
        }
        _ => own.clone(),
    });
    let others = b.answers.iter().filter(|other| a.answer_to(other.reply).is_none()).cloned();
    let (otherwise, answers) = (merge(&a.otherwise, &b.otherwise), merged.chain(others).collect());
    Step { otherwise, answers, ..*a }.into()
}
