//! A championship: roster, schedule, journal, grades and report.

mod checkup;
mod limits;
mod record;
mod starters;

pub use checkup::play_trial;
pub use limits::Limits;
pub use record::to_record;
pub use starters::Starter;
