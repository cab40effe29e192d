//! The network with no search around it.

use std::sync::Arc;

use super::Error;
use crate::eval::layout::ONE;
use crate::eval::{Evaluator, Network, RankedMove};
use crate::game::{Board, Outcome, Size};
use crate::position::{FixedRule, Freestyle, Position, SLOTS};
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
    network: Arc<Network>,
    evaluator: Option<(Size, Evaluator)>,
    ranked: Vec<RankedMove>,
}

impl Predictor {
    /// A predictor with the embedded network.
    ///
    /// # Errors
    /// The system gave no memory for that.
    pub fn new() -> Result<Self, Error> {
        let network =
            Network::embedded_if_room().ok_or(Error::OutOfMemory("memory for the network"))?;
        Ok(Self::with_network(network))
    }

    pub(super) fn with_network(network: Arc<Network>) -> Self {
        Self { network, evaluator: None, ranked: Vec::new() }
    }

    /// [`Predictor::predict`] for each of `boards`, which may be of any sizes.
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
            (None, _) => self.ask(Position::<Freestyle>::new(board), &mut policy),
        };
        Prediction { value, policy }
    }

    fn ask(&mut self, mut position: Position<impl FixedRule>, policy: &mut [f32]) -> f32 {
        let size = position.size();
        self.evaluator.take_if(|(own, _)| *own != size);
        let (_, evaluator) = self.evaluator.get_or_insert_with(|| {
            (size, Evaluator::new(Arc::clone(&self.network), size, InstructionSet::best()))
        });

        let playable = playable_moves(&position, false);
        let near = playable & position.near_points();
        self.ranked.clear();
        let best = if near.is_empty() {
            let central = playable.into_iter().min_by_key(|&point| off_centre(&position, point));
            self.ranked.extend(central.map(|point| RankedMove::new(point, 0)));
            0
        } else {
            evaluator.rank(&position, near, &[0; SLOTS], &mut self.ranked)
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
    let mut sign = 1.0;
    loop {
        match quick_result(position) {
            QuickResult::Win(_) => return sign,
            QuickResult::Loss(_) => return -sign,
            QuickResult::Block(point) => position.make(point),
            QuickResult::Unsettled if position.useful_points().is_empty() => return 0.0,
            QuickResult::Unsettled => {
                return sign * (evaluator.value(position) as f32 / (2 * ONE) as f32).tanh();
            }
        }
        sign = -sign;
    }
}
