//! Dense layers, laid out for the kernels.
//!
//! The accumulator keeps white's view first whoever moves, so for black the weights that read a vector
//! have their halves exchanged.

use std::array::from_fn;

use super::layout::{
    BYTE_WEIGHT_ONE, HIDDEN_LIMIT, LANES, Layer, ONE, PARAMETER_ONE, PATTERN_ONE, POINT_WIDTH,
};
use crate::game::Colour;
use crate::simd::{Aligned, ByteWeights, GROUP, Kernels, WordWeights, limit_byte_weights};

pub type Sums = [i32; GROUP];

/// 1.0 in the sums of a [`ByteDense`].
const BYTE_SUM_ONE: i32 = PATTERN_ONE * BYTE_WEIGHT_ONE;
/// How many more bits of fraction the sums of a [`Dense`] have.
const FINER_BITS: u32 = (ONE * PARAMETER_ONE / BYTE_SUM_ONE).ilog2();

/// The stored lane that feeds `lane` when `mover` is to move.
fn viewed(lane: usize, mover: Colour) -> usize {
    if mover == Colour::Black && lane < POINT_WIDTH { lane ^ LANES } else { lane }
}

/// The weights for one group of a layer's outputs.
pub struct Dense {
    weights: Vec<WordWeights>,
    bias: Sums,
}

impl Dense {
    /// The layer's first inputs are a vector.
    pub fn new(parameters: &[i16], layer: Layer, group: usize, mover: Colour) -> Self {
        let (weights, biases) = (&parameters[layer.weights()], &parameters[layer.biases()]);
        let weight =
            |input, output| weights[viewed(input, mover) * layer.outputs + group * GROUP + output];
        let pair = |pair| Aligned(from_fn(|output| from_fn(|i| weight(2 * pair + i, output))));
        Self {
            weights: (0..layer.inputs / 2).map(pair).collect(),
            bias: from_fn(|output| i32::from(biases[group * GROUP + output]) * ONE),
        }
    }

    /// The outputs before activation, in units of `ONE * PARAMETER_ONE`.
    #[inline(always)]
    pub fn sums<const N: usize>(&self, kernels: impl Kernels, inputs: &[i16; N]) -> Sums {
        kernels.dense_words(inputs, &self.weights[..N / 2], &self.bias)
    }

    /// `sums`, plus the outputs before activation in the units of a [`ByteDense`].
    #[inline(always)]
    pub fn add_coarsely<const N: usize>(
        &self,
        kernels: impl Kernels,
        inputs: &[i16; N],
        mut sums: Sums,
    ) -> Sums {
        let own = self.sums(kernels, inputs);
        for i in 0..GROUP {
            sums[i] += own[i] >> FINER_BITS;
        }
        sums
    }

    /// The outputs, with the sums of a [`ByteDense`] added before their activation.
    #[inline(always)]
    pub fn apply<const N: usize>(
        &self,
        kernels: impl Kernels,
        inputs: &[i16; N],
        added: Sums,
    ) -> [i16; GROUP] {
        let sums = self.sums(kernels, inputs);
        let mut outputs = [0; GROUP];
        for i in 0..GROUP {
            let sum = sums[i].wrapping_add(added[i] << FINER_BITS);
            outputs[i] = (sum >> PARAMETER_ONE.ilog2()).clamp(0, HIDDEN_LIMIT) as i16;
        }
        outputs
    }
}

/// One group of the outputs of a layer that reads vectors as they are, four bytes at a time.
#[derive(Clone, Copy)]
pub struct ByteDense<const QUADS: usize> {
    weights: [ByteWeights; QUADS],
    bias: Sums,
}

impl<const QUADS: usize> ByteDense<QUADS> {
    pub fn new(parameters: &[i16], layer: Layer, group: usize, mover: Colour) -> Self {
        const DIVISOR: i32 = PARAMETER_ONE / BYTE_WEIGHT_ONE;
        let byte = |input: usize, output: usize| {
            let lane = input % POINT_WIDTH;
            let row = (input - lane + viewed(lane, mover)) * layer.outputs;
            let weight = parameters[layer.weights()][row + group * GROUP + output];
            (i32::from(weight) + DIVISOR / 2).div_euclid(DIVISOR).clamp(-127, 127) as i8
        };
        let mut weights =
            from_fn(|quad| Aligned(from_fn(|output| from_fn(|i| byte(4 * quad + i, output)))));
        limit_byte_weights(&mut weights);
        let bias = |output| i32::from(parameters[layer.biases()][group * GROUP + output]);
        Self { weights, bias: from_fn(|output| bias(output) * BYTE_SUM_ONE / PARAMETER_ONE) }
    }

    /// The outputs before activation.
    #[inline(always)]
    pub fn sums(&self, kernels: impl Kernels, inputs: &[i8]) -> Sums {
        self.add_products(kernels, inputs, self.bias)
    }

    /// `sums` plus the bias. What many calls share is added up once, and given to
    /// [`Self::add_products`].
    #[inline(always)]
    pub fn add_bias(&self, mut sums: Sums) -> Sums {
        for (sum, bias) in sums.iter_mut().zip(self.bias) {
            *sum += bias;
        }
        sums
    }

    #[inline(always)]
    pub fn add_products(&self, kernels: impl Kernels, inputs: &[i8], sums: Sums) -> Sums {
        kernels.dense_bytes(&inputs[..4 * QUADS], &self.weights, &sums)
    }
}

/// A layer with one output, which reads the sums of a [`ByteDense`] before their activation.
#[derive(Clone, Copy)]
pub struct OutputLayer {
    weights: [i16; GROUP],
    bias: i32,
}

impl OutputLayer {
    pub fn new(parameters: &[i16], layer: Layer) -> Self {
        let bias = i32::from(parameters[layer.biases().start]) * ONE / PARAMETER_ONE;
        Self { weights: from_fn(|i| parameters[layer.weights()][i]), bias }
    }

    /// The output, in units of `ONE`.
    #[inline(always)]
    pub fn apply(&self, kernels: impl Kernels, sums: Sums) -> i32 {
        const LIMIT: i16 = (HIDDEN_LIMIT * BYTE_SUM_ONE / ONE) as i16;
        let product = kernels.clipped_dot(sums, LIMIT, &self.weights);
        (product >> (BYTE_SUM_ONE * PARAMETER_ONE / ONE).ilog2()) + self.bias
    }
}

/// One output of the value's last layer, which reads the sums of a [`Dense`] before their activation.
pub struct ValueOutput {
    weights: [[i16; GROUP]; 2],
    bias: i32,
}

impl ValueOutput {
    pub fn new(parameters: &[i16], layer: Layer, output: usize) -> Self {
        let weight = |input: usize| parameters[layer.weights()][input * layer.outputs + output];
        Self {
            weights: from_fn(|group| from_fn(|i| weight(group * GROUP + i))),
            bias: i32::from(parameters[layer.biases()][output]) * ONE,
        }
    }

    /// The sums and the output are in units of `ONE`.
    #[inline(always)]
    pub fn apply(&self, kernels: impl Kernels, sums: [Sums; 2]) -> i32 {
        let low = kernels.clipped_dot(sums[0], HIDDEN_LIMIT as i16, &self.weights[0]);
        let high = kernels.clipped_dot(sums[1], HIDDEN_LIMIT as i16, &self.weights[1]);
        self.bias.wrapping_add(low).wrapping_add(high) / PARAMETER_ONE
    }
}
