//! One search: best first while the game is open, and by alpha-beta where a result is to be proved.

use super::lazy_smp;
use super::limits::NodeCounter;
use super::monte_carlo::{self, Finding, Graph};
use super::params::Params;
use super::plan::RootPlan;
use super::report::Report;
use super::score::{DECISIVE, LIKELY_WIN_RESULT};
use super::setup::Search;
use super::verdict::Verdict;
use super::worker::Worker;
use crate::platform::threads::cores;
use crate::position::FixedRule;

/// Searches with this thread, which must have an ample stack, as the first.
pub fn run<R: FixedRule>(search: &Search<'_, R>) -> Report {
    let mut worker = Worker::new(search, 100);
    let mut plan = RootPlan::new(search, &mut worker);
    worker.counter = NodeCounter::new(search.limits, plan.share());
    let threads =
        if plan.is_obvious || search.threads == 1 { 1 } else { search.threads.min(cores()) };
    let Some(graph) = search.graph.filter(|_| R::IS_FREESTYLE && plan.is_open(search)) else {
        return lazy_smp::run(search, &mut worker, &plan, threads);
    };
    search_best_first(search, graph, &mut worker, &mut plan, threads).unwrap_or_else(|| {
        drop(worker);
        prove(search, &plan, threads)
    })
}

/// Runs alpha-beta with the numbers for proofs.
fn prove<R: FixedRule>(search: &Search<'_, R>, plan: &RootPlan, threads: usize) -> Report {
    let params = &Params { alpha_beta: search.params.proofs, ..*search.params };
    let search = Search { params, ..*search };
    lazy_smp::run(&search, &mut Worker::new(&search, 100), plan, threads)
}

/// `None` leaves the rest of the budget to alpha-beta, with what has been found in `plan`.
fn search_best_first<R: FixedRule>(
    search: &Search<'_, R>,
    graph: &Graph,
    worker: &mut Worker<'_, R>,
    plan: &mut RootPlan,
    threads: usize,
) -> Option<Report> {
    loop {
        let finding = monte_carlo::run(search, graph, worker, threads, &mut plan.depth)?;
        let limits = match finding {
            Finding::Choice(report) => return Some(report),
            Finding::Decision(point, score) => {
                plan.put_first(point, score);
                return None;
            }
            Finding::Promise(point, nodes) => {
                plan.put_first(point, plan.moves[0].score);
                search.limits.spell(nodes)
            }
        };
        let report =
            prove(&Search { limits: &limits, progress: &|_| {}, ..*search }, plan, threads);
        search.limits.absorb(&limits);
        worker.counter.look();
        if report.verdict != Verdict::Unknown {
            return Some(Report { nodes: worker.counter.total(), ..report });
        }
        if report.expected_result() >= LIKELY_WIN_RESULT {
            plan.put_first(report.lines[0].moves[0], DECISIVE);
            return None;
        }
    }
}
