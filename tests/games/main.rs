//! The commands on games, run as a user runs them.

mod analyze;
mod convert;
mod damaged_files;
mod play_entrants;
mod play_lines;
mod play_screen;
mod play_swap2;
mod portuguese;
mod proofs;
mod review;
mod rules;
mod shell;
mod support;
