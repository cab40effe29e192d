//! The strategy of an unfinished search, for a checkpoint.

use gomoku::internals::strategy::{Answer, Plan, Step};

use super::tree::{Candidate, State, Turn};

/// The strategy so far, with gaps unless it is proved.
pub fn draft(turn: &Turn) -> Plan {
    match (&turn.state, turn.candidate()) {
        (State::Proved(proof), _) => proof.plan.clone(),
        (_, Some(candidate)) => draft_replies(candidate).into(),
        (_, None) => turn.precedent.plan.clone(),
    }
}

fn draft_replies(candidate: &Candidate) -> Step {
    let mut step = candidate.answers.step(candidate.point);
    let (mut answers, planned) = (step.answers.to_vec(), candidate.precedent.plan.step());
    if let Some(planned) = planned.filter(|_| !candidate.has_seen_pass()) {
        step.otherwise = planned.otherwise.clone();
    }
    for (reply, turn) in &candidate.open {
        match *reply {
            Some(reply) => answers.push(Answer { reply, symmetry: 0, plan: draft(turn) }),
            None => step.otherwise = draft(turn),
        }
    }
    // What an earlier run did, and this one has not yet come back to, is kept.
    let kept = planned.into_iter().flat_map(|step| &step.answers).filter(|it| it.symmetry == 0);
    let unanswered = candidate.answers.unanswered().into_iter();
    let gaps = unanswered.map(|reply| Answer { reply, symmetry: 0, plan: Plan::Gap });
    for answer in kept.cloned().chain(gaps) {
        if answers.iter().all(|listed| listed.reply != answer.reply) {
            answers.push(answer);
        }
    }
    Step { answers: answers.into(), ..step }
}
