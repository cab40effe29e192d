//! When a search must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::platform::clock::{self, Instant};

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// This long, from when the clock started.
    Time(Duration),
    /// This many nodes, over all threads.
    Nodes(u64),
    /// Until it is stopped.
    Endless,
}

/// A stage that gets a share of an endless budget gets that share of this.
const NOMINAL_TIME: Duration = Duration::from_secs(3);

/// What another thread sees of a search, over all its stages, and its own way to end it.
#[derive(Default)]
pub struct Meter {
    pub nodes: AtomicU64,
    pub stopped: AtomicBool,
}

/// A budget, and what the threads have spent of it.
pub struct Limits<'a> {
    budget: Budget,
    started: Instant,
    /// Ends the search whatever its budget.
    deadline: Option<Instant>,
    stopper: &'a AtomicBool,
    meter: Option<&'a Meter>,
    finished: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Limits<'a> {
    /// Limits that also end when someone sets `stopper`.
    pub fn new(budget: Budget, started: Instant, stopper: &'a AtomicBool) -> Self {
        Self {
            budget,
            started,
            deadline: None,
            stopper,
            meter: None,
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        }
    }

    #[must_use]
    pub fn with_deadline(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    #[must_use]
    pub fn with_meter(self, meter: Option<&'a Meter>) -> Self {
        Self { meter, ..self }
    }

    /// The limits of a stage that ends at `percent` of these, after others searched `nodes`. It
    /// begins `now`, so that its own shares are of what is left.
    #[must_use]
    pub fn stage(&self, percent: u32, nodes: u64, now: Instant) -> Self {
        let share_of = |time: Duration| {
            Budget::Time((time * percent / 100).saturating_sub(now - self.started))
        };
        let budget = match self.budget {
            Budget::Time(time) => share_of(time),
            Budget::Endless if percent < 100 => share_of(NOMINAL_TIME),
            Budget::Endless => Budget::Endless,
            Budget::Nodes(all) => {
                let share = u128::from(all) * u128::from(percent) / 100;
                Budget::Nodes((share as u64).saturating_sub(nodes))
            }
        };
        Self::new(budget, now, self.stopper).with_deadline(self.deadline).with_meter(self.meter)
    }

    /// The limits of a spell of `nodes`, which ends sooner if these do.
    #[must_use]
    pub(super) fn spell(&self, nodes: u64) -> Self {
        let (nodes, end) = match self.budget {
            Budget::Time(time) => (nodes, Some(self.started + time)),
            Budget::Nodes(all) => (nodes.min(all.saturating_sub(self.nodes())), None),
            Budget::Endless => (nodes, None),
        };
        Self::new(Budget::Nodes(nodes), self.started, self.stopper)
            .with_deadline(end.into_iter().chain(self.deadline).min())
            .with_meter(self.meter)
    }

    /// Counts the nodes of a spell that has ended.
    pub(super) fn absorb(&self, spell: &Self) {
        self.nodes.fetch_add(spell.nodes(), Relaxed);
    }

    /// About how many nodes one thread of a fast machine will search, at most.
    pub fn expected_nodes(&self) -> u64 {
        const NODES_A_MICROSECOND: u128 = 2;
        match self.budget {
            Budget::Time(time) => (time.as_micros() * NODES_A_MICROSECOND) as u64,
            Budget::Nodes(nodes) => nodes,
            Budget::Endless => u64::MAX,
        }
    }

    /// How much of the budget is gone, in 256ths. An endless search is always halfway.
    fn share_spent(&self) -> i32 {
        let (spent, all) = match self.budget {
            Budget::Time(time) => (clock::since(self.started).as_micros(), time.as_micros()),
            Budget::Nodes(nodes) => (self.nodes().into(), nodes.into()),
            Budget::Endless => (1, 2),
        };
        (256 * spent).checked_div(all).map_or(256, |share| share.min(256) as i32)
    }

    /// Whether the search is long enough to repay some work ahead of it.
    pub fn has_time_to_prepare(&self) -> bool {
        let is_long = match self.budget {
            Budget::Time(time) => time >= Duration::from_millis(50),
            Budget::Nodes(nodes) => nodes >= 100_000,
            Budget::Endless => true,
        };
        is_long && !self.spent(10)
    }

    pub(super) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether to stop, given only `percent` of the budget.
    pub(super) fn spent(&self, percent: u32) -> bool {
        self.finished.load(Relaxed)
            || self.stopper.load(Relaxed)
            || self.meter.is_some_and(|meter| meter.stopped.load(Relaxed))
            || self.deadline.is_some_and(|deadline| clock::now() >= deadline)
            || match self.budget {
                Budget::Time(time) => clock::since(self.started) >= time * percent / 100,
                Budget::Nodes(nodes) => {
                    u128::from(self.nodes()) * 100 >= u128::from(nodes) * u128::from(percent)
                }
                Budget::Endless => {
                    percent < 100 && clock::since(self.started) >= NOMINAL_TIME * percent / 100
                }
            }
    }
}

