//! Kernels for WebAssembly's 128-bit vectors. A module that has them runs nowhere without them.

use std::arch::wasm32::{
    i8x16_bitmask, i16x8_extend_high_i8x16, i16x8_extend_low_i8x16, i16x8_max, i16x8_min,
    i16x8_narrow_i32x4, i16x8_splat, i32x4_add, i32x4_dot_i16x8, i32x4_shuffle, i32x4_splat,
    i64x2_shuffle, u8x16_ge, u8x16_splat, v128,
};
use std::mem::transmute;

use super::kernels::{ByteWeights, GROUP, Kernels, Task, WordWeights};

type Quarters = [v128; 4];

#[derive(Clone, Copy)]
struct Simd128;

#[inline(never)]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Simd128)
}

impl Kernels for Simd128 {
    #[inline(always)]
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        // SAFETY: each transmute is between integer arrays of one size.
        unsafe {
            let mut sums = transmute::<[i32; GROUP], Quarters>(*bias);
            for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(weights) {
                let pair = i32x4_splat(transmute::<[i16; 2], i32>(pair));
                for (sum, quarter) in
                    sums.iter_mut().zip(transmute::<WordWeights, Quarters>(*weights))
                {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(pair, quarter));
                }
            }
            transmute::<Quarters, [i32; GROUP]>(sums)
        }
    }

    #[inline(always)]
    fn dense_bytes(
        self,
        inputs: &[i8],
        weights: &[ByteWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        // There is no product of bytes, so they are widened, and each output has two sums.
        let mut halves = [[i32x4_splat(0); 2]; 4];
        // SAFETY: as in `dense_words`.
        unsafe {
            for (&quad, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
                let quad = i16x8_extend_low_i8x16(i32x4_splat(transmute::<[i8; 4], i32>(quad)));
                for ([low, high], quarter) in
                    halves.iter_mut().zip(transmute::<ByteWeights, Quarters>(*weights))
                {
                    *low = i32x4_add(*low, i32x4_dot_i16x8(quad, i16x8_extend_low_i8x16(quarter)));
                    *high =
                        i32x4_add(*high, i32x4_dot_i16x8(quad, i16x8_extend_high_i8x16(quarter)));
                }
            }
            let mut sums = transmute::<[i32; GROUP], Quarters>(*bias);
            for (sum, [low, high]) in sums.iter_mut().zip(halves) {
                let (even, odd) = (
                    i32x4_shuffle::<0, 2, 4, 6>(low, high),
                    i32x4_shuffle::<1, 3, 5, 7>(low, high),
                );
                *sum = i32x4_add(*sum, i32x4_add(even, odd));
            }
            transmute::<Quarters, [i32; GROUP]>(sums)
        }
    }

    #[inline(always)]
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32 {
        let clipped = |low, high| {
            i16x8_min(i16x8_max(i16x8_narrow_i32x4(low, high), i16x8_splat(0)), i16x8_splat(limit))
        };
        // SAFETY: as in `dense_words`.
        unsafe {
            let [a, b, c, d] = transmute::<[i32; GROUP], Quarters>(inputs);
            let [low, high] = transmute::<[i16; GROUP], [v128; 2]>(*weights);
            let four = i32x4_add(
                i32x4_dot_i16x8(clipped(a, b), low),
                i32x4_dot_i16x8(clipped(c, d), high),
            );
            let two =
                transmute::<v128, [i32; 4]>(i32x4_add(four, i64x2_shuffle::<1, 0>(four, four)));
            two[0].wrapping_add(two[1])
        }
    }

    #[inline(always)]
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64 {
        // SAFETY: the transmute is between integer arrays of one size.
        let quarters = unsafe { transmute::<[u8; 64], Quarters>(*bytes) };
        let bits = |quarter| u64::from(i8x16_bitmask(u8x16_ge(quarter, u8x16_splat(least))));
        quarters.into_iter().rev().fold(0, |all, quarter| all << 16 | bits(quarter))
    }
}
