//! What is decided before the threads start: the moves to search, and how hard.

use super::Search;
use super::exact::{self, Solution};
use super::report::{Proof, Report, ReportedLine};
use super::root::{RootMove, distinct_moves, playable_moves};
use super::score::{PROVED, is_proved};
use super::worker::Worker;
use crate::position::Point;

/// When the result is known, the search stops at this percentage of the budget.
const SHARE_WHEN_SOLVED: u32 = 40;

pub struct Plan {
    pub moves: Vec<RootMove>,
    solution: Option<Solution>,
    /// Whether there is nothing to think about.
    pub is_plain: bool,
}

impl Plan {
    pub fn new(search: &Search<'_>, worker: &mut Worker<'_>) -> Self {
        let position = &worker.position;
        let is_opening = position.empty_count() == position.size().area();
        let mut playable = playable_moves(position, search.lines > 1) & search.legal;
        if playable.is_empty() {
            playable = search.legal;
        }
        let distinct = distinct_moves(position, playable, search.seed);
        let mut moves = worker.rank_root(distinct);
        let is_plain = !search.wants_score && (moves.len() == 1 || is_opening);

        let points: Vec<Point> = moves.iter().map(|root_move| root_move.point).collect();
        // A search kept shallow on purpose must not see to the end.
        let may_solve = !is_plain && search.max_depth.is_none();
        let solution =
            may_solve.then(|| exact::solve(&worker.position, &points, search.limits)).flatten();
        if let Some(Solution { proof: Proof::Draw, moves: safe }) = &solution {
            moves.retain(|root_move| safe.contains(&root_move.point));
        }
        Self { moves, solution, is_plain }
    }

    /// The share of the budget to search for, in percent.
    pub fn share(&self) -> u32 {
        if self.solution.is_some() { SHARE_WHEN_SOLVED } else { 100 }
    }

    /// The best `lines` of `moves`, as `worker` left them, with all that is known exactly.
    pub fn report(
        &self,
        worker: &mut Worker<'_>,
        moves: &[RootMove],
        lines: usize,
        depth: i32,
    ) -> Report {
        let known = self.solution.as_ref().map(|solution| solution.proof);
        let mut line = |root_move: &RootMove| {
            let proof =
                known.filter(|&proof| proof != Proof::Win).or(Proof::of_score(root_move.score));
            ReportedLine::new(worker.line_from(root_move.point), root_move.score, proof)
        };
        let mut reported: Vec<ReportedLine> = moves.iter().take(lines).map(&mut line).collect();
        // The ordinary search's win is preferred, since it is a short one.
        if let Some(Solution { proof: Proof::Win, moves: winners }) = &self.solution
            && moves[0].score < PROVED
        {
            reported.retain(|line| line.moves[0] != winners[0]);
            reported.insert(0, ReportedLine::new(winners.clone(), 0, known));
            reported.truncate(lines);
        }
        let all_lose =
            moves.iter().all(|root_move| root_move.score < 0 && is_proved(root_move.score));
        let searched =
            Proof::of_score(moves[0].score).filter(|&proof| proof == Proof::Win || all_lose);
        Report {
            lines: reported,
            proof: known.or(searched),
            depth: depth as u32,
            nodes: worker.meter.total(),
        }
    }
}
