//! Proof-number search at the opponent's turns: the replies to one move of the prover's.

use gomoku::book::{Link, Reply};
use gomoku::game::Symmetry;
use gomoku::position::{Point, PointSet, Threat};
use gomoku::threats::forced_replies;

use super::answers::Answers;
use super::choice::{Finding, HOPELESS};
use super::hint::Hint;
use super::prover::{Goal, Prover};

/// How many replies are kept open at once.
const OPEN_REPLIES: usize = 3;

/// A reply that resists.
struct Open {
    /// `None` is the pass.
    reply: Option<Point>,
    hint: Hint,
    number: f32,
}

pub struct Candidate {
    /// `None` where the proof begins on the opponent's turn.
    pub point: Option<Point>,
    pub number: f32,
    hint: Hint,
    /// The reply that the engine fears most.
    expected: Option<Point>,
    answers: Answers,
    open: Vec<Open>,
}

impl Candidate {
    pub fn new(point: Option<Point>, hint: Hint, number: f32, expected: Option<Point>) -> Self {
        Self { point, number, hint, expected, answers: Answers::new(), open: Vec::new() }
    }

    fn open_points(&self) -> PointSet {
        self.open.iter().filter_map(|open| open.reply).collect()
    }

    fn has_seen_pass(&self) -> bool {
        self.answers.otherwise().is_some() || self.open.iter().any(|open| open.reply.is_none())
    }

    /// How many replies are answered, and how many are known to need it.
    pub fn progress(&self) -> (usize, usize) {
        let answered = self.answers.answered().len();
        (answered, answered + (self.answers.unanswered() | self.open_points()).len())
    }
}

impl Prover {
    /// Works on the replies to a move, as [`Prover::prove`] does on a position.
    pub(super) fn press(&mut self, candidate: &mut Candidate, bound: f32) -> Finding {
        let point = candidate.point;
        if self.after(point, |prover| prover.work_on_replies(candidate, bound)) {
            Ok(candidate.answers.finish(&mut self.store, &self.situation, point))
        } else {
            Err(candidate.number)
        }
    }

    /// Calls `look` with the prover's move made, if there is one.
    fn after<T>(&mut self, point: Option<Point>, look: impl FnOnce(&mut Self) -> T) -> T {
        if point.is_none() {
            return look(self);
        }
        self.situation.make(point);
        let seen = look(self);
        self.situation.unmake(point);
        seen
    }

    fn work_on_replies(&mut self, candidate: &mut Candidate, bound: f32) -> bool {
        if self.situation.position.counts(self.situation.prover.opponent()).reach(Threat::Five) {
            candidate.number = HOPELESS;
            return false;
        }
        let symmetries = self.symmetries_for(candidate);
        let foreign = self.foreign_replies(candidate, &symmetries);
        loop {
            let total: f32 = candidate.open.iter().map(|open| open.number).sum();
            if !candidate.open.is_empty() {
                candidate.number = total;
            }
            if total > bound || total.is_infinite() || self.must_pause() {
                return false;
            }
            let has_room = candidate.open.len() < OPEN_REPLIES;
            let fresh =
                has_room.then(|| self.next_reply(candidate, &symmetries, foreign)).flatten();
            // The hardest reply is the one that may refute the move.
            candidate.open.sort_by(|a, b| a.number.total_cmp(&b.number));
            let (open, bound) = match fresh {
                Some(open) => (open, 0.0),
                None => match candidate.open.pop() {
                    Some(open) => {
                        let bound = (bound - (total - open.number)).max(open.number);
                        (open, bound)
                    }
                    None if candidate.answers.unanswered().is_empty() => return true,
                    None => {
                        self.has_done_its_share = true;
                        return false;
                    }
                },
            };
            self.situation.make(open.reply);
            let reused =
                candidate.answers.reuse(&self.situation).filter(|_| !self.must_obey(open.hint));
            let attempt = reused.map_or_else(|| self.prove(open.hint, bound), Ok);
            self.situation.unmake(open.reply);
            match attempt {
                Ok(proof) => {
                    candidate.answers.add(&self.situation, open.reply, &proof);
                    if let Some(point) = open.reply {
                        candidate.answers.add_images(
                            &self.situation,
                            &symmetries,
                            point,
                            proof.link,
                        );
                    }
                }
                Err(number) => candidate.open.push(Open { number, ..open }),
            }
        }
    }

