//! Kernels for NEON, which every 64-bit Arm processor has, and for its dot-product extension. A
//! group of outputs fills four registers.

use std::arch::aarch64::{
    int8x16_t, int16x8_t, int32x4_t, uint8x16_t, vaddq_s32, vaddvq_s32, vandq_u8, vcgeq_u8,
    vdupq_n_s16, vdupq_n_s32, vdupq_n_u8, vdupq_n_u16, vdupq_n_u64, vget_low_s8, vget_low_s16,
    vgetq_lane_u64, vminq_u16, vmlal_high_s8, vmlal_high_s16, vmlal_s8, vmlal_s16, vpadalq_s16,
    vpaddq_s16, vpaddq_s32, vqmovun_high_s32, vqmovun_s32, vreinterpretq_s8_s32,
    vreinterpretq_s16_s32, vreinterpretq_s16_u16, vreinterpretq_u8_u64, vreinterpretq_u64_u8,
};
use std::arch::{asm, is_aarch64_feature_detected};
use std::mem::transmute;

use super::kernels::{BYTE_RUN, ByteWeights, GROUP, Kernels, Task, WordWeights};

type Quarters = [int32x4_t; 4];

/// With `DOT`, exists only where the processor has the dot-product extension.
#[derive(Clone, Copy, Debug)]
pub struct Neon<const DOT: bool>(());

impl<const DOT: bool> Neon<DOT> {
    pub fn detect() -> Option<Self> {
        (!DOT || is_aarch64_feature_detected!("dotprod")).then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "dotprod")]
        fn enabled<T: Task>(kernels: impl Kernels, task: T) -> T::Output {
            task.run(kernels)
        }
        // SAFETY: `self` proves that the feature is present.
        if DOT { unsafe { enabled(self, task) } } else { task.run(self) }
    }
}

