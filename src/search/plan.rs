//! What is decided before the threads start: the moves to search, and how hard.

use super::endings::{MOST_USEFUL_POINTS, Solution, solve_ending};
use super::report::{Report, ReportedLine};
use super::root::{RootMove, distinct_moves, playable_moves, rank_root, recall_results};
use super::score::{CERTAIN, is_certain, is_decisive};
use super::setup::{Purpose, Search};
use super::variation::{principal_variation, stored_move};
use super::verdict::Verdict;
use super::worker::Worker;
use crate::position::{FixedRule, Point};
use crate::threats::{QuickResult, quick_result};

/// When the result is known, the search stops at this percentage of the budget.
const SHARE_WHEN_SOLVED: u32 = 40;

pub struct RootPlan {
    pub moves: Vec<RootMove>,
    solution: Option<Solution>,
    /// Whether the move to play is forced or is the game's first, so that one ply is enough.
    pub is_obvious: bool,
    /// The depth that has been reported already.
    pub depth: u32,
}

impl RootPlan {
    pub fn new(
        search: &Search<'_, impl FixedRule>,
        worker: &mut Worker<'_, impl FixedRule>,
    ) -> Self {
        let position = &worker.position;
        let is_opening = position.empty_count() == position.size().area();
        let mut playable = playable_moves(position, search.lines > 1) & search.legal;
        if playable.is_empty() {
            playable = search.legal;
        }
        let distinct = distinct_moves(position, playable, search.seed);
        let mut moves = rank_root(worker, distinct);
        recall_results(worker, &mut moves, search.legal);
        let is_obvious = search.purpose == Purpose::Move && (moves.len() == 1 || is_opening);

        let points: Vec<Point> = moves.iter().map(|root_move| root_move.point).collect();
        let may_solve = !is_obvious && moves[0].score < CERTAIN;
        let solution = may_solve.then(|| solve_ending(search, &points)).flatten();
        if let Some(Solution { verdict: Verdict::Draw, moves: safe }) = &solution {
            moves.retain(|root_move| safe.contains(&root_move.point));
        }
        Self { moves, solution, is_obvious, depth: 0 }
    }

    /// Whether all that is asked for is the best move of a game in which nothing is settled yet.
    pub fn is_open(&self, search: &Search<'_, impl FixedRule>) -> bool {
        let is_plain = search.lines == 1 && search.max_depth.is_none();
        is_plain
            && !self.is_obvious
            && !is_certain(self.moves[0].score)
            && search.table.probe(search.position.hash()).is_none_or(|it| !is_decisive(it.score))
            && quick_result(search.position) == QuickResult::Unsettled
            && search.position.useful_points().len() > MOST_USEFUL_POINTS
    }

    /// Has alpha-beta begin with `point`, which another search has found to have that score.
    pub fn put_first(&mut self, point: Point, score: i32) {
        self.moves.retain(|root_move| root_move.point != point);
        self.moves.insert(0, RootMove { point, score, policy_gap: 0 });
    }

    /// The share of the budget to search for, in percent.
    pub fn share(&self) -> u32 {
        if self.solution.is_some() { SHARE_WHEN_SOLVED } else { 100 }
    }

    /// The best `lines` of `moves`, as `worker` left them, with all that is known exactly.
    pub fn report(
        &self,
        worker: &mut Worker<'_, impl FixedRule>,
        moves: &[RootMove],
        lines: usize,
        depth: i32,
    ) -> Report {
        let known = self.solution.as_ref().map(|solution| solution.verdict);
        let line = |root_move: &RootMove| {
            // A draw or a loss holds for each of these moves; a win only for some.
            let shared = known.filter(|&verdict| verdict != Verdict::Win);
            let verdict = shared.unwrap_or(Verdict::of_score(root_move.score));
            ReportedLine::new(
                principal_variation(worker, root_move.point, stored_move),
                root_move.score,
                verdict,
            )
        };
        let mut reported: Vec<ReportedLine> = moves.iter().take(lines).map(line).collect();
        let mut is_exhaustive = known == Some(Verdict::Draw);
        // The ordinary search's win is preferred, since it is a short one.
        if let Some(Solution { verdict: Verdict::Win, moves: winners }) = &self.solution
            && moves[0].score < CERTAIN
        {
            reported.retain(|line| line.moves[0] != winners[0]);
            reported.insert(0, ReportedLine::new(winners.clone(), 0, Verdict::Win));
            reported.truncate(lines);
            is_exhaustive = true;
        }
        let loses = |root_move: &RootMove| Verdict::of_score(root_move.score) == Verdict::Loss;
        let searched = match Verdict::of_score(moves[0].score) {
            Verdict::Loss if !moves.iter().all(loses) => Verdict::Unknown,
            verdict => verdict,
        };
        let (verdict, nodes) = (known.unwrap_or(searched), worker.counter.total());
        Report {
            lines: reported,
            verdict,
            is_exhaustive,
            depth: self.depth.max(depth as u32),
            nodes,
        }
    }
}
