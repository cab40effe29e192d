//! A strategy in memory, whose parts are shared.

use std::sync::Arc;

use super::situation::Stones;
use super::zone::Zone;
use crate::position::{Point, mix};

/// What the prover does at its turn. `docs/proofs.md` says how it is played.
#[derive(Clone, Default)]
pub enum Plan {
    /// It makes five.
    Five,
    /// The strategy does not say.
    #[default]
    Gap,
    Node(Arc<Node>),
}

#[derive(Clone)]
pub struct Node {
    pub shape: Shape,
    /// A hash of its whole tree.
    id: u64,
    /// The nodes of its tree, counting a shared one each time that it is met.
    weight: u32,
    has_gap: bool,
    pub home: Option<Box<Home>>,
}

#[derive(Clone)]
pub enum Shape {
    Step(Step),
    Pairs(Box<[[Point; 2]]>),
}

/// The position that a node was made for.
#[derive(Clone)]
pub struct Home {
    pub stones: Stones,
    pub zone: Option<Box<Zone>>,
    /// Whether the node is what the finisher finds there, so that a book need not hold it.
    pub is_finishers: bool,
}

/// A move of the prover's, and its answer to each of the opponent's.
#[derive(Clone)]
pub struct Step {
    /// `None` where a proof begins on the opponent's turn.
    pub point: Option<Point>,
    /// Whether a four that is not listed is blocked, after which the same answers stand.
    pub blocks_fours: bool,
    pub otherwise: Plan,
    pub answers: Box<[Answer]>,
}

#[derive(Clone)]
pub struct Answer {
    pub reply: Point,
    /// The number of the symmetry that turns the board before `plan` is followed.
    pub symmetry: u8,
    pub plan: Plan,
}

impl Step {
    pub fn answer_to(&self, reply: Point) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.reply == reply)
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.answers.iter().map(|answer| &answer.plan).chain([&self.otherwise])
    }

    /// What it plays after `reply`, which leaves the opponent five to make on `block`, if anywhere.
    pub fn after(&self, reply: Option<Point>, block: Option<Point>) -> Plan {
        match reply.and_then(|reply| self.answer_to(reply)) {
            Some(answer) if answer.symmetry == 0 => answer.plan.clone(),
            _ if block.is_some() && self.blocks_fours => {
                Self { point: block, ..self.clone() }.into()
            }
            _ => self.otherwise.clone(),
        }
    }
}

impl From<Step> for Plan {
    fn from(step: Step) -> Self {
        let code = step.point.map_or(0, |point| 1 + point.index() as u64);
        let first = mix(step.otherwise.id() ^ mix(2 * code + u64::from(step.blocks_fours)));
        // A sum, since the order of the answers means nothing.
        let id = step.answers.iter().fold(first, |id, Answer { reply, symmetry, plan }| {
            id.wrapping_add(mix(mix(plan.id()) ^ (8 * reply.index() as u64 + u64::from(*symmetry))))
        });
        let weight = step.plans().fold(1_u32, |sum, plan| sum.saturating_add(plan.weight()));
        let has_gap = step.plans().any(Self::has_gap);
        Self::Node(Arc::new(Node { shape: Shape::Step(step), id, weight, has_gap, home: None }))
    }
}

impl Plan {
    pub fn of_pairs(pairs: Box<[[Point; 2]]>) -> Self {
        let id =
            pairs.as_flattened().iter().fold(mix(2), |id, point| mix(id ^ point.index() as u64));
        let shape = Shape::Pairs(pairs);
        Self::Node(Arc::new(Node { shape, id, weight: 1, has_gap: false, home: None }))
    }

    /// The step that plays `point`, and then `next` whatever the reply.
    pub fn of_move(point: Point, next: Self) -> Self {
        Step { point: Some(point), blocks_fours: false, otherwise: next, answers: Box::new([]) }
            .into()
    }

    #[must_use]
    pub fn at_home(mut self, home: Home) -> Self {
        if let Self::Node(node) = &mut self {
            Arc::make_mut(node).home = Some(Box::new(home));
        }
        self
    }

    pub fn node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn step(&self) -> Option<&Step> {
        if let Shape::Step(step) = &self.node()?.shape { Some(step) } else { None }
    }

    pub fn home(&self) -> Option<&Home> {
        self.node()?.home.as_deref()
    }

    pub fn is_finishers(&self) -> bool {
        self.home().is_some_and(|home| home.is_finishers)
    }

    /// The move that it begins with.
    pub fn point(&self) -> Option<Point> {
        self.step()?.point
    }

    /// The same for strategies that are the same, and all but surely for no others.
    pub fn id(&self) -> u64 {
        self.node().map_or(u64::from(self.has_gap()), |node| node.id)
    }

    pub fn weight(&self) -> u32 {
        self.node().map_or(0, |node| node.weight)
    }

    pub fn has_gap(&self) -> bool {
        self.node().map_or(matches!(self, Self::Gap), |node| node.has_gap)
    }
}
