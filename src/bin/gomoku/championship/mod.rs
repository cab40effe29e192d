//! A championship, from the course's download to its gradebook.
//!
//! The `download` and the `settings` give a `roster`, whose games the `contest` plays into the
//! `journal`. `grading` adds the `worksheet`'s times, and `outputs` writes the `results`.

mod appeal;
mod checkup;
mod contest;
mod copies;
mod dates;
mod deadlines;
mod directory;
mod doubts;
mod download;
mod event;
pub mod folder;
mod grade;
mod grading;
mod journal;
mod lateness;
mod limits;
mod machine;
mod merge;
mod names;
mod outputs;
mod played;
mod record;
mod registrant;
mod remembered;
mod report;
mod results;
mod resume;
mod roster;
mod settings;
mod setup;
mod skipped;
mod standings;
mod starters;
mod student;
mod text_file;
mod worksheet;

pub use appeal::Appeal;
pub use checkup::play_trial;
pub use contest::{Contest, Resumption};
pub use dates::DateOrder;
pub use deadlines::Deadline;
pub use doubts::Doubts;
pub use download::Download;
pub use event::Event;
pub use folder::OutFolder;
pub use grading::{AppliedGrading, Grading};
pub use journal::Journal;
pub use limits::EntrantLimits;
pub use machine::check_machine;
pub use merge::merge;
pub use outputs::{GradeChanges, publish};
pub use record::to_record;
pub use remembered::Remembered;
pub use results::Results;
pub use settings::Settings;
pub use setup::{require_swap2, rule_note};
pub use skipped::Reason;
pub use standings::Standings;
pub use starters::Starter;
