//! Proofs that need no deliberation: those that a strategy for a like position gives, perhaps with
//! repairs, those by threats or pairs, and those that a short search sees.

use std::cmp::Reverse;

use gomoku::book::{Link, Node};
use gomoku::position::{Point, PointSet, Threat};
use gomoku::threats::{Glance, glance, win_by_fours};

use super::answers::Answers;
use super::guide::Advice;
use super::hint::answer_to;
use super::pairing::{find_pairing, points_needed};
use super::prover::{Goal, Prover};
use super::zone::{Proof, Zone};

/// What trying one position costs, in the engine's nodes.
const VISIT: u64 = 4;
/// How many of the holder's best moves are tried for a pairing.
const PAIRING_MOVES: usize = 3;
/// A lighter strategy that fails is replaced, and not repaired.
const LEAST_REPAIRED: u64 = 12;
/// The nodes that one repair may search, for each node of the strategy.
const REPAIR_NODES: u64 = 3;
/// The work that following a strategy may take: this much for each node, and the grace.
const FOLLOWING_WORK: u64 = 4;
const FOLLOWING_GRACE: u64 = 300;
/// The nodes allowed for each reply to a move that the engine says wins.
const LEAST_NODES_IN_A_WIN: u64 = 3000;

impl Prover {
    /// Proves the position, with the prover to move, if `hint` or searches of `nodes` can.
    pub(super) fn settle(&mut self, hint: Link, nodes: u64) -> Option<Proof> {
        let situation = &self.situation;
        if situation.position.counts(situation.prover).reach(Threat::Five) {
            let five =
                situation.position.points_reaching(situation.prover, Threat::Five).first()?;
            return Some(Proof::new(Link::Five, Zone::of_five(situation, five), situation));
        }
        let known = self.memory.of_link(hint, situation);
        if let Some(proof) = known.or_else(|| self.memory.of_position(situation)) {
            return Some(proof);
        }
        self.guide.work += VISIT;
        if self.guide.work > self.give_up_at || self.is_late() {
            return None;
        }
        let proof = self.settle_anew(hint, nodes)?;
        self.memory.keep(&self.situation, hint, &proof, self.store.weight(proof.link));
        Some(proof)
    }

    fn settle_anew(&mut self, hint: Link, nodes: u64) -> Option<Proof> {
        if let (Goal::Hold, Some(Node::Pairs(pairs))) = (self.goal, self.store.node(hint))
            && let Some(needed) = points_needed(&self.situation, pairs)
        {
            return Some(Proof::new(hint, Zone::of_points(needed), &self.situation));
        }
        let position = &mut self.situation.position;
        let threat = match glance(position) {
            Glance::Loss(_) => return None,
            Glance::Block(block) => {
                return self.pair_after(block).or_else(|| self.play(block, hint, nodes));
            }
            Glance::Win(win) => Some(win),
            Glance::Open => win_by_fours(position, &mut 128),
        };
        if let Some(proof) = threat.and_then(|win| self.play(win.first, Link::Gap, nodes)) {
            return Some(proof);
        }
        match self.goal {
            Goal::Five => self.follow(hint, nodes).or_else(|| self.attack(hint, nodes)),
            Goal::Hold => self.pair().or_else(|| self.follow(hint, nodes)),
        }
    }

    /// Plays as `hint` does. Repairs may cost in proportion to what they save.
    fn follow(&mut self, hint: Link, nodes: u64) -> Option<Proof> {
        let step = self.store.step(hint)?;
        let point = Point::from(step.cell?);
        if self.situation.stones()[0].contains(point) {
            return self.follow(step.otherwise, nodes);
        }
        if !self.situation.position.empty_points().contains(point) {
            return None;
        }
        let weight = u64::from(self.store.weight(hint));
        let repair = if weight < LEAST_REPAIRED { 0 } else { nodes.min(weight * REPAIR_NODES) };
        let outer = self.give_up_at;
        self.give_up_at = outer.min(self.guide.work + FOLLOWING_WORK * weight + FOLLOWING_GRACE);
        let proof = self.play(point, hint, repair);
        self.give_up_at = outer;
        proof
    }

    fn attack(&mut self, hint: Link, nodes: u64) -> Option<Proof> {
        if nodes == 0 || self.guide.work > self.give_up_at {
            return None;
        }
        let point = self
            .guide
            .known_win(&self.situation.position)
            .or_else(|| self.advice(nodes).filter(Advice::is_win).map(|advice| advice.point))?;
        let is_same = self.store.step(hint).is_some_and(|step| step.cell == Some(point.cell()));
        self.play(point, if is_same { hint } else { Link::Gap }, nodes.max(LEAST_NODES_IN_A_WIN))
    }

