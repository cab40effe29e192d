use std::sync::Arc;

use super::accumulator::Accumulator;
use super::evaluation::Evaluation;
use super::features::{blocks, blocks_between};
use super::network::Network;
use super::policy::{Policy, RankedMove};
use super::value::{Block, Value};
use super::window_layer::WindowLayer;
use super::windows::LiveWindows;
use crate::game::Size;
use crate::position::{FixedRule, Point, PointSet, Position};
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
        Self::of_parts(network, blocks(size), LiveWindows::new(size), instructions)
    }

    /// An evaluator for `position` and those that follow it.
    pub fn for_position(
        network: Arc<Network>,
        position: &Position<impl FixedRule>,
        instructions: InstructionSet,
    ) -> Self {
        let Some(walls) = position.walls() else {
            return Self::new(network, position.size(), instructions);
        };
        let windows = LiveWindows::of_cells(walls.inside.into_iter().map(Point::cell));
        Self::of_parts(network, blocks_between(walls.corners), windows, instructions)
    }

    fn of_parts(
        network: Arc<Network>,
        blocks: Vec<[usize; 4]>,
        windows: LiveWindows,
        instructions: InstructionSet,
    ) -> Self {
        Self {
            instructions,
            network,
            blocks: blocks.into_iter().map(Block::new).collect(),
            accumulator: Accumulator::new(windows),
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
