//! What a search hands back.

use super::score::{PROVED, expected_result, is_proved};
use crate::position::Point;

/// An exact result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Loss,
    Draw,
    Win,
}

impl Proof {
    pub(super) fn of_score(score: i32) -> Option<Self> {
        is_proved(score).then_some(if score >= PROVED { Self::Win } else { Self::Loss })
    }
}

pub struct ReportedLine {
    pub moves: Vec<Point>,
    pub expected_result: i32,
    pub proof: Option<Proof>,
}

impl ReportedLine {
    pub(super) fn new(moves: Vec<Point>, score: i32, proof: Option<Proof>) -> Self {
        let expected_result = match proof {
            Some(Proof::Win) => 1000,
            Some(Proof::Draw) => 0,
            Some(Proof::Loss) => -1000,
            None => expected_result(score),
        };
        Self { moves, expected_result, proof }
    }
}

pub struct Report {
    /// Best first, and never empty.
    pub lines: Vec<ReportedLine>,
    pub proof: Option<Proof>,
    pub depth: u32,
    pub nodes: u64,
}