/// Adds to each sum the dot product of its four weights with the four inputs of lane `QUAD`. Rust's
/// intrinsic for this is not stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn add_dots<const QUAD: usize>(sums: &mut Quarters, weights: &[ByteWeights], inputs: int8x16_t) {
    // SAFETY: the transmute is between integer arrays of one size.
    let weights = unsafe { transmute::<ByteWeights, [int8x16_t; 4]>(weights[QUAD]) };
    for (sum, weights) in sums.iter_mut().zip(weights) {
        // SAFETY: the feature is enabled, and the instruction touches only these registers.
        unsafe {
            asm!(
                "sdot {:v}.4s, {:v}.16b, {:v}.4b[{}]",
                inout(vreg) *sum, in(vreg) weights, in(vreg) inputs, const QUAD,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
    }
}

/// Adds one run's products to `sums` without the extension, by way of 16-bit sums.
#[inline(always)]
fn add_narrow_sums(sums: &mut Quarters, weights: &[ByteWeights], quads: [[i8; 4]; BYTE_RUN]) {
    // SAFETY: NEON is part of the baseline, and each transmute is between integer arrays of one size.
    unsafe {
        let mut narrow = [[vdupq_n_s16(0); 2]; 4];
        for i in 0..BYTE_RUN {
            let quad = vreinterpretq_s8_s32(vdupq_n_s32(transmute::<[i8; 4], i32>(quads[i])));
            let quarters = transmute::<ByteWeights, [int8x16_t; 4]>(weights[i]);
            for ([low, high], weights) in narrow.iter_mut().zip(quarters) {
                *low = vmlal_s8(*low, vget_low_s8(weights), vget_low_s8(quad));
                *high = vmlal_high_s8(*high, weights, quad);
            }
        }
        for (sum, [low, high]) in sums.iter_mut().zip(narrow) {
            *sum = vpadalq_s16(*sum, vpaddq_s16(low, high));
        }
    }
}

impl<const DOT: bool> Kernels for Neon<DOT> {
    #[inline(always)]
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        // SAFETY: as in `add_narrow_sums`.
        unsafe {
            // Each input of a pair has its own sums until the end, which keeps shuffles out of the loop.
            let mut apart = [[vdupq_n_s32(0); 2]; 4];
            for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(weights) {
                let pair = vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair)));
                let quarters = transmute::<WordWeights, [int16x8_t; 4]>(*weights);
                for ([low, high], weights) in apart.iter_mut().zip(quarters) {
                    *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pair));
                    *high = vmlal_high_s16(*high, weights, pair);
                }
            }
            let mut sums = transmute::<[i32; GROUP], Quarters>(*bias);
            for (sum, [low, high]) in sums.iter_mut().zip(apart) {
                *sum = vaddq_s32(*sum, vpaddq_s32(low, high));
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
        // SAFETY: as in `add_narrow_sums`, and with `DOT`, `self` proves the extension.
        unsafe {
            // With two sets of sums, a dot product need not wait for the one before it.
            let mut sums = transmute::<[i32; GROUP], Quarters>(*bias);
            let mut others = [vdupq_n_s32(0); 4];
            let runs = inputs.as_chunks::<4>().0.as_chunks::<BYTE_RUN>().0;
            for (&quads, weights) in runs.iter().zip(weights.as_chunks::<BYTE_RUN>().0) {
                if DOT {
                    let inputs = transmute::<[[i8; 4]; BYTE_RUN], int8x16_t>(quads);
                    add_dots::<0>(&mut sums, weights, inputs);
                    add_dots::<1>(&mut others, weights, inputs);
                    add_dots::<2>(&mut sums, weights, inputs);
                    add_dots::<3>(&mut others, weights, inputs);
                } else {
                    add_narrow_sums(&mut sums, weights, quads);
                }
            }
            for (sum, other) in sums.iter_mut().zip(others) {
                *sum = vaddq_s32(*sum, other);
            }
            transmute::<Quarters, [i32; GROUP]>(sums)
        }
    }

    #[inline(always)]
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32 {
        // SAFETY: as in `add_narrow_sums`.
        unsafe {
            let inputs = transmute::<[i32; GROUP], [[int32x4_t; 2]; 2]>(inputs);
            let weights = transmute::<[i16; GROUP], [int16x8_t; 2]>(*weights);
            let mut sum = vdupq_n_s32(0);
            for ([low, high], weights) in inputs.into_iter().zip(weights) {
                // Narrowing to unsigned numbers clips at zero.
                let words = vqmovun_high_s32(vqmovun_s32(low), high);
                let words = vreinterpretq_s16_u16(vminq_u16(words, vdupq_n_u16(limit as u16)));
                sum = vmlal_s16(sum, vget_low_s16(words), vget_low_s16(weights));
                sum = vmlal_high_s16(sum, words, weights);
            }
            vaddvq_s32(sum)
        }
    }

    #[inline(always)]
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64 {
        // SAFETY: as in `add_narrow_sums`.
        unsafe {
            // NEON cannot gather a bit from each lane, so each keeps its own bit, and neighbours add up.
            let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let mut quarters = transmute::<[u8; 64], [uint8x16_t; 4]>(*bytes);
            for quarter in &mut quarters {
                *quarter = vandq_u8(vcgeq_u8(*quarter, vdupq_n_u8(least)), bits);
            }
            let [a, b, c, d] = quarters;
            let fours = add_pairs(add_pairs(a, b), add_pairs(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(add_pairs(fours, fours)))
        }
    }
}

/// The sums of neighbouring bytes. With `vpaddq_u8`, the compiler sees that our bits never carry, and
/// makes three instructions of this one.
#[inline(always)]
fn add_pairs(low: uint8x16_t, high: uint8x16_t) -> uint8x16_t {
    let sums;
    // SAFETY: NEON is part of the baseline, and the instruction touches only these registers.
    unsafe {
        asm!(
            "addp {:v}.16b, {:v}.16b, {:v}.16b",
            lateout(vreg) sums, in(vreg) low, in(vreg) high,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
