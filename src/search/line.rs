//! The play expected after a move, read back from the table and the threat tests.

use super::node::FOURS_BUDGET;
use super::root::playable_moves;
use super::worker::Worker;
use crate::position::{Point, Threat};
use crate::threats::{Glance, forced_replies, glance, win_by_fours};

impl Worker<'_> {
    /// `first` and its continuation, as far as it is known.
    pub(super) fn line_from(&mut self, first: Point) -> Vec<Point> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next {
            let is_five = self.position.threat(point, self.position.to_move()) == Threat::Five;
            line.push(point);
            self.position.make(point);
            next = if is_five { None } else { self.expected_move() };
        }
        for _ in &line {
            self.position.unmake();
        }
        line
    }

    fn expected_move(&mut self) -> Option<Point> {
        match glance(&self.position) {
            Glance::Win(win) => return Some(win.first),
            Glance::Loss(block) | Glance::Block(block) => return Some(block),
            Glance::Open => {}
        }
        let win = win_by_fours(&mut self.position, &mut { FOURS_BUDGET });
        let stored = self.table.probe(self.position.hash()).and_then(|entry| entry.best);
        let stored = stored.filter(|&best| self.position.empty_points().contains(best));
        win.map(|win| win.first).or(stored).or_else(|| {
            let is_hopeless = forced_replies(&self.position)?.is_empty();
            playable_moves(&self.position, false).first().filter(|_| is_hopeless)
        })
    }
}
