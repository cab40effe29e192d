//! Replays a strategy in another position than its own, to see whether it holds there too.

use std::collections::HashMap;

use super::plan::{Plan, Shape, Step};
use super::situation::{Situation, Stones};
use super::zone::Zone;
use crate::position::{Point, PointSet};

/// A strategy of fewer nodes than this is as quickly replayed as looked up.
const LEAST_WEIGHT: u32 = 6;
const ZONES_A_NODE: usize = 6;
/// With this many zones, those of the lightest strategies are forgotten.
const MOST_ZONES: usize = 150_000;

/// The zones of the positions that one step has reached by blocking fours, by their hashes.
type Blocked = HashMap<u64, Zone>;

/// A zone, and the stones that it lies around.
type Known = Box<(Stones, Zone)>;

#[derive(Default)]
pub struct Replayer {
    /// By a strategy's id: its weight, and zones in which it holds.
    known: HashMap<u64, (u32, Vec<Known>)>,
    zones: usize,
    /// The situation's work at which a replay is given up.
    pub give_up_at: u64,
}

impl Replayer {
    /// The zone of `plan`, if it holds with the prover to move.
    pub fn zone_of(&mut self, situation: &mut Situation, plan: &Plan) -> Option<Zone> {
        if let Some(five) = situation.fives().first() {
            return Some(Zone::of_five(situation, five));
        }
        if let Some(zone) = self.recall(situation, plan) {
            return Some(zone);
        }
        let step = match &plan.node()?.shape {
            Shape::Pairs(pairs) => return zone_of_pairs(situation, pairs),
            Shape::Step(step) => step,
        };
        let point = step.point?;
        if situation.stones()[0].contains(point) {
            return self.zone_of(situation, &step.otherwise);
        }
        if !situation.empty_points().contains(point) || situation.work > self.give_up_at {
            return None;
        }
        situation.make(Some(point));
        let zone = self.opponents_turn(situation, step, PointSet::EMPTY, &mut Blocked::new());
        situation.unmake(Some(point));
        let mut zone = zone?;
        zone.needed.insert(point);
        self.keep(situation, plan, &zone);
        Some(zone)
    }

    /// Adds to `zone` what it takes for `step` to block `fours`, with the opponent to move.
    ///
    /// # Errors
    /// A four that needs an answer of its own.
    pub fn block_fours(
        &mut self,
        situation: &mut Situation,
        step: &Step,
        fours: PointSet,
        zone: &mut Zone,
    ) -> Result<(), Point> {
        let mut refutes = |four, ignored, blocked: &mut Blocked, zone: &mut Zone| {
            let after = self.reply(situation, step, four, ignored, blocked);
            after.map(|after| zone.add_reply(Some(four), &after)).is_none()
        };
        let (mut narrowed, blocked) = (zone.clone(), &mut Blocked::new());
        let Some(failed) =
            fours.into_iter().find(|&four| refutes(four, PointSet::EMPTY, blocked, &mut narrowed))
        else {
            *zone = narrowed;
            return Ok(());
        };
        // The fault may lie with a later four, so each is tried without the others.
        let mut alone = fours.into_iter().filter(|&four| four >= failed);
        let culprit = alone.find(|&four| refutes(four, fours, &mut Blocked::new(), &mut narrowed));
        Err(culprit.unwrap_or(failed))
    }

    /// `ignored` are replies that are not tried.
    fn opponents_turn(
        &mut self,
        situation: &mut Situation,
        step: &Step,
        ignored: PointSet,
        blocked: &mut Blocked,
    ) -> Option<Zone> {
        if !situation.tally().lacking_at_most(1).is_empty() {
            return None;
        }
        let mut fives = situation.fives().into_iter();
        let (mut zone, replies) = match (fives.next(), fives.next()) {
            (Some(one), Some(other)) => {
                let mut zone = Zone::of_five(situation, one);
                zone.needed.insert(other);
                (zone, PointSet::EMPTY)
            }
            (Some(five), None) => (Zone::of_five(situation, five), PointSet::of(five)),
            (None, _) => {
                situation.make(None);
                let zone = self.by_default(situation, step);
                situation.unmake(None);
                let mut zone = zone?;
                let listed: PointSet = step.answers.iter().map(|answer| answer.reply).collect();
                zone.fixed = zone.fixed | (listed & situation.stones()[1]);
                let replies = zone.spoilers(situation) | (listed & situation.empty_points());
                (zone, replies - ignored)
            }
        };
        zone.add_pass(situation);
        // Those with answers of their own are the likeliest to refute.
        let listed = step.answers.iter().map(|answer| answer.reply);
        let mut left = replies;
        for reply in listed.chain(replies) {
            if left.contains(reply) {
                left.remove(reply);
                zone.add_reply(Some(reply), &self.reply(situation, step, reply, ignored, blocked)?);
            }
        }
        Some(zone)
    }