    fn planned_replies(&self, candidate: &Candidate) -> &[Reply] {
        self.store.step(candidate.hint.plan).map_or(&[], |step| &step.replies)
    }

    fn symmetries_for(&self, candidate: &Candidate) -> Vec<(u8, Symmetry)> {
        let plan_has_them = self.planned_replies(candidate).iter().any(|reply| reply.symmetry != 0);
        if plan_has_them || !self.must_obey(candidate.hint) {
            self.situation.symmetries()
        } else {
            Vec::new()
        }
    }

    /// The first replies that other shards answer. They are dealt out in turn, the likeliest first.
    fn foreign_replies(
        &mut self,
        candidate: &Candidate,
        symmetries: &[(u8, Symmetry)],
    ) -> PointSet {
        if self.shard.of == 1 || self.situation.depth() > usize::from(candidate.point.is_some()) {
            return PointSet::EMPTY;
        }
        let position = &self.situation.position;
        let (mut dealt, mut foreign, mut turn) = (PointSet::EMPTY, PointSet::EMPTY, 0);
        for point in self.guide.rank(position, position.empty_points()) {
            if !dealt.contains(point) {
                dealt = dealt | with_images(point, symmetries);
                if !self.shard.has(turn) {
                    foreign = foreign | with_images(point, symmetries);
                }
                turn += 1;
            }
        }
        foreign
    }

    /// A reply that has not been looked at: the strongest, then the pass, then the rest of its zone.
    fn next_reply(
        &mut self,
        candidate: &Candidate,
        symmetries: &[(u8, Symmetry)],
        foreign: PointSet,
    ) -> Option<Open> {
        let (position, answers) = (&self.situation.position, &candidate.answers);
        let open = candidate.open_points().into_iter().map(|point| with_images(point, symmetries));
        let seen = open.fold(answers.answered(), |seen, images| seen | images);
        let left = position.empty_points() - seen - foreign;
        let open = |store, reply| Open {
            reply,
            hint: candidate.hint.after(store, reply, answers.otherwise()),
            number: 0.0,
        };

        let mut moves = left & answers.unanswered();
        if answers.otherwise().is_some() {
            let planned =
                self.planned_replies(candidate).iter().filter(|reply| reply.symmetry == 0);
            let planned = left & planned.map(|reply| reply.cell.into()).collect();
            moves = if planned.is_empty() { moves } else { planned };
        } else if self.goal == Goal::Five
            && candidate.hint.plan == Link::Gap
            && seen.len() < OPEN_REPLIES
        {
            moves = match candidate.expected.filter(|&point| left.contains(point)) {
                Some(point) => PointSet::from_iter([point]),
                None => left & forced_replies(position).unwrap_or(left),
            };
        }
        let reply = self.guide.rank(position, moves).first().copied();
        (reply.is_some() || !candidate.has_seen_pass()).then(|| open(&self.store, reply))
    }

    /// The strategy so far that begins with this move, with its gaps.
    pub(super) fn draft_replies(&mut self, candidate: &Candidate) -> Link {
        let mut more = self.after(candidate.point, |prover| {
            let draft = |open: &Open| {
                prover.situation.make(open.reply);
                let link = prover.draft(open.hint);
                prover.situation.unmake(open.reply);
                (open.reply, link)
            };
            candidate.open.iter().map(draft).collect::<Vec<_>>()
        });
        // What an earlier run did, and this one has not yet come back to, is kept.
        let mut listed = candidate.answers.answered() | candidate.open_points();
        for reply in self.planned_replies(candidate) {
            if reply.symmetry == 0 && !listed.contains(reply.cell.into()) {
                listed.insert(reply.cell.into());
                more.push((Some(reply.cell.into()), reply.link));
            }
        }
        if !candidate.has_seen_pass() {
            more.extend(self.store.step(candidate.hint.plan).map(|step| (None, step.otherwise)));
        }
        let gaps = candidate.answers.unanswered() - listed;
        more.extend(gaps.into_iter().map(|point| (Some(point), Link::Gap)));
        candidate.answers.store(&mut self.store, candidate.point, &more)
    }
}

fn with_images(point: Point, symmetries: &[(u8, Symmetry)]) -> PointSet {
    symmetries
        .iter()
        .map(|(_, symmetry)| symmetry.apply(point.cell()).into())
        .chain([point])
        .collect()
}
