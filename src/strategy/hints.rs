//! What the finisher's network suggests: moves, and their first proof numbers.

use super::situation::Situation;
use crate::eval::{Embedded, Evaluator};
use crate::game::Size;
use crate::position::{Point, Threat};
use crate::simd::InstructionSet;
use crate::threats::{QuickResult, forced_replies, quick_result};

/// The proof number of what cannot be proved.
pub const HOPELESS: u64 = 1 << 32;
/// That of a position whose value is as good as won.
const LEAST_NUMBER: u64 = 16;
const WON_VALUE: i32 = 1800;
/// How much lower a value must be to double the number.
const VALUE_A_DOUBLING: i32 = 240;
/// The same for a move's logit.
const LOGIT_A_DOUBLING: i32 = 160;
/// What a move that is no three or four loses of its logit.
const QUIET_PENALTY: i32 = 256;
/// The prover's moves that are tried.
const MOVES: usize = 5;
/// What a value costs, in nodes, and what the policy does.
const VALUE_WORK: u64 = 2;
const POLICY_WORK: u64 = 4;

pub struct Hints(Evaluator);

/// `base`, doubled for each `step` in `amount`.
fn doubled(base: u64, amount: i32, step: i32) -> u64 {
    let eighths = (8 * amount / step).clamp(0, 8 * 24) as u64;
    ((base * (8 + eighths % 8)) << (eighths / 8) >> 3).min(HOPELESS / 2)
}

impl Hints {
    pub fn new(size: Size, instructions: InstructionSet) -> Self {
        Self(Evaluator::new(Embedded::Finisher.network(), size, instructions))
    }

    /// The number of a position with the prover to move, and no VCF.
    pub fn number(&mut self, situation: &mut Situation) -> u64 {
        match (situation.opponents_fives().len(), quick_result(&situation.position)) {
            (2.., _) => HOPELESS,
            (1, _) | (_, QuickResult::Win(_)) => LEAST_NUMBER,
            _ => {
                situation.work += VALUE_WORK;
                let value = self.0.evaluate(&situation.position).value;
                doubled(LEAST_NUMBER, WON_VALUE - value, VALUE_A_DOUBLING)
            }
        }
    }

    /// The prover's moves in a position with this number, and their own.
    pub fn moves(&mut self, situation: &mut Situation, number: u64) -> Vec<(Point, u64)> {
        if let Some(block) = situation.opponents_fives().first() {
            return vec![(block, number)];
        }
        let ranked = match quick_result(&situation.position) {
            QuickResult::Win(win) => vec![(win.first, 0)],
            _ => self.ranked(situation),
        };
        let (allowed, defences) = (situation.sound_moves(), situation.opponents_open_four());
        let best =
            ranked.into_iter().rev().filter(|&(point, _)| allowed.contains(point)).take(MOVES);
        let numbered = |(point, gap): (Point, i32)| {
            let is_quiet = situation.position.threat(point, situation.prover) < Threat::Three;
            (point, doubled(number, gap + i32::from(is_quiet) * QUIET_PENALTY, LOGIT_A_DOUBLING))
        };
        let mut moves: Vec<(Point, u64)> = best.map(numbered).collect();
        // The network does not see a three that lies outside its board.
        let unseen = defences.unwrap_or_default() - moves.iter().map(|&(point, _)| point).collect();
        moves.extend(unseen.into_iter().map(|point| (point, doubled(number, 2, 1))));
        moves
    }

    /// The opponent's likely replies on the smaller board, the likeliest last.
    pub fn replies(&mut self, situation: &mut Situation) -> Vec<Point> {
        self.ranked(situation).into_iter().map(|(point, _)| point).collect()
    }

    /// The mover's likely moves, and how far each trails the best, which is last.
    fn ranked(&mut self, situation: &mut Situation) -> Vec<(Point, i32)> {
        let position = &situation.position;
        let moves = forced_replies(position).unwrap_or(position.near_points());
        let mut ranked = Vec::new();
        let best = self.0.rank(position, moves & position.empty_points(), &mut ranked);
        situation.work += POLICY_WORK;
        ranked.sort_unstable();
        ranked.iter().map(|ranked| (ranked.point(), best - ranked.logit())).collect()
    }
}
