//! What each instruction set provides, and the layout of the numbers that it reads.

use std::ops::{Deref, DerefMut};

/// The outputs that one call of a kernel computes.
pub const GROUP: usize = 16;

/// A value that begins on a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Aligned<T>(pub T);

impl<T> Deref for Aligned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// For each output, the weights of two adjacent 16-bit inputs.
pub type WordWeights = Aligned<[[i16; 2]; GROUP]>;
/// For each output, the weights of four adjacent 8-bit inputs.
pub type ByteWeights = Aligned<[[i8; 4]; GROUP]>;

/// The [`ByteWeights`] whose products a kernel may add up in 16 bits, two inputs of each at a time.
pub const BYTE_RUN: usize = 4;

/// Scales down the rare weights that could overflow such a sum. Narrow sums save AVX2 a third of
/// its multiplications.
pub fn limit_byte_weights(weights: &mut [ByteWeights]) {
    const MOST: i32 = i16::MAX as i32 / i8::MAX as i32;
    for run in weights.chunks_mut(BYTE_RUN) {
        for (output, pair) in (0..GROUP).flat_map(|output| [(output, 0..2), (output, 2..4)]) {
            let all = run.iter().flat_map(|quad| &quad[output][pair.clone()]);
            let total = |sign: i32| all.clone().map(|&w| (sign * i32::from(w)).max(0)).sum::<i32>();
            let reach = total(1).max(total(-1)).max(MOST);
            for weight in run.iter_mut().flat_map(|quad| &mut quad[output][pair.clone()]) {
                *weight = (i32::from(*weight) * MOST / reach) as i8;
            }
        }
    }
}

/// Matrix products, and a scan. Holding a value of such a type proves that the processor can run them.
pub trait Kernels: Copy {
    /// `bias + weights * inputs`, wrapping. The number of inputs must be a multiple of 8.
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP];

    /// `bias + weights * inputs`, for a multiple of 16 inputs from 0 to 127, and weights that have
    /// been through [`limit_byte_weights`].
    fn dense_bytes(
        self,
        inputs: &[i8],
        weights: &[ByteWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP];

    /// The wrapping dot product of `weights` with `inputs`, each clipped to `0..=limit`.
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32;

    /// A bit for each byte that is `least` or more. All must be below 128.
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64;
}

/// Work to compile for each instruction set.
pub trait Task {
    /// What the work gives.
    type Output;

    /// Does the work. It, and all that it calls, should be `#[inline(always)]`.
    fn run(self, kernels: impl Kernels) -> Self::Output;
}
