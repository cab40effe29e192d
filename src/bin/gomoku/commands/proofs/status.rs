//! The long steps of a proof, and how they are shown.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use gomoku::game::{Cell, Outcome};
use gomoku::internals::proof::Certificate;
use indicatif::HumanCount;
use parking_lot::Mutex;

use crate::commands::progress::Progress;
use crate::convention::{self, cell_name};
use crate::solve::{self, Form, ProofSearch, StopReason, Strategies, check_on_all_cores};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(120);
/// How many of the opponent's turns are shown of the line at hand.
const STAGES_SHOWN: usize = 3;

pub fn describe(claim: Outcome) -> String {
    match claim {
        Outcome::Win(winner) => format!("a win for {}", convention::current().colour(winner)),
        Outcome::Draw => "a draw".to_owned(),
    }
}

/// The sentence that names a certificate's other boards, after a space, if it has any.
pub fn other_boards(certificate: &Certificate<'_>) -> String {
    let (least, size) = (certificate.least, certificate.board.size());
    if least == size {
        String::new()
    } else {
        format!(" It holds on every board from {least} to {size}.")
    }
}

pub struct Status(Mutex<Progress>);

impl Status {
    pub fn new() -> Self {
        Self(Mutex::new(Progress::open_ended()))
    }

    fn show(&self, state: &str) {
        self.0.lock().show_state(state);
    }

    pub fn note(&self, line: &str) {
        self.0.lock().note(line);
    }

    /// Runs the solver while it `goes_on`, and calls `save` now and then.
    pub fn search(
        &self,
        solver: &dyn ProofSearch,
        goes_on: impl Fn() -> bool,
        save: impl Fn() -> Result<()>,
    ) -> Result<StopReason> {
        let mut saved = Instant::now();
        solver.run(&mut || {
            self.show(&progress(solver));
            if saved.elapsed() >= BETWEEN_CHECKPOINTS {
                save()?;
                saved = Instant::now();
            }
            Ok(goes_on())
        })
    }

    /// The strategies of a certificate, with a book's gaps filled in about `memory_mb` MiB.
    pub fn read(&self, certificate: &Certificate<'_>, memory_mb: u32) -> Result<Strategies> {
        let show = |filled: usize, count: usize| {
            let [filled, count] = [filled, count].map(|it| HumanCount(it as u64));
            self.show(&format!("filling the book's gaps: {filled} of {count}"));
        };
        solve::read_filled(certificate, memory_mb as usize, &show)
    }

    /// These bytes of a certificate, or the whole proof if they are a book's.
    pub fn whole<'a>(&self, bytes: &'a [u8], memory_mb: u32) -> Result<Cow<'a, [u8]>> {
        let certificate = Certificate::new(bytes)?;
        if !certificate.is_book {
            return Ok(bytes.into());
        }
        Ok(solve::write(&self.read(&certificate, memory_mb)?, Form::Whole).into())
    }

    /// Runs the checker, and returns its steps.
    pub fn check(&self, certificate: &Certificate<'_>) -> Result<u64> {
        check_on_all_cores(certificate, &|steps, begun| {
            self.show(&format!("checking: {begun} parts begun, {} steps", HumanCount(steps)));
        })
    }
}

fn progress(solver: &dyn ProofSearch) -> String {
    let progress = solver.progress();
    let (claim, positions) = (describe(progress.claim), HumanCount(progress.positions));
    let name = |cell: Cell| cell_name(cell, solver.size());
    let mut text = format!("proving {claim}: {positions} positions done");
    for (depth, stage) in progress.line.iter().take(STAGES_SHOWN).enumerate() {
        let reply = stage.moves[0].map(name).or((depth > 0).then(|| "a pass".to_owned()));
        let moves: Vec<String> = reply.into_iter().chain(stage.moves[1].map(name)).collect();
        let place = if depth == 0 {
            "first replies".to_owned()
        } else {
            format!("after {}", moves.join(", "))
        };
        _ = write!(text, "; {} of {} {place}", stage.answered, stage.replies);
    }
    text
}
