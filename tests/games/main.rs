//! The commands on games, run as a user runs them.

mod convert;
mod damaged_files;
mod support;
