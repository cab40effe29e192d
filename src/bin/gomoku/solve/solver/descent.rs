//! Goes down the tree to the next task, and takes in what has been proved on the way.

use std::collections::HashMap;

use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::strategy::{Home, Plan, Proof, Situation, Step, Zone};

use super::guide::Guide;
use super::prover::{Goal, Method};
use super::replies::{OPEN_REPLIES, next_reply};
use super::task::{Question, Task};
use super::tree::{Candidate, Choice, HOPELESS, State, Turn};

/// The choice of a move is searched again once proving it has cost this many times as much.
const WORK_A_SEARCHED_NODE: u64 = 25;

pub enum Found {
    /// The situation is left where this is to be done.
    Task(Task),
    Proved(Box<Proof>),
    Nothing,
}

pub struct Descent<'a> {
    pub method: Method,
    pub situation: &'a mut Situation,
    pub guide: &'a mut Guide,
    /// By the position's hash. For a side that holds, that is the position after its move.
    pub proved: &'a mut HashMap<u64, Plan>,
    /// The prover's moves and the replies, in turn, down to the task.
    pub path: &'a mut Vec<Option<Point>>,
    /// Whether a thread would otherwise be idle, so that work which may not be needed is welcome.
    pub is_eager: bool,
}

impl Descent<'_> {
    pub fn turn(&mut self, turn: &mut Turn) -> Found {
        if let State::Proved(proof) = &turn.state {
            return Found::Proved(proof.clone());
        }
        let known = self.proved.get(&self.situation.hash()).filter(|_| !self.path.is_empty());
        if let Some(plan) = known
            && let Some(zone) = plan.home().and_then(|home| home.zone.as_deref())
        {
            return Found::Proved(Proof::new(plan.clone(), zone.clone(), self.situation));
        }
        match &mut turn.state {
            State::Fresh => {
                if let Some(proof) = self.transposition() {
                    return Found::Proved(proof);
                }
                turn.state = State::Busy;
                Found::Task(Task::Settle(turn.precedent.clone()))
            }
            State::Open(choice) => self.choice(choice),
            State::Busy | State::Proved(_) => Found::Nothing,
        }
    }

    /// A block that leads to a position in which every reply is answered already. Most blocks are
    /// about as good as each other, so this makes the order of the opponent's moves matter little.
    fn transposition(&mut self) -> Option<Box<Proof>> {
        if self.method.goal != Goal::Hold {
            return None;
        }
        self.situation.empty_points().into_iter().find_map(|point| {
            let plan = self.proved.get(&self.situation.hash_after(point))?;
            let mut zone = Zone::clone(plan.home()?.zone.as_ref()?);
            zone.needed.insert(point);
            let step = Step { point: Some(point), ..plan.step()?.clone() };
            Some(Proof::new(step.into(), zone, self.situation))
        })
    }

    fn choice(&mut self, choice: &mut Choice) -> Found {
        let rival = bring_best_forward(choice);
        let wants_new = choice.spare < HOPELESS && rival > choice.spare;
        // The more that a move costs to prove, the more it pays to be sure of the choice.
        let allowance = choice.search_nodes.saturating_mul(WORK_A_SEARCHED_NODE);
        let is_due = self.method.goal == Goal::Five && choice.spent > allowance;
        if (wants_new || is_due) && !choice.is_busy {
            choice.is_busy = true;
            let (tried, spare, nodes) = (choice.points(), choice.spare, choice.search_nodes);
            return Found::Task(Task::Think(Question { tried, wants_new, spare, nodes }));
        }
        let count = if self.is_eager { 2 } else { usize::from(!wants_new) };
        for candidate in choice.candidates.iter_mut().take(count).filter(|it| it.number < HOPELESS)
        {
            match self.candidate(candidate) {
                Found::Nothing => {}
                found => return found,
            }
        }
        Found::Nothing
    }

    fn candidate(&mut self, candidate: &mut Candidate) -> Found {
        let point = candidate.point;
        self.path.push(point);
        point.inspect(|_| self.situation.make(point));
        let is_answered = match self.replies(candidate) {
            Ok(is_answered) => is_answered,
            Err(task) => return Found::Task(task),
        };
        point.inspect(|_| self.situation.unmake(point));
        self.path.pop();
        if !is_answered {
            return Found::Nothing;
        }
        let mut proof = candidate.answers.finish(self.situation, point);
        let zone = Some(Box::new(proof.zone.clone()));
        let home = Home { stones: proof.stones, zone, is_finishers: false };
        proof.plan = std::mem::take(&mut proof.plan).at_home(home);
        let after = point.filter(|_| self.method.goal == Goal::Hold);
        let hash = after.map_or(self.situation.hash(), |point| self.situation.hash_after(point));
        self.proved.insert(hash, proof.plan.clone());
        Found::Proved(proof)
    }

    /// Whether every reply to the move just made is answered, or else a task towards that.
    fn replies(&mut self, candidate: &mut Candidate) -> Result<bool, Task> {
        if !self.situation.opponents_fives().is_empty() {
            candidate.number = HOPELESS;
            return Ok(false);
        }
        let mut tried = 0;
        loop {
            let has_room = candidate.open.len() < OPEN_REPLIES;
            let is_stuck = tried == candidate.open.len();
            if (has_room || is_stuck && self.is_eager) && self.open_reply(candidate) {
                tried = 0;
                continue;
            }
            let Some((reply, turn)) = candidate.open.get_mut(tried) else { break };
            let reply = *reply;
            self.path.push(reply);
            self.situation.make(reply);
            let found = self.turn(turn);
            if let Found::Task(task) = found {
                return Err(task);
            }
            self.situation.unmake(reply);
            self.path.pop();
            if let Found::Proved(proof) = found {
                candidate.open.remove(tried);
                self.answer(candidate, reply, proof);
                // The hardest reply is the one that may refute the move.
                candidate.open.sort_by(|a, b| b.1.number().total_cmp(&a.1.number()));
                tried = 0;
            } else {
                tried += 1;
            }
        }
        candidate.renumber();
        self.close(candidate)
    }

    /// Answers a new reply as an earlier one, or else puts it first. It says whether there was one.
    fn open_reply(&mut self, candidate: &mut Candidate) -> bool {
        let Some(reply) = next_reply(self, candidate) else { return false };
        self.situation.make(reply);
        let proof = candidate.answers.reuse(self.situation);
        let precedent = candidate.precedent.after(self.situation, reply, &candidate.answers);
        self.situation.unmake(reply);
        match proof {
            Some(proof) => self.answer(candidate, reply, proof),
            None => candidate.open.insert(0, (reply, Turn { precedent, state: State::Fresh })),
        }
        true
    }

    fn answer(&mut self, candidate: &mut Candidate, reply: Option<Point>, proof: Box<Proof>) {
        let plan = proof.plan.clone();
        candidate.answers.add(self.situation, reply, proof);
        if let Some(reply) = reply {
            candidate.answers.add_images(self.situation, &self.symmetries(), reply, &plan);
        }
    }

    pub fn symmetries(&self) -> Vec<u8> {
        /// Deeper than this, a symmetric position is too rare to look for.
        const MOST_DEPTH: usize = 7;
        if self.path.len() <= MOST_DEPTH { self.situation.symmetries() } else { Vec::new() }
    }

    /// The fours come last, since the answers to all other replies must stand after their blocks.
    fn close(&mut self, candidate: &mut Candidate) -> Result<bool, Task> {
        let (answers, left) = (&candidate.answers, candidate.answers.unanswered());
        if !candidate.open.is_empty() || answers.otherwise().is_none() || candidate.is_busy {
            return Ok(false);
        }
        if left != PointSet::EMPTY && left == answers.fours(self.situation) {
            candidate.is_busy = true;
            return Err(Task::BlockFours(answers.step(None), left));
        }
        Ok(left.is_empty())
    }
}

/// Changes the move to work on if another is much better. Returns the number that it takes to be so.
fn bring_best_forward(choice: &mut Choice) -> f32 {
    let candidates = &mut choice.candidates;
    let best = (0..candidates.len())
        .min_by(|&a, &b| candidates[a].number.total_cmp(&candidates[b].number));
    if let Some(best) = best.filter(|&best| candidates[best].number < candidates[0].rival_number())
    {
        candidates.swap(0, best);
        candidates[0].open.sort_by(|a, b| b.1.number().total_cmp(&a.1.number()));
    }
    candidates.first().map_or(HOPELESS, Candidate::rival_number)
}
