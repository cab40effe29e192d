//! Keeps the points' vectors in step with a position, and reads a value and a policy from them.

use std::sync::Arc;

use super::features::{MoveTerms, TILES, blocks, facts, tile};
use super::layout::{
    BYTE_WEIGHT_ONE, CONTEXT_WIDTH, HIDDEN_LIMIT, HIDDEN_WIDTH, ONE, PARAMETER_ONE, PATTERN_ONE,
    POINT_WIDTH, VALUE_WIDTH,
};
use super::network::{Network, Vector};
use crate::game::{Colour, Size};
use crate::position::{Point, PointSet, Position, SLOTS, boxed_array};
use crate::simd::{Aligned, GROUP, InstructionSet, Kernels, Task};

type Sum = Aligned<[i16; POINT_WIDTH]>;

/// A move and its policy logit, in one number that sorts by the logit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankedMove(i32);

impl RankedMove {
    /// Packs the two.
    #[inline(always)]
    pub fn new(point: Point, logit: i32) -> Self {
        Self(logit * SLOTS as i32 + point.index() as i32)
    }

    /// The move.
    #[inline(always)]
    pub fn point(self) -> Point {
        Point::from_index(self.0 as usize % SLOTS)
    }

    /// The logit, in units of [`ONE`].
    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> SLOTS.ilog2()
    }
}

/// Evaluates positions of one size. It catches up with a position only when asked about it, so
/// moves that are made and taken back in between cost nothing.
pub struct Evaluator {
    instructions: InstructionSet,
    network: Arc<Network>,
    blocks: Vec<[usize; 4]>,
    sums: Sums,
}

struct Sums {
    /// The stones that the rest is up to date with.
    stones: [PointSet; 2],
    /// The points whose vectors may be other than zero.
    active: PointSet,
    points: Box<[Vector; SLOTS]>,
    tiles: [Sum; TILES],
    blocks: Vec<Sum>,
}

impl Evaluator {
    /// An evaluator for boards of `size`.
    pub fn new(network: Arc<Network>, size: Size, instructions: InstructionSet) -> Self {
        let blocks = blocks(size);
        let sums = Sums {
            stones: [PointSet::EMPTY; 2],
            active: PointSet::EMPTY,
            blocks: vec![Aligned([0; POINT_WIDTH]); blocks.len()],
            points: boxed_array(Aligned([0; POINT_WIDTH])),
            tiles: [Aligned([0; POINT_WIDTH]); TILES],
        };
        Self { instructions, network, blocks, sums }
    }

    /// The logit of the mover's expected result, in units of [`ONE`].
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

impl Sums {
    #[inline(always)]
    fn catch_up(&mut self, network: &Network, position: &Position) {
        let stones = [position.stones(Colour::White), position.stones(Colour::Black)];
        let mut stale = PointSet::EMPTY;
        for stone in (stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1]) {
            stale = stale | stone.star();
        }
        self.stones = stones;
        // Occupied points, and those with no stone in sight, have the zero vector.
        let active = position.points_in_sight();
        for point in (stale & self.active) - active {
            self.set(point, &[0; POINT_WIDTH]);
        }
        self.active = active;
        for point in stale & active {
            let [a, b, c, d] = position.patterns(point);
            let (a, b) = (&network.patterns[a.index()], &network.patterns[b.index()]);
            let (c, d) = (&network.patterns[c.index()], &network.patterns[d.index()]);
            let mut vector = [0; POINT_WIDTH];
            for i in 0..POINT_WIDTH {
                vector[i] = a[i].wrapping_add(b[i]).saturating_add(c[i].wrapping_add(d[i])).max(0);
            }
            self.set(point, &vector);
        }
    }

    #[inline(always)]
    fn set(&mut self, point: Point, vector: &[i8; POINT_WIDTH]) {
        let old = std::mem::replace(&mut self.points[point.index()].0, *vector);
        let tile = &mut self.tiles[tile(point)];
        let mut sum = tile.0;
        for i in 0..POINT_WIDTH {
            sum[i] = sum[i].wrapping_add(vector[i].wrapping_sub(old[i]).into());
        }
        tile.0 = sum;
    }

