//! The thinking for one move, in stages that share its budget: the book, the search, and traps.

mod book;
mod fallible;

use super::announcement::Announced;
use crate::game::Board;
use crate::platform::clock;
use crate::position::FixedRule;
use crate::search::{self, Limits, Purpose, Report, Search, Verdict};
use crate::strategy::{BookEntry, Lookup};
use crate::threats::{QuickResult, quick_result};

/// With more useful points than this, an even score means a fight, and not a draw.
const MOST_POINTS_IN_A_DRAW: usize = 100;

/// Where the search for a move that keeps an announced result gives up. The rest is for the plain
/// search, which must then find a move unaided.
const SECURING: u32 = 85;
/// Where the other stages end once a draw is secured. The rest is for checking their move.
const BEFORE_THE_CHECK: u32 = 85;

pub struct Stages<'a, R> {
    /// The plain search, over the whole budget.
    search: Search<'a, R>,
    board: &'a Board,
    /// The nodes of the stages so far.
    nodes: u64,
    /// The percentage of the budget that the stages share.
    share: u32,
}

impl<'a, R: FixedRule> Stages<'a, R> {
    pub fn new(search: Search<'a, R>, board: &'a Board) -> Self {
        Self { search, board, nodes: 0, share: 100 }
    }

    /// `announced` is what an earlier search said of this game. It is returned too, unless no move
    /// was found to keep it.
    pub fn decide(
        mut self,
        book: Option<Lookup<'_>>,
        has_left_book: bool,
        announced: Option<Announced>,
    ) -> (Report, Option<Announced>) {
        let entry = book.and_then(|book| self.consult(book, has_left_book));
        let quick = quick_result(self.search.position);
        let is_unsettled = matches!(quick, QuickResult::Unsettled | QuickResult::EitherBlock(_));
        let (mut report, kept) = match announced {
            Some(Announced::ExhaustiveWin) if is_unsettled => self.keep_win(entry),
            Some(Announced::Draw) if is_unsettled => self.keep_draw(entry),
            Some(Announced::SearchedWin | Announced::ExhaustiveWin) => {
                (self.choose(entry, true), true)
            }
            Some(Announced::Draw) | None => (self.choose(entry, false), true),
        };
        report.nodes = self.nodes;
        (report, announced.filter(|_| kept))
    }

    fn choose(&mut self, entry: Option<BookEntry>, is_won: bool) -> Report {
        let search = &self.search;
        let is_full_strength_move = search.purpose == Purpose::Move && search.max_depth.is_none();
        let may_be_drawn = search.position.useful_points().len() <= MOST_POINTS_IN_A_DRAW;
        match entry {
            Some(BookEntry::Move(cell)) => self.play_proved_win(cell.into()),
            Some(BookEntry::Covered) => self.play_proved_loss(is_full_strength_move),
            _ if is_won || !is_full_strength_move => self.search_until(100),
            // The model of the opponent knows only freestyle.
            _ if !R::IS_FREESTYLE => self.search_until(100),
            _ => {
                let report = if may_be_drawn { self.try_traps() } else { self.search_until(100) };
                self.swindle(report)
            }
        }
    }

    /// Finds the exhaustive search's win again before all else, and says whether it has.
    fn keep_win(&mut self, entry: Option<BookEntry>) -> (Report, bool) {
        let winner = self.ask(SECURING, search::winning_move_in_ending);
        let mut report = self.choose(entry, true);
        if let Some(point) = winner.filter(|_| report.lines[0].verdict == Verdict::Unknown) {
            report.put_first(point, Verdict::Win, self.search.lines);
            (report.verdict, report.is_exhaustive) = (Verdict::Win, true);
        }
        (report, winner.is_some())
    }

    /// Finds a move that does not lose before all else, and says whether it has. The search's own
    /// move is preferred if it is shown to be safe too, since the opponent may have erred.
    fn keep_draw(&mut self, entry: Option<BookEntry>) -> (Report, bool) {
        let Some(safe) = self.ask(SECURING, search::safe_move_in_ending) else {
            return (self.choose(entry, false), false);
        };
        let whole = self.search;
        self.share = BEFORE_THE_CHECK;
        let mut report = self.choose(entry, false);
        (self.search, self.share) = (whole, 100);
        let own = report.lines[0].moves[0];
        if report.lines[0].verdict == Verdict::Unknown
            && own != safe
            && !self.ask(100, |search| search::is_safe_in_ending(search, own))
        {
            // It may even win, so its verdict is unknown.
            report.put_first(safe, Verdict::Unknown, self.search.lines);
        }
        (report, true)
    }

    fn ask<T>(&mut self, percent: u32, question: impl FnOnce(&Search<'_, R>) -> T) -> T {
        let limits = self.limits_until(percent);
        let answer = question(&Search { limits: &limits, ..self.search });
        self.nodes += limits.nodes();
        answer
    }

    fn limits_until(&self, percent: u32) -> Limits<'a> {
        self.search.limits.stage(percent * self.share / 100, self.nodes, clock::now())
    }

    fn search_until(&mut self, percent: u32) -> Report {
        let report = search::run(&Search { limits: &self.limits_until(percent), ..self.search });
        self.nodes += report.nodes;
        report
    }
}
