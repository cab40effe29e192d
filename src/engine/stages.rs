//! The thinking for one move, in stages that share its budget: the book, the search, and traps.

use super::announcement::Announced;
use crate::game::Board;
use crate::platform::clock;
use crate::position::{FixedRule, Point, PointSet};
use crate::search::{
    self, Limits, NodeCounter, Purpose, Report, ReportedLine, Search, VCF_BUDGET, Verdict,
};
use crate::strategy::{BookEntry, Lookup, MayGoOn};
use crate::threats::{QuickResult, forcing_win, quick_result};

/// Where the finisher gives up a gap of the book, in percent of the budget.
const FINISHING: u32 = 90;
/// Where the search ends that tells whether a position is worth seeking in the book in other orders.
const GLANCE: u32 = 4;
/// The least score of such a position.
const LOOKS_WON: i32 = 600;

/// With more useful points than this, an even score means a fight, and not a draw.
const MOST_POINTS_IN_A_DRAW: usize = 100;
/// The largest score that is taken for a draw.
const DRAWN: i32 = 100;
/// How much less than the best move a trap may score.
const TRAP_MARGIN: i32 = 25;
/// Where the stages end in a position that may be drawn: the first search, the search for traps,
/// and the trials of the two best.
const FIRST_LOOK: u32 = 35;
const TRAP_SEARCH: u32 = 60;
const TRAP_TRIALS: [u32; 2] = [82, 100];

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
        announced: Option<Announced>,
    ) -> (Report, Option<Announced>) {
        let entry = book.and_then(|book| self.consult(book));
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
            Some(BookEntry::Covered) => self.play_proved_loss(),
            _ if is_won || !is_full_strength_move => self.search_until(100),
            // The model of the opponent knows only freestyle.
            _ if R::IS_FREESTYLE && may_be_drawn => self.try_traps(),
            _ => self.search_until(100),
        }
    }

    /// Finds the exhaustive search's win again before all else, and says whether it has.
    fn keep_win(&mut self, entry: Option<BookEntry>) -> (Report, bool) {
        let winner = self.ask_ending(SECURING, search::winning_move_in_ending);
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
        let Some(safe) = self.ask_ending(SECURING, search::safe_move_in_ending) else {
            return (self.choose(entry, false), false);
        };
        let whole = self.search;
        self.share = BEFORE_THE_CHECK;
        let mut report = self.choose(entry, false);
        (self.search, self.share) = (whole, 100);
        let own = report.lines[0].moves[0];
        if report.lines[0].verdict == Verdict::Unknown
            && own != safe
            && !self.ask_ending(100, |search| search::is_safe_in_ending(search, own))
        {
            // It may even win, so its verdict is unknown.
            report.put_first(safe, Verdict::Unknown, self.search.lines);
        }
        (report, true)
    }

    fn ask_ending<T>(&mut self, percent: u32, question: impl FnOnce(&Search<'_, R>) -> T) -> T {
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

    /// Searches one move. The verdict is that move's, and not the position's.
    fn trial(&mut self, point: Point, percent: u32) -> Report {
        let (limits, legal) = (&self.limits_until(percent), PointSet::of(point));
        let report = search::run(&Search {
            limits,
            legal,
            purpose: Purpose::Score,
            progress: &|_| {},
            ..self.search
        });
        self.nodes += report.nodes;
        report
    }

    /// Searches with all the budget. What is known otherwise amends each report, the last too.
    fn search_knowing(&mut self, amend: &(dyn Fn(Report) -> Report + Sync)) -> Report {
        let tell = self.search.progress;
        let report = search::run(&Search {
            limits: &self.limits_until(100),
            progress: &|report| tell(&mut || amend(report())),
            ..self.search
        });
        self.nodes += report.nodes;
        amend(report)
    }

    fn play_proved_win(&mut self, point: Point) -> Report {
        let (lines, verdict) = (self.search.lines, Verdict::Win);
        let amend = |mut report: Report| {
            report.put_first(point, verdict, lines);
            Report { verdict, ..report }
        };
        if lines > 1 {
            return self.search_knowing(&amend);
        }
        amend(Report { lines: Vec::new(), verdict, is_exhaustive: false, depth: 0, nodes: 0 })
    }

    fn play_proved_loss(&mut self) -> Report {
        let lost = |line: ReportedLine| ReportedLine::new(line.moves, 0, Verdict::Loss);
        self.search_knowing(&|report| Report {
            lines: report.lines.into_iter().map(lost).collect(),
            verdict: Verdict::Loss,
            ..report
        })
    }

    /// What the book says of the position, unless the search has a VCF, which is shorter.
    fn consult(&mut self, mut book: Lookup<'_>) -> Option<BookEntry> {
        if forcing_win(&mut self.search.position.clone(), &mut { VCF_BUDGET }).is_some() {
            return None;
        }
        let entry = self.ask_book(&mut book, Lookup::in_order);
        if entry.is_some() || !book.has_more() {
            return entry;
        }
        // Most positions are in no book, and other orders are dear, so those that look won get them.
        let glance = self.search_until(GLANCE);
        let for_white = [1, -1][self.board.to_move().index()] * glance.expected_result();
        let is_wanted = glance.verdict == Verdict::Unknown && for_white >= LOOKS_WON;
        is_wanted.then(|| self.ask_book(&mut book, Lookup::in_any_order))?
    }

    fn ask_book<'b>(
        &mut self,
        book: &mut Lookup<'b>,
        question: fn(&mut Lookup<'b>, MayGoOn<'_>) -> Option<BookEntry>,
    ) -> Option<BookEntry> {
        let (limits, before) = (self.limits_until(FINISHING), book.nodes);
        let (mut counter, mut told) = (NodeCounter::new(&limits, 100), before);
        let entry = question(book, &mut |nodes| {
            counter.count(nodes - std::mem::replace(&mut told, nodes));
            !counter.stopped()
        });
        self.nodes += book.nodes - before;
        entry
    }

    /// In a drawn position, takes the safe move that a fallible opponent is likeliest to lose to.
    fn try_traps(&mut self) -> Report {
        let first = self.search_until(FIRST_LOOK);
        // A forced move gets one ply, and so does any move when there is no time.
        if first.depth <= 1 || matches!(first.verdict, Verdict::Win | Verdict::Loss) {
            return first;
        }
        // An ending that was too hard for the first look would only eat into the later stages.
        self.search.ending_table.take_if(|_| first.verdict != Verdict::Draw);
        if first.expected_result().abs() > DRAWN {
            return self.search_until(100);
        }
        let search = Search { limits: &self.limits_until(TRAP_SEARCH), ..self.search };
        let (traps, nodes) = search::better_traps(&search, self.board, first.lines[0].moves[0]);
        self.nodes += nodes;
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
        first
    }
}
