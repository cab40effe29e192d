//! Simulation (Kawano, 1996): winning a position as a like one was won, with no search and no network.
//!
//! Most of a proof answers replies that change nothing: distant moves, and fours that only delay. The
//! table has the moves that won against an earlier reply, so they are tried again. Every defence is
//! still played out, so a win that is found this way is as sound as any.
//!
//! A *twin* is the hash of a position that is like the one at hand. It takes each move's key too.

use std::mem::replace;

use super::moves::Moves;
use super::score::{CERTAIN, DECISIVE, only_likely, plies_to_win, win_at};
use super::transposition::{Bound, TtEntry};
use super::worker::Worker;
use crate::position::{FixedRule, Point, PointSet, Threat};
use crate::threats::{QuickResult, quick_result};

/// What is known at one turn of a side that may be lost.
#[derive(Clone, Copy)]
pub struct Simulation {
    /// The least score that counts as a win.
    least: i32,
    twin: u64,
    /// The position after the latest reply that lost, which is a twin for the next.
    sibling: u64,
    /// The same for the reply that lost soonest, after the plies of that. It is tried first, since a weak
    /// reply needs none of the long proof that a strong one did.
    weakest: (i32, u64),
}

impl Simulation {
    /// One that knows of no twin yet.
    #[inline]
    pub fn new(needs_certainty: bool) -> Self {
        Self::like(0, if needs_certainty { CERTAIN } else { DECISIVE })
    }

    #[inline]
    fn like(twin: u64, least: i32) -> Self {
        Self { least, twin, sibling: 0, weakest: (i32::MAX, 0) }
    }

    /// Takes note of `reply`, which is not made, if the table has a win against it.
    #[inline]
    pub fn learn(&mut self, worker: &Worker<'_, impl FixedRule>, reply: Point) {
        let hash = worker.position.hash_after(reply);
        if let Some(entry) = worker.table.win(hash) {
            self.sibling = hash;
            // A VCF has no branches, however long it is.
            let plies = if entry.depth == 0 { 0 } else { plies_to_win(entry.score) };
            if plies <= self.weakest.0 {
                self.weakest = (plies, hash);
            }
        }
    }

    /// The score of `reply`, in a position that is `ply` from the root, if it is shown to lose.
    pub fn refute(
        &self,
        worker: &mut Worker<'_, impl FixedRule>,
        reply: Point,
        ply: usize,
    ) -> Option<i32> {
        let position = &worker.position;
        let is_four = position.threat(reply, position.to_move()) >= Threat::Four;
        // Once a four is blocked, the position is like the one before it.
        let [spare, last] =
            if is_four { [position.hash(), 0] } else { [self.weakest.1, self.sibling] };
        let twins = [twin_after(worker, self.twin, reply), spare, last];
        worker.make(reply);
        let score = self.attack(worker, twins, ply + 1);
        worker.position.unmake();
        score.map(|score| -score)
    }

    /// The mover's score, if it wins by a VCF, or by the table's move for this position or a twin.
    fn attack(
        &self,
        worker: &mut Worker<'_, impl FixedRule>,
        twins: [u64; 3],
        ply: usize,
    ) -> Option<i32> {
        match quick_result(&worker.position) {
            QuickResult::Win(win) => return Some(win_at(ply as i32 + win.plies)),
            QuickResult::Block(block) => {
                let twin = twin_after(worker, twins[0], block);
                let is_lost = worker.table.probe(twin).is_some_and(|it| it.score <= -DECISIVE);
                return self.play(worker, block, if is_lost { twin } else { twins[1] }, ply);
            }
            QuickResult::Loss(_) | QuickResult::EitherBlock(_) => return None,
            QuickResult::Unsettled => {}
        }
        match worker.probe(ply).map(|entry| entry.score) {
            Some(score) if score >= self.least => return Some(score),
            Some(..=LOST) => return None,
            _ => {}
        }
        let (mut tried, mut like, mut has_tried_vcf) = (PointSet::EMPTY, None, false);
        let twins = [worker.position.hash(), twins[0], twins[1], twins[2]];
        for twin in twins.into_iter().filter(|&twin| twin != 0) {
            let Some(entry) = worker.table.win(twin) else { continue };
            like = Some(entry);
            // The table has only the first move of a VCF.
            if entry.depth == 0 {
                if !replace(&mut has_tried_vcf, true)
                    && let Some(score) = win_by_vcf(worker, like, ply)
                {
                    return Some(score);
                }
            } else if let Some(point) = entry.best
                && (worker.position.legal_points() - tried).contains(point)
            {
                tried.insert(point);
                if let Some(score) = self.play(worker, point, twin_after(worker, twin, point), ply)
                {
                    worker.store(ply, TtEntry { score, ..entry });
                    return Some(score);
                }
            }
        }
        if has_tried_vcf { None } else { win_by_vcf(worker, like, ply) }
    }

