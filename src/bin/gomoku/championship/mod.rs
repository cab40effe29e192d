//! A championship: roster, schedule, journal, grades and report.