    /// What a search of `nodes` or more makes of the position, unless the board is full.
    pub(super) fn advice(&mut self, nodes: u64) -> Option<Advice> {
        let position = &self.situation.position;
        let known = self.advised.get(&position.hash());
        if let Some(&(_, advice)) = known.filter(|&&(searched, _)| searched >= nodes) {
            return Some(advice);
        }
        let legal = Some(position.empty_points()).filter(|legal| !legal.is_empty())?;
        let advice = self.guide.search(position, legal, nodes);
        if !advice.is_win() {
            self.advised.insert(position.hash(), (nodes, advice));
        }
        Some(advice)
    }

    /// The empty points, those that take most from the opponent's windows first.
    pub(super) fn best_blocks(&self) -> Vec<Point> {
        let (tally, windows) = (self.situation.tally(), &self.situation.windows);
        let mut points = Vec::from_iter(self.situation.position.empty_points());
        points.sort_by_cached_key(|&p| Reverse(tally.danger(windows.through(p)).to_bits()));
        points
    }

    fn pair(&mut self) -> Option<Proof> {
        if self.situation.tally().open.is_empty() {
            let link = self.store.add(Node::Pairs(Vec::new()));
            return Some(Proof::new(link, Zone::of_points(PointSet::EMPTY), &self.situation));
        }
        self.best_blocks().into_iter().take(PAIRING_MOVES).find_map(|point| self.pair_after(point))
    }

    fn pair_after(&mut self, point: Point) -> Option<Proof> {
        if self.goal != Goal::Hold {
            return None;
        }
        self.guide.work += 20 * VISIT;
        self.situation.make(Some(point));
        let pairs = find_pairing(&self.situation);
        self.situation.unmake(Some(point));
        let pairs = pairs?;
        let needed = pairs.as_flattened().iter().map(|&cell| cell.into()).chain([point]).collect();
        let otherwise = self.store.add(Node::Pairs(pairs));
        let link = self.store.add_step(Some(point.cell()), otherwise, Vec::new());
        Some(Proof::new(link, Zone::of_points(needed), &self.situation))
    }

    /// Proves that `point` reaches the goal. The answers in `hint` are tried first.
    fn play(&mut self, point: Point, hint: Link, nodes: u64) -> Option<Proof> {
        self.situation.make(Some(point));
        let answers = self.answer_all(hint, nodes);
        self.situation.unmake(Some(point));
        Some(answers?.finish(&mut self.store, &self.situation, Some(point)))
    }

    fn answer_all(&mut self, hint: Link, nodes: u64) -> Option<Answers> {
        let step = self.store.step(hint).cloned();
        let mut answers = Answers::new();
        self.answer(&mut answers, None, answer_to(step.as_ref(), None, None), nodes)?;

        let (position, opponent) = (&self.situation.position, self.situation.prover.opponent());
        let hint_of =
            |answers: &Answers, reply| answer_to(step.as_ref(), Some(reply), answers.otherwise());
        if !(answers.unanswered() & position.points_reaching(opponent, Threat::Five)).is_empty() {
            return None;
        }
        let fours = answers.unanswered() & position.points_reaching(opponent, Threat::Four);
        let others = answers.unanswered() - fours;
        let mut others = if others.len() > 4 {
            self.guide.rank(position, others)
        } else {
            Vec::from_iter(others)
        };
        // What was hardest before is likeliest to fail now.
        others.sort_by_key(|&reply| {
            let listed = step.as_ref().and_then(|step| step.reply(reply.cell()));
            Reverse(listed.map_or(0, |reply| self.store.weight(reply.link)))
        });
        for reply in others {
            let hint = hint_of(&answers, reply);
            self.answer(&mut answers, Some(reply), hint, nodes)?;
        }
        if !fours.is_empty() {
            // Once a four is blocked, the same threat stands, and mostly the same answers hold.
            let again = answers.store(&mut self.store, None, &[]);
            for reply in fours {
                let hint = answer_to(step.as_ref(), Some(reply), Some(again));
                self.answer(&mut answers, Some(reply), hint, nodes)?;
            }
        }
        Some(answers)
    }

    fn answer(
        &mut self,
        answers: &mut Answers,
        reply: Option<Point>,
        hint: Link,
        nodes: u64,
    ) -> Option<()> {
        self.situation.make(reply);
        let proof = answers.reuse(&self.situation).or_else(|| self.settle(hint, nodes));
        self.situation.unmake(reply);
        answers.add(&self.situation, reply, &proof?);
        Some(())
    }
}
