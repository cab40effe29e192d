//! One thread's tools for one prover, and the tasks that it does with them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gomoku::internals::search::TranspositionTable;
use gomoku::internals::simd::InstructionSet;
use gomoku::internals::strategy::{Finisher, Plan, Proof, Replayer, Situation, Zone, win_by_fours};

use super::blocking::block_and_pair;
use super::chooser::Chooser;
use super::guide::Guide;
use super::precedent::{Precedent, is_hard};
use super::prover::{Goal, Method};
use super::task::{Outcome, Task};
use super::tree::State;

/// The work after which a replay gives way to the tree, in which other threads can help.
const REPLAY_WORK: u64 = 2_000_000;
/// A strategy of more nodes than this is not even tried in one piece.
const MOST_REPLAYED: u32 = 3_000_000;
/// What is kept of a node of the tree once it is proved, and what a pairing takes.
const TURN_BYTES: usize = 2500;
const PAIRING_BYTES: usize = 300;

pub struct Workbench {
    method: Method,
    pub situation: Situation,
    pub guide: Guide,
    replayer: Replayer,
    finisher: Finisher,
    /// About how much memory the strategies take that it has made.
    made_bytes: usize,
}

impl Workbench {
    pub fn new(
        method: Method,
        situation: Situation,
        table: &Arc<TranspositionTable>,
        stop: &Arc<AtomicBool>,
    ) -> Self {
        Self {
            method,
            guide: Guide::new(&situation, table, stop),
            replayer: Replayer::default(),
            finisher: Finisher::new(&situation.terms, InstructionSet::best()),
            situation,
            made_bytes: 0,
        }
    }

    /// The effort so far, in the engine's nodes.
    pub fn work(&self) -> u64 {
        self.situation.work + self.guide.work
    }

    pub fn bytes(&self) -> usize {
        self.made_bytes + self.replayer.bytes()
    }

    pub fn run(&mut self, task: Task) -> Outcome {
        self.replayer.give_up_at = self.situation.work + REPLAY_WORK;
        match task {
            Task::Settle(precedent) => {
                Outcome::Settled(if let Some(proof) = self.settle(&precedent) {
                    State::Proved(proof)
                } else {
                    self.made_bytes += TURN_BYTES;
                    State::Open(self.chooser().open(&precedent))
                })
            }
            Task::Think(question) => Outcome::Thought(self.chooser().think(question)),
            Task::BlockFours(step, fours) => {
                let mut zone = Box::default();
                match self.replayer.block_fours(&mut self.situation, &step, fours, &mut zone) {
                    Ok(()) => Outcome::Blocked(fours, zone),
                    Err(four) => Outcome::NotBlocked(four),
                }
            }
        }
    }

    fn chooser(&mut self) -> Chooser<'_> {
        Chooser { method: self.method, situation: &mut self.situation, guide: &mut self.guide }
    }

    /// Proves the position, with the prover to move, if that takes no deliberation.
    fn settle(&mut self, precedent: &Precedent) -> Option<Box<Proof>> {
        let situation = &self.situation;
        if let Some(five) = situation.fives().first() {
            return Some(Proof::new(Plan::Five, Zone::of_five(situation, five), situation));
        }
        let is_planned = !precedent.plan.has_gap() && !self.method.trims;
        let planned = is_planned.then(|| self.replay(&precedent.plan)).flatten();
        planned.or_else(|| match self.method.goal {
            Goal::Five => self.win(precedent),
            Goal::Hold => self.hold(&precedent.like),
        })
    }

    fn win(&mut self, Precedent { plan, like }: &Precedent) -> Option<Box<Proof>> {
        // Where the finisher was not enough before, it gets only a short try.
        let was_hard = is_hard(like) || is_hard(plan) && !self.method.trims;
        let nodes = self.method.finisher_nodes / if was_hard { 8 } else { 1 };
        self.replay(like).or_else(|| self.finish(nodes)).or_else(|| self.leave_gap(plan))
    }

    fn hold(&mut self, like: &Plan) -> Option<Box<Proof>> {
        self.made_bytes += PAIRING_BYTES;
        let known = self.replayer.recall(&self.situation, like);
        known
            .map(|zone| Proof::new(like.clone(), zone, &self.situation))
            .or_else(|| win_by_fours(&mut self.situation, &mut self.replayer))
            .or_else(|| block_and_pair(&mut self.situation))
            .or_else(|| self.replay(like))
    }

    fn replay(&mut self, plan: &Plan) -> Option<Box<Proof>> {
        let zone = if plan.weight() > MOST_REPLAYED {
            self.replayer.recall(&self.situation, plan)
        } else {
            self.replayer.zone_of(&mut self.situation, plan)
        };
        Some(Proof::new(plan.clone(), zone?, &self.situation))
    }

    fn finish(&mut self, most_nodes: u64) -> Option<Box<Proof>> {
        let Self { situation, finisher, .. } = self;
        let (proof, nodes) =
            finisher.finish(situation.prover, situation.stones(), &mut |nodes| nodes <= most_nodes);
        situation.work += nodes;
        self.made_bytes += Finisher::bytes_of(&proof.as_ref()?.plan, nodes);
        proof
    }

    /// In trimming, what the certificate does not have stays a gap.
    fn leave_gap(&self, plan: &Plan) -> Option<Box<Proof>> {
        let empty = self.situation.empty_points();
        let is_left = self.method.trims && plan.point().is_none_or(|point| !empty.contains(point));
        is_left.then(|| Proof::new(Plan::Gap, Zone::of_points(empty), &self.situation))
    }
}