/// One thread's count of nodes. It looks at the limits only now and then.
pub struct NodeCounter<'a> {
    limits: &'a Limits<'a>,
    percent: u32,
    unreported: u64,
    stopped: bool,
}

impl<'a> NodeCounter<'a> {
    const NODES_BETWEEN_LOOKS: u64 = 128;

    pub fn new(limits: &'a Limits<'a>, percent: u32) -> Self {
        Self { limits, percent, unreported: 0, stopped: false }
    }

    #[inline]
    pub fn count(&mut self, nodes: u64) {
        self.unreported += nodes;
        if self.unreported >= Self::NODES_BETWEEN_LOOKS {
            self.look();
        }
    }

    /// Reports its nodes, and finds out whether to stop.
    #[cold]
    pub(super) fn look(&mut self) {
        let nodes = std::mem::take(&mut self.unreported);
        self.limits.nodes.fetch_add(nodes, Relaxed);
        if let Some(meter) = self.limits.meter {
            meter.nodes.fetch_add(nodes, Relaxed);
        }
        self.stopped = self.limits.spent(self.percent);
    }

    /// The nodes of all threads, as far as they have been reported.
    pub fn total(&self) -> u64 {
        self.limits.nodes() + self.unreported
    }

    /// How much of the whole budget all threads have spent, in 256ths.
    pub fn share_spent(&self) -> i32 {
        self.limits.share_spent()
    }

    #[inline]
    pub fn stopped(&self) -> bool {
        self.stopped
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.look();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_has_what_is_left_of_its_share() {
        let (hour, started, stopper) =
            (Duration::from_secs(3600), clock::now(), AtomicBool::new(false));
        let now = started + 6 * hour;
        let timed = Limits::new(Budget::Time(10 * hour), started, &stopper);
        let stage = timed.stage(80, 0, now);
        assert_eq!((stage.budget, stage.started), (Budget::Time(2 * hour), now));
        assert_eq!(timed.stage(50, 0, now).budget, Budget::Time(Duration::ZERO));
        let counted = Limits::new(Budget::Nodes(1000), started, &stopper);
        assert_eq!(counted.stage(80, 600, now).budget, Budget::Nodes(200));
    }

    #[test]
    fn the_share_spent_stays_within_the_whole() {
        let stopper = AtomicBool::new(false);
        let after = |budget, nodes| {
            let limits = Limits::new(budget, clock::now(), &stopper);
            NodeCounter::new(&limits, 100).count(nodes);
            limits.share_spent()
        };
        let shares = [0, 250, u64::MAX].map(|nodes| after(Budget::Nodes(1000), nodes));
        assert_eq!(shares, [0, 64, 256]);
        assert_eq!(after(Budget::Time(Duration::ZERO), 0), 256);
        assert_eq!(after(Budget::Endless, 1 << 40), 128);
    }
}
