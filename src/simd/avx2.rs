//! Kernels for AVX2. A group of outputs fills two registers.

use std::arch::x86_64::{
    __m256i, _mm_add_epi32, _mm_cvtsi128_si32, _mm_shuffle_epi32, _mm256_add_epi16,
    _mm256_add_epi32, _mm256_castsi256_si128, _mm256_cmpgt_epi8, _mm256_extracti128_si256,
    _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_movemask_epi8, _mm256_packs_epi32, _mm256_permute4x64_epi64, _mm256_set1_epi8,
    _mm256_set1_epi16, _mm256_set1_epi32,
};
use std::mem::transmute;

use super::kernels::{BYTE_RUN, ByteWeights, GROUP, Kernels, Task, WordWeights};

type Halves = [__m256i; 2];

/// Exists only where the processor has the features that `run` enables.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
        fn enabled<T: Task>(kernels: Avx2, task: T) -> T::Output {
            task.run(kernels)
        }
        // SAFETY: `self` proves that the features are present.
        unsafe { enabled(self, task) }
    }

    #[inline(always)]
    #[expect(clippy::unused_self, reason = "it proves that the features are present")]
    pub fn clipped_dot_of_words(self, words: __m256i, limit: i16, weights: &[i16; GROUP]) -> i32 {
        // SAFETY: `self` proves AVX2, and the transmute is between integer arrays of one size.
        unsafe {
            let words = _mm256_max_epi16(words, _mm256_set1_epi16(0));
            let words = _mm256_min_epi16(words, _mm256_set1_epi16(limit));
            let eight = _mm256_madd_epi16(words, transmute::<[i16; GROUP], __m256i>(*weights));
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b11_10>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}

impl Kernels for Avx2 {
    #[inline(always)]
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        // SAFETY: `self` proves AVX2, and each transmute is between integer arrays of one size.
        unsafe {
            let mut sums = transmute::<[i32; GROUP], Halves>(*bias);
            for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(weights) {
                let pair = _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair));
                for (sum, half) in sums.iter_mut().zip(transmute::<WordWeights, Halves>(*weights)) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, half));
                }
            }
            transmute::<Halves, [i32; GROUP]>(sums)
        }
    }

    #[inline(always)]
    fn dense_bytes(
        self,
        inputs: &[i8],
        weights: &[ByteWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        // SAFETY: as in `dense_words`.
        unsafe {
            let ones = _mm256_set1_epi16(1);
            let mut sums = transmute::<[i32; GROUP], Halves>(*bias);
            let runs = inputs.as_chunks::<4>().0.as_chunks::<BYTE_RUN>().0;
            for (quads, weights) in runs.iter().zip(weights.as_chunks::<BYTE_RUN>().0) {
                let mut narrow = [_mm256_set1_epi16(0); 2];
                for i in 0..BYTE_RUN {
                    let quad = _mm256_set1_epi32(transmute::<[i8; 4], i32>(quads[i]));
                    let halves = transmute::<ByteWeights, Halves>(weights[i]);
                    for (sum, half) in narrow.iter_mut().zip(halves) {
                        *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(quad, half));
                    }
                }
                for (sum, narrow) in sums.iter_mut().zip(narrow) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(narrow, ones));
                }
            }
            transmute::<Halves, [i32; GROUP]>(sums)
        }
    }

    #[inline(always)]
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32 {
        // SAFETY: as in `dense_words`.
        unsafe {
            let [low, high] = transmute::<[i32; GROUP], Halves>(inputs);
            // Packing interleaves the halves, four numbers at a time.
            let words = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
            self.clipped_dot_of_words(words, limit, weights)
        }
    }

    #[inline(always)]
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64 {
        // SAFETY: as in `dense_words`.
        unsafe {
            let [low, high] = transmute::<[u8; 64], Halves>(*bytes);
            let less = _mm256_set1_epi8(least as i8 - 1);
            let low = _mm256_movemask_epi8(_mm256_cmpgt_epi8(low, less));
            let high = _mm256_movemask_epi8(_mm256_cmpgt_epi8(high, less));
            u64::from(high as u32) << 32 | u64::from(low as u32)
        }
    }
}
