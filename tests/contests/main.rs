//! Matches and championships, run as their users run them.

mod conduct;
mod entrants;
mod grades;
mod journal;
mod matches;
mod sandbox;
mod support;
