//! The prover's moves, which the engine proposes, and their first proof numbers.

use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::strategy::Situation;

use super::blocking::propose_block;
use super::guide::Guide;
use super::precedent::{Precedent, is_hard};
use super::prover::{Goal, Method};
use super::task::{Proposal, Question, Thought};
use super::tree::{Choice, HOPELESS};

/// The search for a position's first move, and the shorter one where a like position is proved.
const FIRST_NODES: u64 = 15_000;
const NODES_BESIDE_A_PRECEDENT: u64 = 5000;
/// The nodes of the search for a further move, for each unit of its proof number.
const NODES_A_UNIT: u64 = 3000;
/// The search for a further move that holds.
const HOLDING_NODES: u64 = 1000;
/// How much dearer each further move of a position is taken to be.
const SPARE_FACTOR: f32 = 4.0;
/// How much cheaper a move is taken to be if a like position was proved with it.
const LIKE_FACTOR: f32 = 2.0;

pub struct Chooser<'a> {
    pub method: Method,
    pub situation: &'a mut Situation,
    pub guide: &'a mut Guide,
}

fn sure(point: Point) -> Proposal {
    Proposal { point, number: 1.0, reply: None }
}

impl Chooser<'_> {
    /// The first moves to try in a position that nothing has settled.
    pub fn open(&mut self, precedent: &Precedent) -> Choice {
        let (allowed, Method { goal, shard, trims, .. }) =
            (self.situation.sound_moves(), self.method);
        let candidate = |proposal: Proposal| proposal.into_candidate(precedent, goal);
        let only = |proposal: Option<Proposal>| {
            Choice::closed(proposal.map(candidate).into_iter().collect())
        };
        let planned = precedent.plan.point().filter(|&point| allowed.contains(point));
        let terms = &self.situation.terms;
        let centre =
            (self.situation.empty_points() == terms.points).then(|| terms.least.centre().into());
        // Shards must agree on the first move, and no opening is better than the centre.
        let is_fixed = self.situation.depth() == 0 && (shard.of > 1 || centre.is_some());
        if trims || allowed.len() < 2 || is_fixed && planned.or(centre).is_some() {
            return only(planned.or(centre).or(allowed.first()).map(sure));
        }
        let nodes = match goal {
            Goal::Five if is_hard(&precedent.like) => NODES_BESIDE_A_PRECEDENT,
            Goal::Five => FIRST_NODES,
            Goal::Hold => 0,
        };
        // A large plan with no gap is only being replayed in pieces.
        let replayed = planned.filter(|_| !precedent.plan.has_gap() && is_hard(&precedent.plan));
        let best = match replayed.map(sure).or_else(|| self.propose(allowed, nodes)) {
            Some(best) if !is_fixed => best,
            best => return only(best),
        };
        let known =
            planned.map(|point| Proposal { number: best.number / SPARE_FACTOR, ..sure(point) });
        let known =
            known.or_else(|| self.try_like(precedent, allowed - PointSet::of(best.point), nodes));
        let mut proposals: Vec<Proposal> = known.into_iter().chain([best]).collect();
        proposals.dedup_by_key(|proposal| proposal.point);
        proposals.sort_by(|a, b| a.number.total_cmp(&b.number));
        Choice {
            candidates: proposals.into_iter().map(candidate).collect(),
            spare: best.number * SPARE_FACTOR,
            search_nodes: nodes.max(self.nodes_for(best.number) / 2),
            spent: 0,
            is_busy: false,
        }
    }

    /// The move of the like position, if it is among `moves` and its strategy is worth following.
    fn try_like(
        &mut self,
        Precedent { like, .. }: &Precedent,
        moves: PointSet,
        nodes: u64,
    ) -> Option<Proposal> {
        let is_wanted = self.method.goal == Goal::Five && !like.is_finishers();
        let point = like.point().filter(|&point| is_wanted && moves.contains(point))?;
        let trial = self.propose(PointSet::of(point), nodes / 2)?;
        Some(Proposal { number: trial.number / LIKE_FACTOR, ..trial })
    }

    pub fn think(&mut self, Question { tried, wants_new, spare, nodes }: Question) -> Thought {
        let allowed = self.situation.sound_moves();
        if !wants_new {
            return Thought { proposal: self.propose(allowed, 2 * nodes), spare, nodes: 2 * nodes };
        }
        let nodes = nodes.max(self.nodes_for(spare));
        let proposal = self.propose(allowed - tried, nodes);
        Thought {
            proposal,
            spare: proposal.map_or(spare, |it| spare.max(it.number)) * SPARE_FACTOR,
            nodes,
        }
    }

    fn nodes_for(&self, number: f32) -> u64 {
        match self.method.goal {
            Goal::Five => NODES_A_UNIT * (2.0 + number.min(100.0)) as u64,
            Goal::Hold => HOLDING_NODES,
        }
    }

    /// The best of `moves`, by a search of `nodes`.
    fn propose(&mut self, moves: PointSet, nodes: u64) -> Option<Proposal> {
        if self.method.goal == Goal::Hold {
            return propose_block(self.situation, self.guide, moves, nodes);
        }
        let advice =
            (!moves.is_empty()).then(|| self.guide.search(self.situation, moves, nodes))?;
        let score = advice.score as f32;
        let number = if advice.is_loss() {
            HOPELESS
        } else {
            1000.0 * (1000.0 - score) / (1000.0 + score) + 0.5
        };
        Some(Proposal { point: advice.point, number, reply: advice.reply })
    }
}
