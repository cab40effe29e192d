//! Each kernel as a function of its own, at the sizes that the network uses, for `kernels` to read.
#![allow(dead_code)]

#[cfg(target_arch = "x86_64")]
#[path = "../../src/simd/avx2.rs"]
mod avx2;
#[path = "../../src/simd/kernels.rs"]
mod kernels;
#[cfg(target_arch = "aarch64")]
#[path = "../../src/simd/neon.rs"]
mod neon;

use kernels::{ByteWeights, GROUP, Kernels, WordWeights};

type Sums = [i32; GROUP];

#[inline(always)]
fn kernels() -> impl Kernels {
    #[cfg(target_arch = "x86_64")]
    return avx2::Avx2::detect().unwrap();
    #[cfg(target_arch = "aarch64")]
    return neon::Neon::<{ cfg!(target_feature = "dotprod") }>::detect().unwrap();
}

#[unsafe(no_mangle)]
fn dense_words_64(inputs: &[i16; 64], weights: &[WordWeights; 32], bias: &Sums) -> Sums {
    kernels().dense_words(inputs, weights, bias)
}

#[unsafe(no_mangle)]
fn dense_bytes_64(inputs: &[i8; 64], weights: &[ByteWeights; 16], bias: &Sums) -> Sums {
    kernels().dense_bytes(inputs, weights, bias)
}

#[unsafe(no_mangle)]
fn dense_bytes_192(inputs: &[i8; 192], weights: &[ByteWeights; 48], bias: &Sums) -> Sums {
    kernels().dense_bytes(inputs, weights, bias)
}

// A result returned in the register of an argument would make each of the model's calls wait for the last.
#[unsafe(no_mangle)]
fn clipped_dot(inputs: &Sums, limit: i16, weights: &[i16; GROUP], out: &mut i32) {
    *out = kernels().clipped_dot(*inputs, limit, weights);
}

#[unsafe(no_mangle)]
fn byte_scan(bytes: &[u8; 64], least: u8, out: &mut u64) {
    *out = kernels().bytes_at_least(bytes, least);
}
