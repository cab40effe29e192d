//! Dense layers in floating point, written so that the compiler vectorises them.

use std::array::from_fn;

use gomoku::internals::eval::layout::{BYTE_LAYERS, BYTE_WEIGHT_ONE, HIDDEN_LIMIT, Layer, ONE};
use gomoku::internals::simd::{Aligned, GROUP};

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    let mut result = *sum;
    for i in 0..N {
        result[i] = scale.mul_add(vector[i], result[i]);
    }
    *sum = result;
}

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], vector: &[f32; N]) {
    let mut result = *sum;
    for i in 0..N {
        result[i] += vector[i];
    }
    *sum = result;
}

#[inline(always)]
pub fn prefix<const N: usize>(vector: &[f32]) -> &[f32; N] {
    vector.first_chunk().expect("the vector is long enough")
}

/// Rounds to one of so many `steps` in 1.0 as the engine does, which goes up at a tie.
#[inline(always)]
pub fn rounded(number: f32, steps: f32) -> f32 {
    (number * steps + 0.5).floor() / steps
}

/// The bound on a weight that must fit a byte.
pub const BYTE_LIMIT: f32 = i8::MAX as f32 / BYTE_WEIGHT_ONE as f32;
const CEILING: f32 = HIDDEN_LIMIT as f32 / ONE as f32;

#[inline(always)]
pub fn clipped<const N: usize>(mut sums: [f32; N], ceiling: f32) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
        *sum = if *sum < ceiling { *sum } else { ceiling };
    }
    sums
}

/// The gradient before [`clipped`], from the one after it.
#[inline(always)]
pub fn through_clipping<const N: usize>(
    mut gradient: [f32; N],
    outputs: &[f32; N],
    ceiling: f32,
) -> [f32; N] {
    for i in 0..N {
        gradient[i] = if outputs[i] > 0.0 && outputs[i] < ceiling { gradient[i] } else { 0.0 };
    }
    gradient
}

/// Takes from what is `left` of a maximum's gradient the lanes in which `output` is the `highest`. So of
/// those that tie, the first takes it all.
#[inline(always)]
pub fn take_if_highest<const N: usize>(
    left: &mut [f32; N],
    output: &[f32; N],
    highest: &[f32; N],
) -> [f32; N] {
    let mut share = *left;
    for i in 0..N {
        share[i] = if output[i] >= highest[i] { share[i] } else { 0.0 };
    }
    add_scaled(left, -1.0, &share);
    share
}

#[inline(always)]
pub fn activate<const N: usize>(sums: [f32; N]) -> [f32; N] {
    clipped(sums, CEILING)
}

/// The gradient before [`activate`], from the one after it.
#[inline(always)]
pub fn through_activation<const N: usize>(gradient: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    through_clipping(gradient, outputs, CEILING)
}

/// One layer's weights, both ways round, and the gradient gathered for them.
pub struct Matrix<const I: usize, const O: usize> {
    by_input: Box<Aligned<[[f32; O]; I]>>,
    by_output: Box<Aligned<[[f32; I]; O]>>,
    gradient: Box<Aligned<[[f32; I]; O]>>,
    bias: [f32; O],
    bias_gradient: [f32; O],
    layer: Layer,
}

impl<const I: usize, const O: usize> Matrix<I, O> {
    /// Weights that the engine cuts to bytes are rounded here too.
    #[inline(always)]
    pub fn new(layer: Layer, parameters: &[f32]) -> Self {
        assert_eq!((layer.inputs, layer.outputs), (I, O));
        let mut by_input = Box::new(Aligned([[0.0; O]; I]));
        by_input.as_flattened_mut().copy_from_slice(&parameters[layer.weights()]);
        if BYTE_LAYERS.contains(&layer) {
            for weight in by_input.as_flattened_mut() {
                *weight = rounded(*weight, BYTE_WEIGHT_ONE as f32).clamp(-BYTE_LIMIT, BYTE_LIMIT);
            }
        }
        Self {
            layer,
            by_output: Box::new(Aligned(from_fn(|output| from_fn(|i| by_input[i][output])))),
            by_input,
            bias: from_fn(|output| parameters[layer.biases().start + output]),
            gradient: Box::new(Aligned([[0.0; I]; O])),
            bias_gradient: [0.0; O],
        }
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &[f32; I]) -> [f32; O] {
        // Four sums, so that no product waits for the one before.
        let [mut a, mut b, mut c, mut d] = [self.bias, [0.0; O], [0.0; O], [0.0; O]];
        for (inputs, rows) in inputs.as_chunks::<4>().0.iter().zip(self.by_input.as_chunks::<4>().0)
        {
            add_scaled(&mut a, inputs[0], &rows[0]);
            add_scaled(&mut b, inputs[1], &rows[1]);
            add_scaled(&mut c, inputs[2], &rows[2]);
            add_scaled(&mut d, inputs[3], &rows[3]);
        }
        add(&mut a, &b);
        add(&mut c, &d);
        add(&mut a, &c);
        a
    }

    /// Gathers the weights' gradient, and returns the inputs'.
    #[inline(always)]
    pub fn backward(&mut self, inputs: &[f32; I], gradient: &[f32; O]) -> [f32; I] {
        let mut input_gradient = [0.0; I];
        add(&mut self.bias_gradient, gradient);
        // Most outputs are clipped, and have no gradient.
        let mut live = 0_u64;
        for (output, &gradient) in gradient.iter().enumerate() {
            live |= u64::from(gradient != 0.0) << output;
        }
        while live != 0 {
            let output = live.trailing_zeros() as usize % O;
            live &= live - 1;
            add_scaled(&mut self.gradient[output], gradient[output], inputs);
            add_scaled(&mut input_gradient, gradient[output], &self.by_output[output]);
        }
        input_gradient
    }

    pub fn write_gradient(&self, gradient: &mut [f32]) {
        for (input, row) in gradient[self.layer.weights()].chunks_mut(O).enumerate() {
            for (output, weight) in row.iter_mut().enumerate() {
                *weight = self.gradient[output][input];
            }
        }
        gradient[self.layer.biases()].copy_from_slice(&self.bias_gradient);
    }
}

impl Matrix<GROUP, 1> {
    /// [`Self::forward`], with the products side by side.
    #[inline(always)]
    pub fn output(&self, inputs: &[f32; GROUP]) -> f32 {
        let mut products = [0.0; GROUP];
        for i in 0..GROUP {
            products[i] = inputs[i] * self.by_output[0][i];
        }
        let mut eight: [f32; 8] = *prefix(&products);
        add(&mut eight, prefix(&products[8..]));
        let mut four: [f32; 4] = *prefix(&eight);
        add(&mut four, prefix(&eight[4..]));
        (four[0] + four[2]) + (four[1] + four[3]) + self.bias[0]
    }
}
