//! The network with no search around it.

use std::sync::Arc;

use super::{Error, equipment};
use crate::eval::layout::ONE;
use crate::eval::{Embedded, Evaluator, Network, RankedMove};
use crate::game::{Board, Outcome, Rule, Size};
use crate::position::{AnyRule, FixedRule, Freestyle, PointSet, Position};
use crate::search::{off_centre, playable_moves};
use crate::simd::InstructionSet;
use crate::threats::{QuickResult, quick_result};

/// What the network makes of one position, for the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The expected result, from -1 for a loss to 1 for a win.
    pub value: f32,
    /// For each cell, row by row, the probability that it is the best move. They add up to 1, or in
    /// a finished game to 0.
    pub policy: Vec<f32>,
}

/// Gives the network's value and policy, for a search or a study of one's own.
///
/// The network never sees a position that the threats on the board settle, so there the rules speak
/// for it: a win within five plies is worth 1, and a four must be blocked. Moves far from every
/// stone, and those that ignore an open three, get no probability.
///
/// ```
/// # use gomoku::{Predictor, game::{Board, parse_moves}};
/// let board = Board::from_moves("15x15".parse()?, &parse_moves("h8h9")?)?;
/// let predictions = Predictor::new()?.predict_all(&[board]);
/// assert!(predictions[0].value > 0.0);
/// # Ok::<(), gomoku::Error>(())
/// ```
pub struct Predictor {
    /// Other weights than those embedded for each rule.
    network: Option<Arc<Network>>,
    evaluator: Option<((Rule, Size), Evaluator)>,
    ranked: Vec<RankedMove>,
}

impl Predictor {
    /// A predictor with the embedded networks, ready for freestyle.
    ///
    /// # Errors
    /// The system gave no memory for that.
    pub fn new() -> Result<Self, Error> {
        Self::under(Rule::Freestyle)
    }

    /// The same, ready for `rule`. Either kind takes boards of any rule, but makes itself ready for
    /// another without asking whether there is memory.
    ///
    /// # Errors
    /// The system gave no memory for that.
    pub fn under(rule: Rule) -> Result<Self, Error> {
        equipment::prepare_strongest(rule)?;
        Ok(Self { network: None, evaluator: None, ranked: Vec::new() })
    }

    pub(super) fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), evaluator: None, ranked: Vec::new() }
    }

    /// [`Predictor::predict`] for each of `boards`, which may be of any sizes and rules.
    pub fn predict_all(&mut self, boards: &[Board]) -> Vec<Prediction> {
        boards.iter().map(|board| self.predict(board)).collect()
    }

    /// The value and the policy of one position. The policy also reads its last two moves.
    pub fn predict(&mut self, board: &Board) -> Prediction {
        let mut policy = vec![0.0; board.size().area()];
        let value = match (board.outcome(), board.rule()) {
            (Some(Outcome::Draw), _) => 0.0,
            (Some(Outcome::Win(winner)), _) if winner == board.to_move() => 1.0,
            (Some(Outcome::Win(_)), _) => -1.0,
            (None, Rule::Freestyle) => self.ask(Position::<Freestyle>::new(board), &mut policy),
            (None, _) => self.ask(Position::<AnyRule>::new(board), &mut policy),
        };
        Prediction { value, policy }
    }

    fn ask(&mut self, mut position: Position<impl FixedRule>, policy: &mut [f32]) -> f32 {
        let (rule, size) = (position.rule(), position.size());
        self.evaluator.take_if(|(game, _)| *game != (rule, size));
        let (_, evaluator) = self.evaluator.get_or_insert_with(|| {
            let network = self.network.clone().unwrap_or_else(|| Embedded::of(rule).network());
            ((rule, size), Evaluator::new(network, size, InstructionSet::best()))
        });

        let playable = playable_moves(&position, false);
        let near = position.likely_moves(playable);
        self.ranked.clear();
        let best = if near.is_empty() {
            let central = playable.into_iter().min_by_key(|&point| off_centre(&position, point));
            self.ranked.extend(central.map(|point| RankedMove::new(point, 0)));
            0
        } else {
            evaluator.rank(&position, near, &mut self.ranked)
        };
        let mut total = 0.0;
        for ranked in &self.ranked {
            let odds = ((ranked.logit() - best) as f32 / ONE as f32).exp();
            policy[size.index(ranked.point().cell())] = odds;
            total += odds;
        }
        for ranked in &self.ranked {
            policy[size.index(ranked.point().cell())] /= total;
        }
        value(evaluator, &mut position)
    }
}

fn value(evaluator: &mut Evaluator, position: &mut Position<impl FixedRule>) -> f32 {
    let blocks = match quick_result(position) {
        QuickResult::Win(_) => return 1.0,
        QuickResult::Loss(_) => return -1.0,
        QuickResult::Block(block) => PointSet::of(block),
        QuickResult::EitherBlock(blocks) => PointSet::from_iter(blocks),
        QuickResult::Unsettled if position.useful_points().is_empty() || !position.has_move() => {
            return 0.0;
        }
        QuickResult::Unsettled => {
            return (evaluator.evaluate(position).value as f32 / (2 * ONE) as f32).tanh();
        }
    };
    blocks.into_iter().fold(-1.0, |best: f32, block| {
        position.make(block);
        let after = value(evaluator, position);
        position.unmake();
        best.max(0.0 - after)
    })
}
