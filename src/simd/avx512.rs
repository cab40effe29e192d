//! Kernels for AVX-512, with or without its VNNI dot products. A group of outputs fills one register.

use std::arch::asm;
use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_cmpge_epu8_mask, _mm512_cvtsepi32_epi16, _mm512_madd_epi16,
    _mm512_maddubs_epi16, _mm512_set1_epi8, _mm512_set1_epi16, _mm512_set1_epi32,
    _mm512_setzero_si512,
};
use std::mem::transmute;

use super::avx2::Avx2;
use super::kernels::{ByteWeights, GROUP, Kernels, Task, WordWeights};

/// Exists only where the processor has the features that `run` enables.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const VNNI: bool>(Avx2);

impl<const VNNI: bool> Avx512<VNNI> {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && (!VNNI || is_x86_feature_detected!("avx512vnni"));
        Avx2::detect().filter(|_| present).map(Self)
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2,popcnt")]
        fn with_vnni<T: Task>(kernels: impl Kernels, task: T) -> T::Output {
            task.run(kernels)
        }
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn without<T: Task>(kernels: impl Kernels, task: T) -> T::Output {
            task.run(kernels)
        }
        // SAFETY: `self` proves that the features are present.
        unsafe { if VNNI { with_vnni(self, task) } else { without(self, task) } }
    }

    #[inline(always)]
    #[expect(clippy::unused_self, reason = "it proves that the features are present")]
    fn total(self, [a, b, c, d]: [__m512i; 4]) -> [i32; GROUP] {
        // SAFETY: `self` proves AVX-512, and the transmute is between integer arrays of one size.
        unsafe {
            transmute::<__m512i, [i32; GROUP]>(_mm512_add_epi32(
                _mm512_add_epi32(a, b),
                _mm512_add_epi32(c, d),
            ))
        }
    }
}

// These two are in assembly because the compiler splits the first instruction in two, and spreads
// inputs that it has just computed by shuffles, which take the ports of the products. Loads do not.

/// Adds the products of each pair of inputs to its own sum.
#[inline]
#[target_feature(enable = "avx512vnni")]
fn add_word_products(sums: &mut [__m512i; 4], pairs: &[[i16; 2]; 4], weights: [__m512i; 4]) {
    // SAFETY: it reads the 16 bytes of `pairs`, and writes only its registers.
    unsafe {
        asm!(
            "vpdpwssd {0}, {4}, dword ptr [{pairs}]{{1to16}}",
            "vpdpwssd {1}, {5}, dword ptr [{pairs} + 4]{{1to16}}",
            "vpdpwssd {2}, {6}, dword ptr [{pairs} + 8]{{1to16}}",
            "vpdpwssd {3}, {7}, dword ptr [{pairs} + 12]{{1to16}}",
            inout(zmm_reg) sums[0], inout(zmm_reg) sums[1],
            inout(zmm_reg) sums[2], inout(zmm_reg) sums[3],
            in(zmm_reg) weights[0], in(zmm_reg) weights[1],
            in(zmm_reg) weights[2], in(zmm_reg) weights[3],
            pairs = in(reg) pairs,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
}

/// The same for each four inputs of a byte.
#[inline]
#[target_feature(enable = "avx512vnni")]
#[expect(clippy::used_underscore_binding, reason = "it is scratch")]
fn add_byte_products(sums: &mut [__m512i; 4], quads: &[[i8; 4]; 4], weights: [__m512i; 4]) {
    // With `_` in its place, the compiler names a register of the wrong kind.
    let _quad: __m512i;
    // SAFETY: it reads the 16 bytes of `quads`, and writes only its registers.
    unsafe {
        asm!(
            "vpbroadcastd {quad}, dword ptr [{quads}]",
            "vpdpbusd {0}, {quad}, {4}",
            "vpbroadcastd {quad}, dword ptr [{quads} + 4]",
            "vpdpbusd {1}, {quad}, {5}",
            "vpbroadcastd {quad}, dword ptr [{quads} + 8]",
            "vpdpbusd {2}, {quad}, {6}",
            "vpbroadcastd {quad}, dword ptr [{quads} + 12]",
            "vpdpbusd {3}, {quad}, {7}",
            inout(zmm_reg) sums[0], inout(zmm_reg) sums[1],
            inout(zmm_reg) sums[2], inout(zmm_reg) sums[3],
            in(zmm_reg) weights[0], in(zmm_reg) weights[1],
            in(zmm_reg) weights[2], in(zmm_reg) weights[3],
            quads = in(reg) quads,
            quad = out(zmm_reg) _quad,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
}

// The dense kernels keep several sums, since each instruction must wait for the last on its own sum.
impl<const VNNI: bool> Kernels for Avx512<VNNI> {
    #[inline(always)]
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        let inputs = inputs.as_chunks::<2>().0.as_chunks::<4>().0;
        // SAFETY: `self` proves the features, and each transmute is between integer arrays of one
        // size.
        unsafe {
            let mut sums = [_mm512_setzero_si512(); 4];
            sums[0] = transmute::<[i32; GROUP], __m512i>(*bias);
            for (pairs, weights) in inputs.iter().zip(weights.as_chunks::<4>().0) {
                let weights = transmute::<[WordWeights; 4], [__m512i; 4]>(*weights);
                if VNNI {
                    add_word_products(&mut sums, pairs, weights);
                    continue;
                }
                for i in 0..4 {
                    let pair = _mm512_set1_epi32(transmute::<[i16; 2], i32>(pairs[i]));
                    sums[i] = _mm512_add_epi32(sums[i], _mm512_madd_epi16(pair, weights[i]));
                }
            }
            self.total(sums)
        }
    }

    #[inline(always)]
    fn dense_bytes(
        self,
        inputs: &[i8],
        weights: &[ByteWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        let inputs = inputs.as_chunks::<4>().0.as_chunks::<4>().0;
        // SAFETY: as in `dense_words`.
        unsafe {
            let mut sums = [_mm512_setzero_si512(); 4];
            sums[0] = transmute::<[i32; GROUP], __m512i>(*bias);
            for (quads, weights) in inputs.iter().zip(weights.as_chunks::<4>().0) {
                let weights = transmute::<[ByteWeights; 4], [__m512i; 4]>(*weights);
                if VNNI {
                    add_byte_products(&mut sums, quads, weights);
                    continue;
                }
                for i in 0..4 {
                    let quad = _mm512_set1_epi32(transmute::<[i8; 4], i32>(quads[i]));
                    let pairs = _mm512_maddubs_epi16(quad, weights[i]);
                    let products = _mm512_madd_epi16(pairs, _mm512_set1_epi16(1));
                    sums[i] = _mm512_add_epi32(sums[i], products);
                }
            }
            self.total(sums)
        }
    }

    #[inline(always)]
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32 {
        // SAFETY: as in `dense_words`.
        let words = unsafe { _mm512_cvtsepi32_epi16(transmute::<[i32; GROUP], __m512i>(inputs)) };
        self.0.clipped_dot_of_words(words, limit, weights)
    }

    #[inline(always)]
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64 {
        // SAFETY: as in `dense_words`.
        unsafe {
            let bytes = transmute::<[u8; 64], __m512i>(*bytes);
            _mm512_cmpge_epu8_mask(bytes, _mm512_set1_epi8(least as i8))
        }
    }
}
