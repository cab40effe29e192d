//! A championship: roster, schedule, journal, grades and report.

mod record;

pub use record::to_record;
