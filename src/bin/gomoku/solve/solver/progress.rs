//! How far an attempt has got.

use super::attempt::Attempt;
use super::tree::Turn;
use crate::solve::search::{Progress, Stage};

impl Progress {
    pub fn of(attempt: &Attempt) -> Self {
        let open = attempt.provers.iter().filter(|prover| !prover.is_proved());
        let mut line = Vec::new();
        if let Some(prover) = open.clone().min_by_key(|prover| prover.work) {
            let cell = |point| prover.start.terms.cell(point);
            let mut next = Some((None, &prover.root));
            let mut empty = prover.start.empty_points().len();
            while let Some((reply, candidate)) =
                next.and_then(|(it, turn)| Some((it, turn.candidate()?)))
            {
                empty -= reply.iter().chain(&candidate.point).count();
                let (answered, replies) = candidate.progress(empty);
                line.push(Stage {
                    moves: [reply, candidate.point].map(|it| it.map(cell)),
                    answered,
                    replies,
                });
                let is_open = |(_, turn): &&(_, Turn)| turn.candidate().is_some();
                next = candidate.open.iter().find(is_open).map(|(reply, turn)| (*reply, turn));
            }
        }
        if let Some(first) = line.first_mut() {
            let counts = open.filter_map(|prover| {
                let candidate = prover.root.candidate()?;
                let empty = prover.start.empty_points().len() - candidate.point.iter().len();
                Some(candidate.progress(empty))
            });
            (first.answered, first.replies) = counts.fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        }
        let positions = attempt.provers.iter().map(|prover| prover.settled).sum();
        Self { claim: attempt.claim, positions, line }
    }
}
