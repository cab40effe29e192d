//! Vector kernels: one file an instruction set, chosen at run time, all with identical results.
//!
//! A caller writes its loop once, as a [`Task`] generic over [`Kernels`]. [`InstructionSet::run`]
//! compiles that loop for each set, so plain array code in it is vectorised too.
#![allow(unsafe_code)]
// A function that is not inlined into `run` is compiled for the baseline processor.
#![allow(clippy::inline_always)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernels;
#[cfg(target_arch = "aarch64")]
mod neon;
mod prefetch;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;

pub use kernels::{Aligned, ByteWeights, GROUP, Kernels, Task, WordWeights, limit_byte_weights};
pub use prefetch::prefetch;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Vnni(avx512::Avx512<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon<false>),
    #[cfg(target_arch = "aarch64")]
    NeonDot(neon::Neon<true>),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl InstructionSet {
    /// Every set that this processor has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Scalar),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Set::Vnni),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Set::Neon),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Set::NeonDot),
            #[cfg(target_feature = "simd128")]
            Some(Set::Simd128),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Set::Scalar))
    }

    /// The set's name, in lower case.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(_) => "avx512vnni",
            #[cfg(target_arch = "aarch64")]
            Set::Neon(_) => "neon",
            #[cfg(target_arch = "aarch64")]
            Set::NeonDot(_) => "neondot",
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => "simd128",
        }
    }

    /// Runs `task`, compiled for this set.
    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Set::Scalar => scalar::run(task),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(kernels) => kernels.run(task),
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(kernels) => kernels.run(task),
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(kernels) => kernels.run(task),
            #[cfg(target_arch = "aarch64")]
            Set::Neon(kernels) => kernels.run(task),
            #[cfg(target_arch = "aarch64")]
            Set::NeonDot(kernels) => kernels.run(task),
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => wasm::run(task),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[derive(Clone, Copy)]
    struct Products(u64);

    impl Task for Products {
        type Output = ([i32; GROUP], [i32; GROUP], i32);

        fn run(self, kernels: impl Kernels) -> Self::Output {
            let mut rng = StdRng::seed_from_u64(self.0);
            let words: [i16; 24] = rng.random();
            let word_weights: [WordWeights; 12] = std::array::from_fn(|_| Aligned(rng.random()));
            let highest = self.0.is_multiple_of(2);
            let bytes = rng.random::<[i8; 32]>().map(|byte| if highest { 127 } else { byte & 127 });
            let mut byte_weights: [ByteWeights; 8] = std::array::from_fn(|_| Aligned(rng.random()));
            limit_byte_weights(&mut byte_weights);
            let bias = rng.random();
            let inputs = rng.random::<[i32; GROUP]>().map(|input| input >> 14);
            (
                kernels.dense_words(&words, &word_weights, &bias),
                kernels.dense_bytes(&bytes, &byte_weights, &bias),
                kernels.clipped_dot(inputs, 16_000, &rng.random()),
            )
        }
    }

    #[test]
    fn every_instruction_set_gives_the_scalar_result() {
        for task in (0..200).map(Products) {
            for set in InstructionSet::available() {
                assert_eq!(set.run(task), scalar::run(task), "{}", set.name());
            }
        }
    }

    struct Scan([u8; 64], u8);

    impl Task for Scan {
        type Output = u64;

        fn run(self, kernels: impl Kernels) -> u64 {
            kernels.bytes_at_least(&self.0, self.1)
        }
    }

    #[test]
    fn every_instruction_set_finds_the_high_bytes() {
        let mut rng = StdRng::seed_from_u64(1);
        for least in 0..128 {
            let bytes = rng.random::<[u8; 64]>().map(|byte| byte / 2);
            let high = (0..64).filter(|&i| bytes[i] >= least).map(|i| 1 << i).sum();
            for set in InstructionSet::available() {
                assert_eq!(set.run(Scan(bytes, least)), high, "{}", set.name());
            }
        }
    }
}