    fn reply(
        &mut self,
        situation: &mut Situation,
        step: &Step,
        reply: Point,
        ignored: PointSet,
        blocked: &mut Blocked,
    ) -> Option<Zone> {
        situation.make(Some(reply));
        let fours = situation.tally().lacking_at_most(1);
        let zone = match step.answer_to(reply) {
            Some(answer) if answer.symmetry != 0 => None,
            Some(answer) => self.zone_of(situation, &answer.plan),
            None if step.blocks_fours && !fours.is_empty() && situation.fives().is_empty() => {
                let four = situation.terms.windows.points_of(fours);
                self.block(situation, step, four, ignored, blocked)
            }
            None => self.by_default(situation, step),
        };
        situation.unmake(Some(reply));
        zone
    }

    fn by_default(&mut self, situation: &mut Situation, step: &Step) -> Option<Zone> {
        let mut zone = self.zone_of(situation, &step.otherwise)?;
        if step.blocks_fours && situation.fives().is_empty() {
            zone.bar_fours(situation);
        }
        Some(zone)
    }

    /// Blocks the four on these points, and waits again.
    fn block(
        &mut self,
        situation: &mut Situation,
        step: &Step,
        four: PointSet,
        ignored: PointSet,
        blocked: &mut Blocked,
    ) -> Option<Zone> {
        let block = (four & situation.empty_points()).first()?;
        situation.make(Some(block));
        let hash = situation.hash();
        let zone = blocked.get(&hash).cloned().or_else(|| {
            let is_due = situation.work <= self.give_up_at;
            let zone = is_due.then(|| self.opponents_turn(situation, step, ignored, blocked))??;
            blocked.insert(hash, zone.clone());
            Some(zone)
        });
        situation.unmake(Some(block));
        let mut zone = zone?;
        zone.needed.insert(block);
        zone.fixed = zone.fixed | (four & situation.stones()[1]);
        Some(zone)
    }

    /// The zone of `plan`, if the position lies within one that is known.
    pub fn recall(&self, situation: &Situation, plan: &Plan) -> Option<Zone> {
        let home =
            plan.home().and_then(|home| home.zone.as_ref()?.carried(&home.stones, situation));
        if home.is_some() || plan.weight() < LEAST_WEIGHT {
            return home;
        }
        let (_, zones) = self.known.get(&plan.id())?;
        zones.iter().rev().find_map(|known| known.1.carried(&known.0, situation))
    }

    /// Takes note that `plan` holds in this position.
    pub fn keep(&mut self, situation: &Situation, plan: &Plan, zone: &Zone) {
        if plan.weight() < LEAST_WEIGHT {
            return;
        }
        if self.zones >= MOST_ZONES {
            self.forget_the_lightest();
        }
        let (_, zones) = self.known.entry(plan.id()).or_insert((plan.weight(), Vec::new()));
        if zones.len() == ZONES_A_NODE {
            // The first is the one that the others were made from.
            zones.remove(1);
        } else {
            self.zones += 1;
        }
        zones.push(Box::new((situation.stones(), zone.clone())));
    }

    fn forget_the_lightest(&mut self) {
        let mut least = LEAST_WEIGHT;
        while self.zones > MOST_ZONES / 2 {
            least = least.saturating_mul(2);
            self.known.retain(|_, (weight, _)| *weight > least);
            self.zones = self.known.values().map(|(_, zones)| zones.len()).sum();
        }
    }

    /// About how much memory this takes.
    pub fn bytes(&self) -> usize {
        self.zones * (size_of::<(Stones, Zone)>() + 64)
    }
}

/// The zone of `pairs`, if they still block everything with the prover to move.
fn zone_of_pairs(situation: &Situation, pairs: &[[Point; 2]]) -> Option<Zone> {
    let ([own, theirs], windows) = (situation.stones(), &situation.terms.windows);
    let (mut open, mut paired) = (situation.tally().open, PointSet::EMPTY);
    for &[a, b] in pairs.iter().filter(|pair| !pair.iter().any(|&point| own.contains(point))) {
        open = open - (windows.through(a) & windows.through(b));
        paired = paired | PointSet::from_iter([a, b]);
    }
    let taken = paired - situation.empty_points();
    (open.is_empty() && taken.len() <= 1).then(|| Zone::of_points(paired - theirs))
}
