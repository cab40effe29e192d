//! The finisher: a small depth-first proof-number search, which a network of its own guides.
//!
//! A position's proof number guesses what it will cost. It comes at first from the network's value,
//! and then from the prover's cheapest move. The opponent's replies are answered one at a time, the
//! likeliest first, and a move has the number of the reply at hand, raised by how little it forces.

use std::collections::HashMap;
use std::sync::Arc;

use super::answers::Answers;
use super::fours::win_by_fours;
use super::hints::{HOPELESS, Hints};
use super::plan::{Home, Plan};
use super::replay::Replayer;
use super::situation::{Situation, Stones};
use super::terms::Terms;
use super::zone::{Proof, Zone};
use crate::game::Colour;
use crate::position::{Point, Threat};
use crate::simd::InstructionSet;
use crate::threats::{QuickResult, quick_result};

/// In quarters: how much dearer a move is than one reply to it, if it is a four, a three, another
/// threat of a VCF, or quiet.
const FACTORS: [u64; 4] = [4, 5, 7, 44];
/// What each move adds, so that no line is pressed for ever.
const MOVE_COST: u64 = 6;

/// A position that is not yet proved, with the prover to move.
struct Turn {
    number: u64,
    /// Empty until the position is first worked on.
    attempts: Vec<Attempt>,
}

/// One move of the prover's.
struct Attempt {
    point: Point,
    number: u64,
    replies: Option<Box<Replies>>,
}

struct Replies {
    answers: Answers,
    /// Those that the policy knows and that are yet to be made, the likeliest last.
    ranked: Vec<Point>,
    /// The one that resists. `None` in it is the pass.
    open: Option<(Option<Point>, Turn)>,
    factor: u64,
}

pub struct Finisher {
    terms: Arc<Terms>,
    hints: Hints,
}

impl Finisher {
    /// The most nodes that it takes, but for a last few.
    pub const MOST_NODES: u64 = 30_000;

    /// About how much memory a strategy takes that it has found in so many nodes.
    pub fn bytes_of(plan: &Plan, nodes: u64) -> usize {
        1000 + 120 * u64::from(plan.weight()).min(nodes / 12) as usize
    }

    pub fn new(terms: &Arc<Terms>, instructions: InstructionSet) -> Self {
        Self { terms: Arc::clone(terms), hints: Hints::new(terms.least, instructions) }
    }

    /// The prover's win, if it finds one, and the nodes that it took. `may_go_on` is told the nodes
    /// so far. It can only stop the search: any win that is found is the same one.
    pub fn finish(
        &mut self,
        prover: Colour,
        stones: Stones,
        may_go_on: &mut dyn FnMut(u64) -> bool,
    ) -> (Option<Box<Proof>>, u64) {
        let mut run = Run {
            situation: Situation::new(&self.terms, prover, stones, prover),
            hints: &mut self.hints,
            replayer: Replayer::default(),
            proved: HashMap::new(),
            numbers: HashMap::new(),
            may_go_on,
            is_stopped: false,
        };
        run.replayer.give_up_at = Self::MOST_NODES;
        let mut proof = run.open().map_or_else(|mut turn| run.prove(&mut turn, HOPELESS - 1), Some);
        if let Some(proof) = &mut proof {
            let zone = Some(Box::new(proof.zone.clone()));
            let home = Home { stones, zone, is_finishers: true };
            proof.plan = std::mem::take(&mut proof.plan).at_home(home);
        }
        (proof, run.situation.work)
    }
}

/// One search.
struct Run<'a> {
    situation: Situation,
    hints: &'a mut Hints,
    replayer: Replayer,
    /// By the position's hash.
    proved: HashMap<u64, Box<Proof>>,
    /// The latest numbers of positions that were worked on, for those that transpose to them.
    numbers: HashMap<u64, u64>,
    may_go_on: &'a mut dyn FnMut(u64) -> bool,
    is_stopped: bool,
}