    /// The score of `point`, if it is shown to win. `twin` is like the position after it.
    pub fn play(
        &self,
        worker: &mut Worker<'_, impl FixedRule>,
        point: Point,
        twin: u64,
        ply: usize,
    ) -> Option<i32> {
        worker.make(point);
        let score = Self::like(twin, self.least).defend(worker, ply + 1);
        worker.position.unmake();
        score.map(|score| -score)
    }

    /// The mover's score, if all its moves are shown to lose.
    fn defend(mut self, worker: &mut Worker<'_, impl FixedRule>, ply: usize) -> Option<i32> {
        match quick_result(&worker.position) {
            QuickResult::Loss(_) => return Some(-win_at(ply as i32 + 2)),
            QuickResult::Block(block) => return self.refute(worker, block, ply),
            QuickResult::Unsettled if worker.position.has_move() && !worker.counter.stopped() => {}
            _ => return None,
        }
        let own = worker.probe(ply);
        match own.map(|entry| entry.score) {
            Some(score) if score <= -self.least => return Some(score),
            Some(DECISIVE..) => return None,
            _ => {}
        }
        let like = own.or_else(|| worker.table.probe(self.twin))?;
        let Moves { all, near, floor, .. } = Moves::in_trouble(worker, ply)?;
        let position = &worker.position;
        let needed = if self.least == CERTAIN { all } else { near };
        let fours = needed & position.points_reaching(position.to_move(), Threat::Four);
        // The reply that held or resisted longest, near or not, is the likeliest to hold now.
        let first = (PointSet::from_iter(like.best) & all) - fours;
        let (mut score, mut best) = (floor, None);
        let far = needed - near - fours - first;
        for reply in [first, near - fours - first, fours, far].into_iter().flatten() {
            let refuted = self.refute(worker, reply, ply)?;
            self.learn(worker, reply);
            if refuted > score {
                (score, best) = (refuted, Some(reply));
            }
        }
        if score <= -CERTAIN && needed != all {
            score = only_likely(score);
        }
        worker.store(ply, TtEntry { score, bound: Bound::Exact, best, ..like });
        Some(score)
    }
}

/// The mover's score, if it has a VCF. The rest of its entry in the table is `like` a twin's.
fn win_by_vcf(
    worker: &mut Worker<'_, impl FixedRule>,
    like: Option<TtEntry>,
    ply: usize,
) -> Option<i32> {
    let win = worker.vcf()?;
    let score = win_at(ply as i32 + win.plies);
    if let Some(like) = like {
        worker.store(ply, TtEntry { score, best: Some(win.first), depth: 0, ..like });
    }
    Some(score)
}

/// The highest score of a loss.
const LOST: i32 = -DECISIVE;

#[inline]
fn twin_after(worker: &Worker<'_, impl FixedRule>, twin: u64, point: Point) -> u64 {
    twin ^ worker.position.hash() ^ worker.position.hash_after(point)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::super::{Budget, Limits, Params, Purpose, Search, TranspositionTable, Verdict, run};
    use super::*;
    use crate::eval::Embedded;
    use crate::game::{Board, parse_moves};
    use crate::platform::clock;
    use crate::position::{Freestyle, Position};
    use crate::simd::InstructionSet;

    #[test]
    fn a_win_carries_to_a_distant_reply_and_not_to_a_threat() {
        // White's three stones win by threes. Black has an open two, far away.
        let moves = parse_moves("h8b2i8c2h9o15").unwrap();
        let [before, after] = [5, 6].map(|count| {
            let board = Board::from_moves("15x15".parse().unwrap(), &moves[..count]).unwrap();
            Position::<Freestyle>::new(&board)
        });
        let never = AtomicBool::new(false);
        let limits = [(); 2].map(|()| Limits::new(Budget::Nodes(300_000), clock::now(), &never));
        let search = Search {
            position: &after,
            legal: after.empty_points(),
            network: &Embedded::Freestyle.network(),
            instructions: InstructionSet::best(),
            table: &TranspositionTable::new(16 << 20).unwrap(),
            graph: None,
            params: &Params::DEFAULT,
            limits: &limits[0],
            threads: 1,
            max_depth: None,
            ending_table: None,
            seed: 0,
            lines: 1,
            purpose: Purpose::Score,
            progress: &|_| {},
        };
        assert_eq!(run(&search).verdict, Verdict::Win);

        let search = Search { position: &before, limits: &limits[1], ..search };
        let worker = &mut Worker::new(&search, 100);
        let [distant, three] = ["n15", "d2"].map(|cell| parse_moves(cell).unwrap()[0].into());
        let mut simulation = Simulation::new(true);
        assert_eq!(simulation.refute(worker, distant, 0), None);
        simulation.learn(worker, moves[5].into());
        assert!(simulation.refute(worker, distant, 0).is_some_and(|score| score <= -CERTAIN));
        assert_eq!(simulation.refute(worker, three, 0), None);
    }
}
