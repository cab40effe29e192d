//! The files that publish a championship's results.

mod feedback;
mod grades;
mod scoreboard;
mod upload;
mod workbook;

use std::path::PathBuf;

use gomoku::records;

pub use grades::GradeChanges;
pub use scoreboard::Scoreboard;

use super::event::Fixture;
use super::folder::{GameFile, OutFolder, REPORT, UPLOAD, WORKBOOK};
use super::record::to_record;
use super::report;
use super::results::Results;
use super::worksheet::Worksheet;

/// Writes every file, and returns how the grades differ from the last ones, if there were any.
/// `old_grades` is where those are, if they were already set aside.
pub fn publish(
    results: &Results<'_>,
    worksheet: Option<&Worksheet>,
    out: &OutFolder,
    old_grades: Option<PathBuf>,
) -> anyhow::Result<Option<GradeChanges>> {
    let journal = results.journal;
    for game in &journal.games {
        let labels = game.names().map(|name| journal.event.label_of(name));
        let [white, black] = labels.map(str::to_owned);
        let mut record = to_record(&game.to_game(journal.event.rule.0)?, labels);
        record.title = Fixture { white, black, ..game.fixture }.to_string();
        out.write(GameFile::Sgf, &game.fixture, records::to_sgf(&record).as_bytes())?;
    }
    out.replace(REPORT, |file| report::write(results, file))?;
    scoreboard::write(journal, &results.standings, out)?;
    feedback::write(results, worksheet, out)?;
    out.replace(WORKBOOK, |file| workbook::write(results, file))?;
    out.replace(UPLOAD, |file| upload::write(results, worksheet, file))?;
    grades::write(results, out, old_grades)
}
