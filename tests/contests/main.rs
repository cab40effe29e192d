//! Matches and championships, run as their users run them.

mod matches;
mod support;
