//! The opponent's replies to one move, in the order in which they are answered.

use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::strategy::{Plan, Situation};
use gomoku::internals::threats::{QuickResult, forced_replies, quick_result};

use super::blocking::by_danger;
use super::descent::Descent;
use super::prover::Goal;
use super::tree::Candidate;

/// How many replies are kept open at once.
pub const OPEN_REPLIES: usize = 3;

/// A reply that has not been looked at: the strongest, then the pass, then the rest of its zone.
/// With a plan the pass comes first, and then the replies that the plan has answered.
#[expect(clippy::option_option, reason = "a pass is a reply")]
pub fn next_reply(descent: &mut Descent<'_>, candidate: &mut Candidate) -> Option<Option<Point>> {
    if candidate.is_busy {
        return None;
    }
    let has_pass = candidate.answers.otherwise().is_some();
    if let Some(four) = candidate.four.take() {
        return Some(Some(four));
    }
    let symmetries = descent.symmetries();
    let open = with_images(descent.situation, candidate.open_points(), &symmetries);
    let seen = candidate.answers.answered() | open;
    let left =
        descent.situation.empty_points() - seen - foreign_replies(descent, candidate, &symmetries);
    let (situation, Candidate { answers, precedent, .. }) = (&*descent.situation, &*candidate);

    let moves = if has_pass {
        let planned = |is_wanted: fn(&Plan) -> bool| {
            let answers = precedent.plan.step().into_iter().flat_map(|step| &step.answers);
            let answers = answers.filter(|answer| answer.symmetry == 0 && is_wanted(&answer.plan));
            answers.map(|answer| answer.reply).collect()
        };
        let due = left & (answers.unanswered() - answers.fours(situation));
        let kinds = [planned(|plan| !plan.has_gap()), planned(|plan| plan.node().is_some())];
        let planned =
            kinds.into_iter().map(|planned: PointSet| planned & due).find(|it| !it.is_empty());
        planned.unwrap_or(due)
    } else {
        let has_precedent = precedent.plan.node().or(precedent.like.node()).is_some();
        let is_early =
            descent.method.goal == Goal::Five && !has_precedent && seen.len() < OPEN_REPLIES;
        let is_idle = descent.is_eager && candidate.has_seen_pass();
        match candidate.expected.filter(|&point| left.contains(point)) {
            _ if !is_early && !is_idle => PointSet::EMPTY,
            Some(point) => PointSet::of(point),
            None => left & likely_replies(situation),
        }
    };
    let reply =
        if moves.len() < 2 { moves.first() } else { ranked(descent, moves).first().copied() };
    (reply.is_some() || !candidate.has_seen_pass()).then_some(reply)
}

fn likely_replies(situation: &Situation) -> PointSet {
    let position = &situation.position;
    match quick_result(position) {
        QuickResult::Unsettled => forced_replies(position).unwrap_or(position.near_points()),
        _ => PointSet::EMPTY,
    }
}

fn ranked(descent: &mut Descent<'_>, moves: PointSet) -> Vec<Point> {
    match descent.method.goal {
        Goal::Five => descent.guide.rank(descent.situation, moves),
        Goal::Hold => by_danger(descent.situation, moves),
    }
}

/// The first replies that other shards answer. They are dealt out in turn, the likeliest first.
fn foreign_replies(
    descent: &mut Descent<'_>,
    candidate: &Candidate,
    symmetries: &[u8],
) -> PointSet {
    let shard = descent.method.shard;
    if shard.of == 1 || descent.situation.depth() > usize::from(candidate.point.is_some()) {
        return PointSet::EMPTY;
    }
    let (mut dealt, mut foreign, mut turn) = (PointSet::EMPTY, PointSet::EMPTY, 0);
    for point in ranked(descent, descent.situation.empty_points()) {
        if !dealt.contains(point) {
            let images = with_images(descent.situation, PointSet::of(point), symmetries);
            dealt = dealt | images;
            if !shard.has(turn) {
                foreign = foreign | images;
            }
            turn += 1;
        }
    }
    foreign
}

fn with_images(situation: &Situation, points: PointSet, symmetries: &[u8]) -> PointSet {
    symmetries.iter().fold(points, |all, &symmetry| all | situation.terms.images(symmetry, points))
}
