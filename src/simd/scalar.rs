//! Portable kernels, which define what the others must give.

use super::kernels::{ByteWeights, GROUP, Kernels, Task, WordWeights};

#[derive(Clone, Copy)]
struct Scalar;

#[inline(never)]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Scalar)
}

#[inline(always)]
fn dense<T: Copy + Into<i32>, const N: usize>(
    inputs: &[T],
    weights: &[super::Aligned<[[T; N]; GROUP]>],
    bias: &[i32; GROUP],
) -> [i32; GROUP] {
    // One sum for each weight of a row keeps the inner loop free of dependencies.
    let mut sums = [[0_i32; N]; GROUP];
    for (inputs, weights) in inputs.as_chunks::<N>().0.iter().zip(weights) {
        for output in 0..GROUP {
            for i in 0..N {
                let product = inputs[i].into() * weights[output][i].into();
                sums[output][i] = sums[output][i].wrapping_add(product);
            }
        }
    }
    std::array::from_fn(|output| sums[output].into_iter().fold(bias[output], i32::wrapping_add))
}

impl Kernels for Scalar {
    #[inline(always)]
    fn dense_words(
        self,
        inputs: &[i16],
        weights: &[WordWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        dense(inputs, weights, bias)
    }

    #[inline(always)]
    fn dense_bytes(
        self,
        inputs: &[i8],
        weights: &[ByteWeights],
        bias: &[i32; GROUP],
    ) -> [i32; GROUP] {
        dense(inputs, weights, bias)
    }

    #[inline(always)]
    fn clipped_dot(self, inputs: [i32; GROUP], limit: i16, weights: &[i16; GROUP]) -> i32 {
        let clipped = inputs.into_iter().map(|input| input.clamp(0, limit.into()));
        clipped
            .zip(weights)
            .fold(0, |sum, (input, &weight)| sum.wrapping_add(input * i32::from(weight)))
    }

    #[inline(always)]
    fn bytes_at_least(self, bytes: &[u8; 64], least: u8) -> u64 {
        const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
        /// Multiplying by this brings the top bits of all the bytes into the highest byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let bits = |eight: &[u8; 8]| {
            let raised = u64::from_le_bytes(*eight) + u64::from(128 - least) * EACH_BYTE;
            (raised & (128 * EACH_BYTE)).wrapping_mul(GATHER) >> 56
        };
        bytes.as_chunks().0.iter().rev().fold(0, |all, eight| all << 8 | bits(eight))
    }
}
