//! Matches and championships, run as their users run them.

mod appeals;
mod archives;
mod conduct;
mod downloads;
mod entrants;
mod grades;
mod journal;
mod machine;
mod matches;
mod mistakes;
mod python;
mod rules;
mod sandbox;
mod suite;
mod support;
