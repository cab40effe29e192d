//! Kernels for AVX-512, with or without its VNNI dot products. A group of outputs fills one register.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_cvtsepi32_epi16, _mm512_dpbusd_epi32, _mm512_dpwssd_epi32,
    _mm512_madd_epi16, _mm512_maddubs_epi16, _mm512_set1_epi16, _mm512_set1_epi32,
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
                for i in 0..4 {
                    let pair = _mm512_set1_epi32(transmute::<[i16; 2], i32>(pairs[i]));
                    let weights = transmute::<WordWeights, __m512i>(weights[i]);
                    sums[i] = if VNNI {
                        _mm512_dpwssd_epi32(sums[i], pair, weights)
                    } else {
                        _mm512_add_epi32(sums[i], _mm512_madd_epi16(pair, weights))
                    };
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
                for i in 0..4 {
                    let quad = _mm512_set1_epi32(transmute::<[i8; 4], i32>(quads[i]));
                    let weights = transmute::<ByteWeights, __m512i>(weights[i]);
                    sums[i] = if VNNI {
                        _mm512_dpbusd_epi32(sums[i], quad, weights)
                    } else {
                        let pairs = _mm512_maddubs_epi16(quad, weights);
                        _mm512_add_epi32(sums[i], _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
                    };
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
}