    /// Writes the context at the start of `inputs`.
    #[inline(always)]
    fn describe(&self, position: &Position, inputs: &mut [i16]) {
        let mut total = [0_i16; POINT_WIDTH];
        for tile in &self.tiles {
            for i in 0..POINT_WIDTH {
                total[i] = total[i].saturating_add(tile[i]);
            }
        }
        inputs[..POINT_WIDTH].copy_from_slice(&total);
        inputs[POINT_WIDTH..CONTEXT_WIDTH].copy_from_slice(&facts(position));
    }
}

struct Value<'a> {
    evaluator: &'a mut Evaluator,
    position: &'a Position,
}

impl Task for Value<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> i32 {
        let Evaluator { network, blocks, sums, .. } = self.evaluator;
        sums.catch_up(network, self.position);
        let readers = &network.readers[self.position.to_move().index()];

        let mut inputs = [0; VALUE_WIDTH];
        sums.describe(self.position, &mut inputs);
        // All the blocks are summed before any is read, so that no read waits for a store.
        for (block, &[a, b, c, d]) in sums.blocks.iter_mut().zip(&*blocks) {
            let (a, b, c, d) = (sums.tiles[a], sums.tiles[b], sums.tiles[c], sums.tiles[d]);
            for i in 0..POINT_WIDTH {
                block[i] = a[i].wrapping_add(b[i]).wrapping_add(c[i]).wrapping_add(d[i]);
            }
        }
        let mut pooled = [0_i16; GROUP];
        for block in &sums.blocks {
            let outputs = readers.block.apply(kernels, block);
            for i in 0..GROUP {
                pooled[i] = pooled[i].saturating_add(outputs[i]);
            }
        }
        inputs[CONTEXT_WIDTH..].copy_from_slice(&pooled);

        let mut hidden = [0; HIDDEN_WIDTH];
        for (outputs, dense) in hidden.as_chunks_mut().0.iter_mut().zip(&readers.first) {
            *outputs = dense.apply(kernels, &inputs);
        }
        let mut value = network.value_bias;
        for (dense, weights) in network.second.iter().zip(&network.value) {
            let mut sums = dense.sums(kernels, &hidden);
            for sum in &mut sums {
                *sum >>= PARAMETER_ONE.ilog2();
            }
            value = value.wrapping_add(kernels.clipped_dot(sums, HIDDEN_LIMIT as i16, weights));
        }
        value / PARAMETER_ONE
    }
}

struct Policy<'a> {
    evaluator: &'a mut Evaluator,
    position: &'a Position,
    moves: PointSet,
    bias: &'a [i16; SLOTS],
    ranked: &'a mut Vec<RankedMove>,
}

impl Task for Policy<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> i32 {
        /// 1.0 in the policy's hidden layer.
        const HIDDEN_ONE: i32 = PATTERN_ONE * BYTE_WEIGHT_ONE;

        let Evaluator { network, sums, .. } = self.evaluator;
        sums.catch_up(network, self.position);
        let readers = &network.readers[self.position.to_move().index()];

        let mut inputs = [0; CONTEXT_WIDTH];
        sums.describe(self.position, &mut inputs);
        let mut context = readers.context.sums(kernels, &inputs);
        for sum in &mut context {
            *sum >>= (ONE * PARAMETER_ONE / HIDDEN_ONE).ilog2();
        }
        let limit = (HIDDEN_LIMIT * HIDDEN_ONE / ONE) as i16;
        // Copies, which the compiler can keep in registers.
        let (weights, outputs, terms) =
            (readers.moves, network.logit, MoveTerms::new(self.position));
        let start = self.ranked.len();
        self.ranked.resize(start + self.moves.len(), RankedMove(0));
        for (ranked, point) in self.ranked[start..].iter_mut().zip(self.moves) {
            let hidden = kernels.dense_bytes(&*sums.points[point.index()], &weights, &context);
            let sum = kernels.clipped_dot(hidden, limit, &outputs);
            let [a, b, c] = terms.of(point).map(|term| network.terms[usize::from(term)]);
            let logit = sum >> (HIDDEN_ONE * PARAMETER_ONE / ONE).ilog2();
            *ranked =
                RankedMove::new(point, logit + a + b + c + i32::from(self.bias[point.index()]));
        }
        self.ranked[start..].iter().copied().fold(RankedMove(i32::MIN), Ord::max).logit()
    }
}
