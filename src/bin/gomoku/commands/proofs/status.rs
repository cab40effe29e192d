//! The state of a long proof, as it is shown.

use anyhow::Result;
use gomoku::game::Outcome;
use gomoku::internals::proof::{Certificate, check};
use indicatif::HumanCount;

use crate::commands::progress::Progress;
use crate::convention;
use crate::solve::Solver;

pub fn describe(claim: Outcome) -> String {
    match claim {
        Outcome::Win(winner) => format!("a win for {}", convention::current().colour(winner)),
        Outcome::Draw => "a draw".to_owned(),
    }
}

pub struct Status(Progress);

impl Status {
    pub fn new() -> Self {
        Self(Progress::open_ended())
    }

    pub fn show_solver(&self, solver: &Solver) {
        let ((answered, replies), nodes) = (solver.progress(), HumanCount(solver.work()));
        let claim = describe(solver.claim());
        self.0.show_state(&format!(
            "proving {claim}: {answered} of {replies} first replies so far, {nodes} nodes"
        ));
    }

    /// Runs the checker, and returns its steps.
    pub fn check(&self, certificate: &Certificate<'_>) -> Result<u64> {
        let show = |steps| self.0.show_state(&format!("checking: {} steps", HumanCount(steps)));
        Ok(check(certificate, &show)?)
    }
}
