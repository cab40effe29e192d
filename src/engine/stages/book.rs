//! The stage that consults the book, and the answers that rest on it.

use super::Stages;
use crate::position::{FixedRule, Point};
use crate::search::{
    self, NodeCounter, Purpose, Report, ReportedLine, Search, VCF_BUDGET, Verdict,
};
use crate::strategy::{BookEntry, Lookup, MayGoOn};
use crate::threats::forcing_win;

/// Where the finisher gives up a gap of the book, in percent of the budget.
const FINISHING: u32 = 90;
/// Where the search ends that tells whether a position is worth seeking in the book in other orders.
const GLANCE: u32 = 4;
/// The most nodes that other orders get, so that a long search loses little to them.
const NODES_FOR_OTHER_ORDERS: u64 = 60_000;
/// The least score of such a position.
const LOOKS_WON: i32 = 600;

impl<R: FixedRule> Stages<'_, R> {
    /// Searches with all the budget. What is known otherwise amends each report of progress.
    fn search_telling(&mut self, amend: &(dyn Fn(Report) -> Report + Sync)) -> Report {
        let tell = self.search.progress;
        let report = search::run(&Search {
            limits: &self.limits_until(100),
            progress: &|report| tell(&mut || amend(report())),
            ..self.search
        });
        self.nodes += report.nodes;
        report
    }

    pub(super) fn play_proved_win(&mut self, point: Point) -> Report {
        let (lines, verdict) = (self.search.lines, Verdict::Win);
        let amend = |mut report: Report| {
            report.put_first(point, verdict, lines);
            Report { verdict, ..report }
        };
        if lines > 1 {
            return amend(self.search_telling(&amend));
        }
        amend(Report { lines: Vec::new(), verdict, is_exhaustive: false, depth: 0, nodes: 0 })
    }

    pub(super) fn play_proved_loss(&mut self, may_swindle: bool) -> Report {
        let lost = |line: ReportedLine| ReportedLine::new(line.moves, 0, Verdict::Loss);
        let amend = |report: Report| Report {
            lines: report.lines.into_iter().map(lost).collect(),
            verdict: Verdict::Loss,
            ..report
        };
        // While the search sees no loss, its own choice is the hardest to refute.
        let report = self.search_telling(&amend);
        amend(if may_swindle { self.swindle(report) } else { report })
    }

    /// What the book says of the position, unless the search has a VCF, which is shorter. A
    /// game that `has_left` the book seldom comes back to it, so it gets only a quick look.
    pub(super) fn consult(&mut self, mut book: Lookup<'_>, has_left: bool) -> Option<BookEntry> {
        if forcing_win(&mut self.search.position.clone(), &mut { VCF_BUDGET }).is_some() {
            return None;
        }
        let entry = self.ask_book(&mut book, Lookup::in_order, u64::MAX);
        if entry.is_some() || has_left || !book.has_more() {
            return entry;
        }
        // Most positions are in no book, and other orders are dear, so those that look won get them.
        let (purpose, progress) = (Purpose::Score, &|_: &mut dyn FnMut() -> Report| {});
        let glance = self.ask(GLANCE, |it| search::run(&Search { purpose, progress, ..*it }));
        let for_white = [1, -1][self.board.to_move().index()] * glance.expected_result();
        let is_wanted = glance.verdict == Verdict::Unknown && for_white >= LOOKS_WON;
        is_wanted.then(|| self.ask_book(&mut book, Lookup::in_any_order, NODES_FOR_OTHER_ORDERS))?
    }

    fn ask_book<'b>(
        &mut self,
        book: &mut Lookup<'b>,
        question: fn(&mut Lookup<'b>, MayGoOn<'_>) -> Option<BookEntry>,
        most_nodes: u64,
    ) -> Option<BookEntry> {
        let (limits, before) = (self.limits_until(FINISHING), book.nodes);
        let (mut counter, mut told) = (NodeCounter::new(&limits, 100), before);
        let entry = question(book, &mut |nodes| {
            counter.count(nodes - std::mem::replace(&mut told, nodes));
            !counter.stopped() && nodes - before < most_nodes
        });
        self.nodes += book.nodes - before;
        entry
    }
}
