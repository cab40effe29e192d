//! Progress on standard error: a bar on a terminal, and now and then a line in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(10);
const TEMPLATE: &str = "{bar:30} {pos}/{len} {prefix}, {eta} left\n{msg}";

pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    /// Counts `things` from `done` to `total`.
    pub fn new(things: &'static str, done: usize, total: usize) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(total as u64).with_style(style).with_prefix(things);
        bar.set_position(done as u64);
        bar.reset_eta();
        Self { bar, last_line: Instant::now() }
    }

    /// Counts `steps` more, and shows `state` below the count.
    pub fn advance(&mut self, steps: usize, state: String) {
        let bar = &self.bar;
        bar.inc(steps as u64);
        if !bar.is_hidden() {
            bar.set_message(state);
        } else if self.last_line.elapsed() >= BETWEEN_LINES {
            self.last_line = Instant::now();
            let (done, total, things) = (bar.position(), bar.length().unwrap_or(0), bar.prefix());
            let gap = if state.contains('\n') { '\n' } else { ' ' };
            eprintln!("{done}/{total} {things}, {} left.{gap}{state}", HumanDuration(bar.eta()));
        }
    }

    /// Prints a line that stays.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
