use std::sync::Arc;

use super::accumulator::Accumulator;
use super::evaluation::Evaluation;
use super::features::blocks;
use super::network::Network;
use super::policy::{Policy, RankedMove};
use super::value::{Block, Value};
use super::window_layer::WindowLayer;
use crate::game::Size;
use crate::position::{FixedRule, PointSet, Position};
use crate::simd::InstructionSet;

/// Evaluates positions of one size. It catches up with a position only when asked about it, so
/// moves that are made and taken back in between cost nothing.
pub struct Evaluator {
    instructions: InstructionSet,
    network: Arc<Network>,
    blocks: Vec<Block>,
    accumulator: Accumulator,
    windows: WindowLayer,
}

impl Evaluator {
    /// An evaluator for boards of `size`.
    pub fn new(network: Arc<Network>, size: Size, instructions: InstructionSet) -> Self {
        Self {
            instructions,
            network,
            blocks: blocks(size).into_iter().map(Block::new).collect(),
            accumulator: Accumulator::new(size),
            windows: WindowLayer::new(),
        }
    }

    /// The position's value for its mover.
    pub fn evaluate(&mut self, position: &Position<impl FixedRule>) -> Evaluation {
        let Self { instructions, network, blocks, accumulator, windows } = self;
        instructions.run(Value { network, accumulator, windows, blocks, position })
    }

    /// Appends each of `moves` to `ranked`, with its logit, and returns the highest.
    pub fn rank(
        &mut self,
        position: &Position<impl FixedRule>,
        moves: PointSet,
        ranked: &mut Vec<RankedMove>,
    ) -> i32 {
        let Self { instructions, network, accumulator, windows, .. } = self;
        instructions.run(Policy { network, accumulator, windows, position, moves, ranked })
    }
}
