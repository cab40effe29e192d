//! The stages that count on the opponent to err: traps where the game is drawn, and swindles where
//! it is lost.

use super::Stages;
use crate::position::{FixedRule, Point, PointSet};
use crate::search::{self, Goal, Purpose, Report, Search, Verdict};

/// The largest score that is taken for a draw.
const DRAWN: i32 = 100;
/// How much less than the best move a trap may score.
const TRAP_MARGIN: i32 = 25;
/// Where the stages end in a position that may be drawn: the first search, the search for traps,
/// and the trials of the two best.
const FIRST_LOOK: u32 = 20;
const TRAP_SEARCH: u32 = 75;
const TRAP_TRIALS: [u32; 2] = [90, 100];

impl<R: FixedRule> Stages<'_, R> {
    /// If every move loses, takes the one that this opponent is least likely to refute.
    pub(super) fn swindle(&mut self, mut report: Report) -> Report {
        if report.verdict == Verdict::Loss {
            let (board, slowest) = (self.board, report.lines[0].moves[0]);
            let moves =
                self.ask(100, |it| search::promising_moves(it, board, slowest, Goal::Survive));
            if let Some(&point) = moves.first().filter(|&&point| point != slowest) {
                report.put_first(point, Verdict::Loss, self.search.lines);
            }
        }
        report
    }

    /// Searches one move. The verdict is that move's, and not the position's.
    fn trial(&mut self, point: Point, percent: u32) -> Report {
        let (limits, legal) = (&self.limits_until(percent), PointSet::of(point));
        let report = search::run(&Search {
            limits,
            legal,
            graph: None,
            purpose: Purpose::Score,
            progress: &|_| {},
            ..self.search
        });
        self.nodes += report.nodes;
        report
    }

    /// In a drawn position, takes the safe move that a fallible opponent is likeliest to lose to.
    pub(super) fn try_traps(&mut self) -> Report {
        // Its score and depth are compared with those of the trials, which are alpha-beta's.
        let graph = self.search.graph.take();
        let first = self.search_until(FIRST_LOOK);
        self.search.graph = graph;
        // A forced move gets one ply, and so does any move when there is no time.
        if first.depth <= 1 || matches!(first.verdict, Verdict::Win | Verdict::Loss) {
            return first;
        }
        // An ending that was too hard for the first look would only eat into the later stages.
        self.search.ending_table.take_if(|_| first.verdict != Verdict::Draw);
        if first.expected_result().abs() > DRAWN {
            return self.search_until(100);
        }
        let (board, usual) = (self.board, first.lines[0].moves[0]);
        let traps =
            self.ask(TRAP_SEARCH, |it| search::promising_moves(it, board, usual, Goal::Win));
        let has_time_left = traps.len() < TRAP_TRIALS.len();
        for (point, percent) in traps.into_iter().zip(TRAP_TRIALS) {
            let trial = self.trial(point, percent);
            let is_safe = match (first.verdict, trial.verdict) {
                (_, Verdict::Draw | Verdict::Win) => {
                    trial.expected_result() >= first.expected_result() - TRAP_MARGIN
                }
                (Verdict::Draw, _) | (_, Verdict::Loss) => false,
                // A trial cut short has shown nothing.
                _ => {
                    2 * trial.depth >= first.depth
                        && trial.expected_result() >= first.expected_result() - TRAP_MARGIN
                }
            };
            if is_safe {
                let verdict =
                    if trial.verdict == Verdict::Win { Verdict::Win } else { first.verdict };
                return Report { verdict, ..trial };
            }
        }
        if has_time_left && first.verdict == Verdict::Unknown {
            self.search_until(100)
        } else {
            first
        }
    }
}
