//! Proofs that need no deliberation: those that a strategy for a like position gives, perhaps with
//! repairs, those by threats or pairs, and those that a short search sees.

use std::cmp::Reverse;

use gomoku::internals::position::{Point, PointSet, Threat};
use gomoku::internals::proof::{Link, StrategyNode};
use gomoku::internals::threats::{QuickResult, quick_result, vcf};

use super::answers::Answers;
use super::guide::Advice;
use super::pairing::{find_pairing, points_needed};
use super::precedent::answer_to;
use super::prover::{Goal, Prover};
use super::zone::{Proof, Zone};

/// What trying one position costs, in the engine's nodes.
const VISIT: u64 = 4;
/// How many of its best moves the side that seeks a draw tries for a pairing.
const PAIRING_MOVES: usize = 3;
/// A strategy of fewer nodes than this is replaced when it fails, and not repaired.
const LEAST_REPAIRED: u64 = 12;
/// The nodes that one repair may search, for each node of the strategy.
const REPAIR_NODES: u64 = 3;
/// The work that following a strategy may take: this much for each node, and the grace.
const FOLLOWING_WORK: u64 = 4;
const FOLLOWING_GRACE: u64 = 300;
/// The nodes allowed for each reply to a move that the engine says wins.
const LEAST_NODES_IN_A_WIN: u64 = 3000;

/// Proves the position, with the prover to move, if `precedent` or searches of `nodes` can.
pub fn settle(prover: &mut Prover, precedent: Link, nodes: u64) -> Option<Proof> {
    let situation = &prover.situation;
    if situation.position.counts(situation.prover).reach(Threat::Five) {
        let five = situation.position.points_reaching(situation.prover, Threat::Five).first()?;
        return Some(Proof::new(Link::Five, Zone::of_five(situation, five), situation));
    }
    let known = prover.memory.of_link(precedent, situation);
    if let Some(proof) = known.or_else(|| prover.memory.of_position(situation)) {
        return Some(proof);
    }
    prover.guide.work += VISIT;
    if prover.guide.work > prover.give_up_at || prover.is_late() {
        return None;
    }
    let proof = settle_anew(prover, precedent, nodes)?;
    prover.memory.keep(&prover.situation, precedent, &proof, prover.store.weight(proof.link));
    Some(proof)
}

fn settle_anew(prover: &mut Prover, precedent: Link, nodes: u64) -> Option<Proof> {
    if let (Goal::Hold, Some(StrategyNode::Pairs(pairs))) =
        (prover.goal, prover.store.node(precedent))
        && let Some(needed) = points_needed(&prover.situation, pairs)
    {
        return Some(Proof::new(precedent, Zone::of_points(needed), &prover.situation));
    }
    let position = &mut prover.situation.position;
    let threat = match quick_result(position) {
        QuickResult::Loss(_) => return None,
        QuickResult::EitherBlock(_) => unreachable!("proofs are freestyle's"),
        QuickResult::Block(block) => {
            return pair_after(prover, block).or_else(|| play(prover, block, precedent, nodes));
        }
        QuickResult::Win(win) => Some(win),
        QuickResult::Unsettled => vcf(position, &mut 128),
    };
    if let Some(proof) = threat.and_then(|win| play(prover, win.first, Link::Gap, nodes)) {
        return Some(proof);
    }
    match prover.goal {
        Goal::Five => follow(prover, precedent, nodes).or_else(|| attack(prover, precedent, nodes)),
        Goal::Hold => pair(prover).or_else(|| follow(prover, precedent, nodes)),
    }
}

/// Plays as `precedent` does. Repairs may cost in proportion to what they save.
fn follow(prover: &mut Prover, precedent: Link, nodes: u64) -> Option<Proof> {
    let step = prover.store.step(precedent)?;
    let point = Point::from(step.cell?);
    if prover.situation.stones()[0].contains(point) {
        return follow(prover, step.otherwise, nodes);
    }
    if !prover.situation.position.empty_points().contains(point) {
        return None;
    }
    let weight = u64::from(prover.store.weight(precedent));
    let repair = if weight < LEAST_REPAIRED { 0 } else { nodes.min(weight * REPAIR_NODES) };
    let outer = prover.give_up_at;
    prover.give_up_at = outer.min(prover.guide.work + FOLLOWING_WORK * weight + FOLLOWING_GRACE);
    let proof = play(prover, point, precedent, repair);
    prover.give_up_at = outer;
    proof
}

