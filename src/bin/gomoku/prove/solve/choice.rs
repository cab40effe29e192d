//! Depth-first proof-number search at the prover's turns, where nothing settles them directly.
//!
//! A position's proof number guesses what it will cost. It starts from the engine's score, and then
//! follows the tree: the least over the prover's moves, the sum over the opponent's. Both kinds of
//! move are added only as they are needed.

use gomoku::book::Link;
use gomoku::position::{Point, PointSet};

use super::candidate::Candidate;
use super::guide::Advice;
use super::hint::Hint;
use super::prover::{Goal, Prover};
use super::zone::Proof;

/// The proof number of what cannot be proved.
pub const HOPELESS: f32 = f32::INFINITY;

/// The search that a position gets before it is worth a proof number.
const EASY_NODES: u64 = 10_000;
/// The search for a move that holds.
const HOLDING_NODES: u64 = 1000;
/// How much dearer each further move of a position is taken to be.
const SPARE_FACTOR: f32 = 4.0;
/// The nodes of the first search for a move, for each unit of the proof number.
const THOUGHT_UNIT: u64 = 3000;
/// The choice of a move is searched again once proving it has cost this many times as much.
const WORK_A_THOUGHT: u64 = 25;

/// A proof, or else the proof number that the search stopped at.
pub type Finding = Result<Proof, f32>;

/// A position that is not yet proved, with the prover to move.
pub struct Choice {
    hint: Hint,
    candidates: Vec<Candidate>,
    /// The proof number of finding another move.
    spare: f32,
    /// The nodes of the longest search for a move here.
    thought: u64,
    /// The work spent on the candidates since.
    spent: u64,
}

impl Choice {
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.iter().min_by(|a, b| a.number.total_cmp(&b.number))
    }

    /// Rules out any further move.
    fn close(&mut self) {
        (self.spare, self.thought) = (HOPELESS, u64::MAX);
    }
}

impl Prover {
    /// Works on the position until it is proved, its number passes `bound`, or it is time to pause.
    pub(super) fn prove(&mut self, hint: Hint, bound: f32) -> Finding {
        let key = (self.situation.position.hash(), hint.plan);
        let mut choice = if let Some(choice) = self.choices.remove(&key) {
            choice
        } else {
            let settled = if self.must_obey(hint) {
                self.memory.of_link(hint.plan, &self.situation)
            } else {
                self.settle(hint.like, EASY_NODES)
            };
            match settled {
                Some(proof) => return Ok(proof),
                None => self.open_choice(hint),
            }
        };
        let attempt = self.work_on(&mut choice, bound);
        if let Ok(proof) = &attempt {
            self.memory.keep(&self.situation, hint.plan, proof, self.store.weight(proof.link));
        } else {
            self.choices.insert(key, choice);
        }
        attempt
    }

    fn open_choice(&mut self, hint: Hint) -> Choice {
        let mut choice = Choice { hint, candidates: Vec::new(), spare: 1.0, thought: 0, spent: 0 };
        if !self.must_obey(hint) {
            let nodes = if self.goal == Goal::Five { EASY_NODES } else { HOLDING_NODES };
            choice.spare = self.advice(nodes).map_or(HOPELESS, |advice| self.number(advice));
        }
        let position = &self.situation.position;
        let planned = self.store.step(hint.plan).and_then(|step| step.cell).map(Point::from);
        if let Some(point) = planned.filter(|&point| position.empty_points().contains(point)) {
            let hint = hint.for_move(&self.store, point);
            choice.candidates.push(Candidate::new(Some(point), hint, choice.spare, None));
            choice.thought = self.first_thought(choice.spare);
            choice.spare *= 4.0 * SPARE_FACTOR;
        }
        // Shards must agree on the first move, and no opening is better than the centre.
        let is_empty = position.empty_count() == position.size().area();
        let is_fixed = self.situation.depth() == 0 && (self.shard.of > 1 || is_empty);
        if is_fixed && choice.candidates.is_empty() {
            if is_empty {
                let centre = Some(position.size().centre().into());
                choice.candidates.push(Candidate::new(centre, Hint::NONE, 1.0, None));
            } else {
                self.think(&mut choice, true);
            }
        }
        if is_fixed || self.must_obey(hint) {
            choice.close();
        }
        choice
    }

