//! What the proof commands share: reading certificates, and showing a long job's state.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gomoku::book::{BadCertificate, Certificate, MAGIC};
use gomoku::game::Outcome;
use indicatif::{HumanCount, HumanDuration, ProgressBar};

use crate::prove::{Solver, check};

/// Links count 32 bits of bytes.
const MOST_BYTES: u64 = u32::MAX as u64;
const BETWEEN_LINES: Duration = Duration::from_secs(10);

/// The bytes of a file whose header is a certificate's.
pub fn read_certificate(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        ensure!(bytes == MAGIC, BadCertificate::NotOne);
        ensure!(file.metadata()?.len() <= MOST_BYTES, "it is over 4 GiB, which is the limit");
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Certificate::new(&bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn describe(claim: Outcome) -> String {
    match claim {
        Outcome::Win(winner) => format!("a win for {winner}"),
        Outcome::Draw => "a draw".to_owned(),
    }
}

/// A job of unknown length, on standard error: a spinner on a terminal, and lines in a log.
pub struct Status {
    spinner: ProgressBar,
    last_line: Cell<Instant>,
}

impl Status {
    pub fn new() -> Self {
        Self { spinner: ProgressBar::new_spinner(), last_line: Cell::new(Instant::now()) }
    }

    pub fn show(&self, state: &str) {
        let line = format!("{:#}: {state}", HumanDuration(self.spinner.elapsed()));
        if !self.spinner.is_hidden() {
            self.spinner.set_message(line);
        } else if self.last_line.get().elapsed() >= BETWEEN_LINES {
            self.last_line.set(Instant::now());
            eprintln!("{line}");
        }
    }

    pub fn show_solver(&self, solver: &Solver) {
        let ((answered, replies), nodes) = (solver.progress(), HumanCount(solver.work()));
        let claim = describe(solver.claim());
        self.show(&format!(
            "proving {claim}: {answered} of {replies} first replies so far, {nodes} nodes"
        ));
    }

    /// Runs the checker, and returns its steps.
    pub fn check(&self, certificate: &Certificate<'_>) -> Result<u64> {
        check(certificate, &|steps| self.show(&format!("checking: {} steps", HumanCount(steps))))
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
