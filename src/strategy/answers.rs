//! The prover's answers to the opponent's replies at one turn, as they are gathered.

use super::plan::{Answer, Plan, Step};
use super::situation::Situation;
use super::zone::{Proof, Zone};
use crate::position::{Point, PointSet};

/// How many earlier answers are tried on each new reply.
const RECENT: usize = 12;

#[derive(Default)]
pub struct Answers {
    /// Whether fours are left to be blocked with no answer of their own.
    blocks_fours: bool,
    /// The answer to a pass.
    otherwise: Option<Plan>,
    /// The replies which that does not cover.
    spoilers: PointSet,
    answered: PointSet,
    listed: Vec<Answer>,
    #[expect(clippy::vec_box, reason = "a proof is large, and these shift")]
    recent: Vec<Box<Proof>>,
    zone: Zone,
}

impl Answers {
    pub fn new(blocks_fours: bool) -> Self {
        Self { blocks_fours, ..Self::default() }
    }

    pub fn otherwise(&self) -> Option<&Plan> {
        self.otherwise.as_ref()
    }

    pub fn answered(&self) -> PointSet {
        self.answered
    }

    /// The replies still to answer, once the pass has been.
    pub fn unanswered(&self) -> PointSet {
        self.spoilers - self.answered
    }

    /// Those of them that are left until all the others have been.
    pub fn fours(&self, situation: &Situation) -> PointSet {
        let is_due = self.blocks_fours && situation.fives().is_empty();
        if is_due { self.unanswered() & situation.opponents_fours() } else { PointSet::EMPTY }
    }

    /// Takes the answer to `reply`, or to a pass. `situation` is the one before it.
    pub fn add(&mut self, situation: &Situation, reply: Option<Point>, mut proof: Box<Proof>) {
        let Some(reply) = reply else {
            if self.blocks_fours && situation.fives().is_empty() {
                proof.zone.bar_fours(situation);
            }
            self.spoilers = proof.zone.spoilers(situation);
            proof.zone.add_pass(situation);
            self.zone.add_reply(None, &proof.zone);
            self.otherwise = Some(proof.plan);
            return;
        };
        self.answered.insert(reply);
        self.listed.push(Answer { reply, symmetry: 0, plan: proof.plan.clone() });
        self.zone.add_reply(Some(reply), &proof.zone);
        let id = proof.plan.id();
        if proof.plan.weight() > 1 && self.recent.iter().all(|other| other.plan.id() != id) {
            self.recent.truncate(RECENT - 1);
            self.recent.insert(0, proof);
        }
    }

    /// Takes the zone in which the fours are blocked.
    pub fn add_blocks(&mut self, fours: PointSet, zone: &Zone) {
        self.answered = self.answered | fours;
        self.zone.add_reply(None, zone);
    }

    /// Gives `plan`, the answer to `reply`, to each of its mirror images.
    pub fn add_images(
        &mut self,
        situation: &Situation,
        symmetries: &[u8],
        reply: Point,
        plan: &Plan,
    ) {
        let empty = situation.empty_points();
        for &symmetry in symmetries {
            let is_image = |&image: &Point| situation.terms.image(symmetry, image) == reply;
            if let Some(image) = (empty - self.answered).into_iter().find(is_image) {
                self.answered.insert(image);
                self.listed.push(Answer { reply: image, symmetry, plan: plan.clone() });
                (self.zone.needed, self.zone.fixed) = (empty, situation.stones()[1]);
            }
        }
    }

    /// An answer to an earlier reply that also holds after the one just made.
    pub fn reuse(&self, situation: &Situation) -> Option<Box<Proof>> {
        self.recent.iter().find_map(|proof| proof.carried_to(situation))
    }

    /// The answers so far, as a step that plays `point`.
    pub fn step(&self, point: Option<Point>) -> Step {
        let (otherwise, answers) = (self.otherwise.clone().unwrap_or_default(), &self.listed[..]);
        Step { point, blocks_fours: self.blocks_fours, otherwise, answers: answers.into() }
    }

    /// What to try first after `reply`, which has been made. `like` is this step in a like position.
    pub fn precedent(
        &self,
        situation: &Situation,
        reply: Option<Point>,
        like: Option<&Step>,
    ) -> Plan {
        let block = situation.opponents_fives().first();
        let is_listed = |step: &&Step| reply.and_then(|reply| step.answer_to(reply)).is_some();
        match (
            like.filter(is_listed).or(like.filter(|_| self.otherwise.is_none())),
            &self.otherwise,
        ) {
            (Some(step), _) => step.after(reply, block),
            (None, Some(_)) if block.is_some() && self.blocks_fours => self.step(block).into(),
            (None, otherwise) => otherwise.clone().unwrap_or_default(),
        }
    }

    /// The proof that begins with `point`. `situation` is the one before it.
    pub fn finish(&self, situation: &Situation, point: Option<Point>) -> Box<Proof> {
        let mut zone = self.zone.clone();
        zone.needed = zone.needed | point.into_iter().collect();
        Proof::new(self.step(point).into(), zone, situation)
    }
}