impl Run<'_> {
    fn must_stop(&mut self) -> bool {
        let work = self.situation.work;
        self.is_stopped = self.is_stopped || work > Finisher::MOST_NODES || !(self.may_go_on)(work);
        self.is_stopped
    }

    /// Proves the position if that needs no search, and else gives it a number.
    fn open(&mut self) -> Result<Box<Proof>, Turn> {
        let Self { situation, hints, replayer, proved, numbers, .. } = self;
        let known = proved.get(&situation.hash()).cloned();
        known.or_else(|| win_by_fours(situation, replayer)).ok_or_else(|| {
            let number = numbers.get(&situation.hash()).copied();
            Turn { number: number.unwrap_or_else(|| hints.number(situation)), attempts: Vec::new() }
        })
    }

    /// Works on the position until it is proved, or its number passes `bound`.
    fn prove(&mut self, turn: &mut Turn, bound: u64) -> Option<Box<Proof>> {
        if turn.attempts.is_empty() {
            let moves = self.hints.moves(&mut self.situation, turn.number).into_iter();
            turn.attempts =
                moves.map(|(point, number)| Attempt { point, number, replies: None }).collect();
        }
        loop {
            turn.attempts.sort_by_key(|attempt| attempt.number);
            let [best, second] =
                [0, 1].map(|at| turn.attempts.get(at).map_or(HOPELESS, |it| it.number));
            turn.number = best;
            if best > bound || self.must_stop() {
                self.numbers.insert(self.situation.hash(), best);
                return None;
            }
            let attempt = &mut turn.attempts[0];
            let point = Some(attempt.point);
            self.situation.make(point);
            // Leaving a move for one that is barely better would waste the work done on it.
            let is_proved = self.press(attempt, bound.min(second + second / 4));
            self.situation.unmake(point);
            if let Some(replies) = attempt.replies.as_ref().filter(|_| is_proved) {
                let proof = replies.answers.finish(&self.situation, point);
                self.replayer.keep(&self.situation, &proof.plan, &proof.zone);
                self.proved.insert(self.situation.hash(), proof.clone());
                return Some(proof);
            }
        }
    }

    /// Works on the replies to the move just made, and says whether all are answered.
    fn press(&mut self, attempt: &mut Attempt, bound: u64) -> bool {
        attempt.replies = attempt.replies.take().or_else(|| self.replies());
        let Some(replies) = &mut attempt.replies else {
            attempt.number = HOPELESS;
            return false;
        };
        while !self.must_stop() {
            let (reply, opened) = if let Some((reply, mut turn)) = replies.open.take() {
                attempt.number = (turn.number * replies.factor / 4 + MOVE_COST).min(HOPELESS);
                if attempt.number > bound {
                    replies.open = Some((reply, turn));
                    return false;
                }
                let bound = turn.number + (bound - attempt.number) * 4 / replies.factor;
                self.situation.make(reply);
                (reply, self.prove(&mut turn, bound).ok_or(turn))
            } else {
                let Some(reply) = self.next_reply(replies) else { return true };
                self.situation.make(reply);
                (reply, replies.answers.reuse(&self.situation).map_or_else(|| self.open(), Ok))
            };
            self.situation.unmake(reply);
            match opened {
                Ok(proof) => replies.answers.add(&self.situation, reply, proof),
                Err(turn) => replies.open = Some((reply, turn)),
            }
        }
        false
    }

    /// The replies to the move just made, unless one of them wins at once.
    fn replies(&mut self) -> Option<Box<Replies>> {
        let Self { situation, hints, replayer, .. } = self;
        let is_four = !situation.fives().is_empty();
        let is_lost = !situation.opponents_fives().is_empty()
            || matches!(quick_result(&situation.position), QuickResult::Win(_))
            || !is_four && situation.opponents_open_four().is_some();
        if is_lost {
            return None;
        }
        let is_three = situation.position.counts(situation.prover).reach(Threat::WinningFour);
        situation.make(None);
        let after_pass = win_by_fours(situation, replayer);
        situation.unmake(None);
        let kind = [is_four, is_three, after_pass.is_some(), true].iter().position(|&is| is)?;
        let mut answers = Answers::new(true);
        if let Some(proof) = after_pass {
            answers.add(situation, None, proof);
        }
        let ranked = if is_four { Vec::new() } else { hints.replies(situation) };
        Some(Box::new(Replies { answers, ranked, open: None, factor: FACTORS[kind] }))
    }

    /// The strongest reply comes first, then the pass, then the rest of its zone, and fours last.
    #[expect(clippy::option_option, reason = "a pass is a reply")]
    fn next_reply(&mut self, replies: &mut Replies) -> Option<Option<Point>> {
        let Replies { answers, ranked, .. } = replies;
        let is_first = answers.answered().is_empty();
        if answers.otherwise().is_none() {
            return Some(ranked.pop_if(|_| is_first));
        }
        let (left, fours) = (answers.unanswered(), answers.fours(&self.situation));
        // A four that the policy likes best may well be the refutation.
        let wanted = if is_first { left } else { left - fours };
        let likeliest = std::iter::from_fn(|| ranked.pop()).find(|&reply| wanted.contains(reply));
        let unblocked = || {
            let (step, zone) = (fours.first().map(|_| answers.step(None))?, &mut Zone::default());
            let blocked = self.replayer.block_fours(&mut self.situation, &step, fours, zone);
            blocked.map(|()| answers.add_blocks(fours, zone)).err()
        };
        likeliest.or((left - fours).first()).or_else(unblocked).map(Some)
    }
}