fn attack(prover: &mut Prover, precedent: Link, nodes: u64) -> Option<Proof> {
    if nodes == 0 || prover.guide.work > prover.give_up_at {
        return None;
    }
    let point = prover
        .guide
        .known_win(&prover.situation.position)
        .or_else(|| prover.advice(nodes).filter(Advice::is_win).map(|advice| advice.point))?;
    let is_same = prover.store.step(precedent).is_some_and(|step| step.cell == Some(point.cell()));
    play(
        prover,
        point,
        if is_same { precedent } else { Link::Gap },
        nodes.max(LEAST_NODES_IN_A_WIN),
    )
}

fn pair(prover: &mut Prover) -> Option<Proof> {
    if prover.situation.tally().open.is_empty() {
        let link = prover.store.add(StrategyNode::Pairs(Vec::new()));
        return Some(Proof::new(link, Zone::of_points(PointSet::EMPTY), &prover.situation));
    }
    prover.best_blocks().into_iter().take(PAIRING_MOVES).find_map(|point| pair_after(prover, point))
}

fn pair_after(prover: &mut Prover, point: Point) -> Option<Proof> {
    if prover.goal != Goal::Hold {
        return None;
    }
    prover.guide.work += 20 * VISIT;
    prover.situation.make(Some(point));
    let pairs = find_pairing(&prover.situation);
    prover.situation.unmake(Some(point));
    let pairs = pairs?;
    let needed = pairs.as_flattened().iter().map(|&cell| cell.into()).chain([point]).collect();
    let otherwise = prover.store.add(StrategyNode::Pairs(pairs));
    let link = prover.store.add_step(Some(point.cell()), otherwise, Vec::new());
    Some(Proof::new(link, Zone::of_points(needed), &prover.situation))
}

/// Proves that `point` reaches the goal. The answers in `precedent` are tried first.
fn play(prover: &mut Prover, point: Point, precedent: Link, nodes: u64) -> Option<Proof> {
    prover.situation.make(Some(point));
    let answers = answer_all(prover, precedent, nodes);
    prover.situation.unmake(Some(point));
    Some(answers?.finish(&mut prover.store, &prover.situation, Some(point)))
}

fn answer_all(prover: &mut Prover, precedent: Link, nodes: u64) -> Option<Answers> {
    let step = prover.store.step(precedent).cloned();
    let mut answers = Answers::new();
    answer(prover, &mut answers, None, answer_to(step.as_ref(), None, None), nodes)?;

    let (position, opponent) = (&prover.situation.position, prover.situation.prover.opponent());
    let precedent_of =
        |answers: &Answers, reply| answer_to(step.as_ref(), Some(reply), answers.otherwise());
    if !(answers.unanswered() & position.points_reaching(opponent, Threat::Five)).is_empty() {
        return None;
    }
    let fours = answers.unanswered() & position.points_reaching(opponent, Threat::Four);
    let others = answers.unanswered() - fours;
    let mut others =
        if others.len() > 4 { prover.guide.rank(position, others) } else { Vec::from_iter(others) };
    // What was hardest before is likeliest to fail now.
    others.sort_by_key(|&reply| {
        let listed = step.as_ref().and_then(|step| step.reply(reply.cell()));
        Reverse(listed.map_or(0, |reply| prover.store.weight(reply.link)))
    });
    for reply in others {
        let precedent = precedent_of(&answers, reply);
        answer(prover, &mut answers, Some(reply), precedent, nodes)?;
    }
    if !fours.is_empty() {
        // Once a four is blocked, the same threat stands, and mostly the same answers hold.
        let again = answers.store(&mut prover.store, None, &[]);
        for reply in fours {
            let precedent = answer_to(step.as_ref(), Some(reply), Some(again));
            answer(prover, &mut answers, Some(reply), precedent, nodes)?;
        }
    }
    Some(answers)
}

fn answer(
    prover: &mut Prover,
    answers: &mut Answers,
    reply: Option<Point>,
    precedent: Link,
    nodes: u64,
) -> Option<()> {
    prover.situation.make(reply);
    let proof = answers.reuse(&prover.situation).or_else(|| settle(prover, precedent, nodes));
    prover.situation.unmake(reply);
    answers.add(&prover.situation, reply, &proof?);
    Some(())
}
