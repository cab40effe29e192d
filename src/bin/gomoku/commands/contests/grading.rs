//! What the commands that grade share, and `gomoku regrade` and `gomoku merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::table;
use crate::championship::{
    self, DateOrder, Deadline, Event, Grading, Journal, Lateness, OutFolder, Results, Settings,
};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Grading")]
pub struct Arguments {
    /// Read settings from this TOML file; options given here come first
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The deadline, such as "2026-03-05 23:59"; for one language or player, "lisp=2026-03-05"
    #[arg(long, value_name = "[WHOM=]WHEN")]
    deadline: Vec<Deadline>,
    /// A CSV file with each player's name and time of submission, and maybe its own deadline
    #[arg(long, value_name = "FILE")]
    submissions: Option<PathBuf>,
    /// How to read 03/04/2026 [default: as the file shows]
    #[arg(long, value_name = "ORDER")]
    dates: Option<DateOrder>,
    /// This entrant plays, but moves no one's grade
    #[arg(long, value_name = "NAME")]
    benchmark: Vec<String>,
}

impl Arguments {
    /// The settings of the file, if any, with these options over them.
    pub fn settings(self) -> anyhow::Result<Settings> {
        let mut settings =
            self.config.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
        let grading = &mut settings.grading;
        grading.deadlines.extend(self.deadline);
        grading.benchmarks.extend(self.benchmark);
        grading.submissions = self.submissions.or(grading.submissions.take());
        grading.dates = self.dates.or(grading.dates);
        Ok(settings)
    }
}

/// Applies `grading` to `event`, and tells what the instructor should check.
pub fn apply(grading: &Grading, event: &mut Event) -> anyhow::Result<Lateness> {
    let lateness = grading.apply(event)?;
    lateness.notes.iter().for_each(|note| eprintln!("note: {note}"));
    Ok(lateness)
}

/// Writes the results, and shows them.
pub fn publish(
    journal: &Journal,
    lateness: &Lateness,
    out: &OutFolder,
) -> anyhow::Result<ExitCode> {
    let results = Results::new(journal, lateness)?;
    let [report, grades] = results.publish(out)?;
    let table = table::grades(&results);
    writeln!(
        io::stdout(),
        "{table}\n\nReport: {}\nGrades: {}",
        report.display(),
        grades.display()
    )?;
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
pub struct Regrade {
    /// The folder of a finished championship
    out: PathBuf,
    #[command(flatten)]
    grading: Arguments,
}

impl Regrade {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let grading = self.grading.settings()?.grading;
        anyhow::ensure!(self.out.is_dir(), "{} is not a folder", self.out.display());
        let out = OutFolder::lock(&self.out)?;
        let mut journal = Journal::require(&self.out)?;
        let lateness = apply(&grading, &mut journal.event)?;
        publish(&journal, &lateness, &out)
    }
}

#[derive(clap::Args)]
pub struct Merge {
    /// The folders of all the shards
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole championship's results
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    grading: Arguments,
}

impl Merge {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let grading = self.grading.settings()?.grading;
        let out = OutFolder::lock(&self.out)?;
        let mut journal = championship::merge(&self.shards, &out)?;
        let lateness = apply(&grading, &mut journal.event)?;
        publish(&journal, &lateness, &out)
    }
}