    /// The proof number of a move that the engine scores so.
    fn number(&self, advice: Advice) -> f32 {
        let score = advice.score as f32;
        match self.goal {
            _ if advice.is_loss() => HOPELESS,
            Goal::Five => 1000.0 * (1000.0 - score) / (1000.0 + score) + 0.5,
            Goal::Hold => {
                let (tally, windows) = (self.situation.tally(), &self.situation.windows);
                let danger = tally.danger(windows.all - windows.through(advice.point));
                (3.0 * danger.min(20.0)).exp() * 1000.0 / (1000.0 + score.min(0.0))
            }
        }
    }

    fn first_thought(&self, number: f32) -> u64 {
        match self.goal {
            Goal::Five => THOUGHT_UNIT * (2.0 + number.min(100.0)) as u64,
            Goal::Hold => HOLDING_NODES,
        }
    }

    fn work_on(&mut self, choice: &mut Choice, bound: f32) -> Finding {
        loop {
            choice.candidates.sort_by(|a, b| a.number.total_cmp(&b.number));
            let numbers =
                |index: usize| choice.candidates.get(index).map_or(HOPELESS, |c| c.number);
            let (best, second) = (numbers(0), numbers(1).min(choice.spare));
            let number = best.min(choice.spare);
            if number > bound || number.is_infinite() || self.must_pause() {
                return Err(number);
            }
            // The more that a move costs to prove, the more it pays to be sure of the choice.
            let allowance = match self.goal {
                Goal::Five => choice.thought.saturating_mul(WORK_A_THOUGHT),
                Goal::Hold => u64::MAX,
            };
            if best > choice.spare || choice.spent > allowance {
                self.think(choice, best > choice.spare);
                continue;
            }
            let (outer, before) = (self.pause_at, self.guide.work);
            self.pause_at = outer.min(before.saturating_add(allowance - choice.spent));
            // Leaving a move for one that is barely better would waste the work done on it.
            let attempt = self.press(&mut choice.candidates[0], bound.min(2.0 * second));
            self.pause_at = outer;
            choice.spent += self.guide.work - before;
            if attempt.is_ok() {
                return attempt;
            }
        }
    }

    /// Asks the engine for a move: a new one, or else its best after a longer search.
    fn think(&mut self, choice: &mut Choice, wants_new: bool) {
        let tried: PointSet =
            choice.candidates.iter().filter_map(|candidate| candidate.point).collect();
        let mut legal = self.situation.position.empty_points();
        if wants_new {
            legal = legal - tried;
            choice.thought = choice.thought.max(self.first_thought(choice.spare));
        } else {
            (choice.thought, choice.spent) = (2 * choice.thought, 0);
        }
        if legal.is_empty() {
            return choice.close();
        }
        let advice = self.advise_among(legal, choice.thought);
        let number = self.number(advice);
        if wants_new {
            choice.spare = choice.spare.max(number) * SPARE_FACTOR;
        }
        if !tried.contains(advice.point) {
            let hint = choice.hint.for_move(&self.store, advice.point);
            choice.candidates.push(Candidate::new(Some(advice.point), hint, number, advice.reply));
        }
    }

    fn advise_among(&mut self, legal: PointSet, nodes: u64) -> Advice {
        /// A block that scores above this is taken to be safe.
        const SAFE: i32 = -400;
        if self.goal == Goal::Hold {
            // The engine plays to win. A plain block is easier to prove, unless it loses.
            let block = self.best_blocks().into_iter().find(|&point| legal.contains(point));
            let block = block.into_iter().collect();
            let advice = self.guide.search(&self.situation.position, block, nodes / 4);
            if advice.score > SAFE {
                return advice;
            }
        }
        self.guide.search(&self.situation.position, legal, nodes)
    }

    /// The strategy so far, with its gaps.
    pub(super) fn draft(&mut self, hint: Hint) -> Link {
        let key = (self.situation.position.hash(), hint.plan);
        let Some(choice) = self.choices.remove(&key) else { return hint.plan };
        let link = choice.best().map_or(hint.plan, |candidate| self.draft_replies(candidate));
        self.choices.insert(key, choice);
        link
    }
}
