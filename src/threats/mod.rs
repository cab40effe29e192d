//! Exact tactics: results that need no search, forced replies, VCF (victory by continuous fours),
//! and the exhaustive search of endings.
//!
//! Nothing here guesses. Every win is real, and every move left out loses.

// Items are described where their names do not say enough.
#![allow(missing_docs)]

mod ending;
mod ending_table;
mod quick;
mod renju;
mod replies;
#[cfg(test)]
pub(crate) mod tests;
mod thorough_vcf;
mod vcf;
mod vcf_defences;
mod windows;
mod zugzwang;

pub use ending::{Ending, EndingSolver, Exhausted};
pub use ending_table::EndingTable;
pub use quick::{QuickResult, Win, quick_result};
pub use replies::forced_replies;
pub use thorough_vcf::{ForcedLine, thorough_vcf};
pub use vcf::{forcing_win, vcf};
pub use vcf_defences::vcf_defences;
pub use zugzwang::ZugzwangSolver;
