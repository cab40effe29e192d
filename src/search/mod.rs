//! The search: from a position and a budget to the best moves.
//!
//! [`run`] first searches best first (`monte_carlo`), where it may. Otherwise, and once that has seen
//! a win or a loss, it starts the threads of alpha-beta (`lazy_smp`), each of which deepens
//! (`deepening`) the root's moves (`root`) by a principal-variation search (`alpha_beta`). `plan`
//! picks those moves beforehand, and turns their scores into verdicts afterwards.

// Items are described where their names do not say enough.
#![allow(missing_docs)]

mod alpha_beta;
mod deepening;
mod endings;
mod lazy_smp;
mod limits;
mod logarithm;
mod monte_carlo;
mod move_picker;
mod moves;
mod node;
mod params;
mod plan;
mod pruning;
mod refutations;
mod report;
mod root;
mod run;
mod score;
mod setup;
mod shortlist;
mod simulation;
mod transposition;
mod traps;
mod variation;
mod verdict;
mod worker;

pub use deepening::MAX_DEPTH;
pub use endings::{is_safe_in_ending, safe_move_in_ending, winning_move_in_ending};
pub use limits::{Budget, Limits, Meter, NodeCounter};
pub use monte_carlo::Graph;
pub use moves::Moves;
pub use params::{ParamSet, Params};
pub use report::{Report, ReportedLine};
pub use root::{off_centre, playable_moves};
pub use run::run;
pub use score::LIKELY_WIN_RESULT;
pub use setup::{Purpose, Search};
pub use transposition::TranspositionTable;
pub use traps::{Goal, promising_moves};
pub use verdict::Verdict;
pub use worker::VCF_BUDGET;
