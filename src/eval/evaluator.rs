use std::sync::Arc;

use super::features::blocks;
use super::layout::POINT_WIDTH;
use super::network::Network;
use super::policy::{Policy, RankedMove};
use super::value::Value;
use super::vectors::{Sum, Vectors};
use crate::game::Size;
use crate::position::{PointSet, Position, SLOTS};
use crate::simd::{Aligned, InstructionSet};

/// Evaluates positions of one size. It catches up with a position only when asked about it, so
/// moves that are made and taken back in between cost nothing.
pub struct Evaluator {
    instructions: InstructionSet,
    pub(super) network: Arc<Network>,
    /// Each block's tiles, and room for their sum.
    pub(super) blocks: Vec<([usize; 4], Sum)>,
    pub(super) vectors: Vectors,
}

impl Evaluator {
    /// An evaluator for boards of `size`.
    pub fn new(network: Arc<Network>, size: Size, instructions: InstructionSet) -> Self {
        let blocks =
            blocks(size).into_iter().map(|tiles| (tiles, Aligned([0; POINT_WIDTH]))).collect();
        Self { instructions, network, blocks, vectors: Vectors::new() }
    }

    /// The logit of the mover's expected result, in 256ths.
    pub fn value(&mut self, position: &Position) -> i32 {
        self.instructions.run(Value { evaluator: self, position })
    }

    /// Appends each of `moves` to `ranked`, with its logit plus its `bias`, and returns the highest.
    pub fn rank(
        &mut self,
        position: &Position,
        moves: PointSet,
        bias: &[i16; SLOTS],
        ranked: &mut Vec<RankedMove>,
    ) -> i32 {
        self.instructions.run(Policy { evaluator: self, position, moves, bias, ranked })
    }
}
