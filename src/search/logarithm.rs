//! Rough powers and logarithms of two, in fixed point. Floating point can trap in a Lisp host.

/// A logarithm of 1, which is a doubling.
pub const DOUBLING: i32 = 1 << 12;

/// How far the curve between two powers lies from the straight line, at this fraction of the way.
fn bulge(fraction: i32) -> i32 {
    (((fraction * (DOUBLING - fraction)) >> DOUBLING.ilog2()) * 11) >> 5
}

/// The logarithm of a number that is not 0.
pub fn log2(number: u64) -> i32 {
    let fraction = (number << number.leading_zeros() >> (63 - DOUBLING.ilog2())) as i32 - DOUBLING;
    number.ilog2() as i32 * DOUBLING + fraction + bulge(fraction)
}

/// The number with this logarithm, rounded down. It must be less than 2 to the power of 50.
pub fn exp2(logarithm: i32) -> u64 {
    let fraction = logarithm.max(0) % DOUBLING;
    let digits = (DOUBLING + fraction - bulge(fraction)) as u64;
    u64::from(logarithm >= 0) * digits * (1 << (logarithm.max(0) / DOUBLING)) / DOUBLING as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_hundredth() {
        for number in (0..200).map(|step| (1000.0 * 1.1_f64.powi(step)) as u64) {
            let exact = (number as f64).log2() * f64::from(DOUBLING);
            assert!((f64::from(log2(number)) - exact).abs() < f64::from(DOUBLING) / 100.0);
            assert!(exp2(exact as i32).abs_diff(number) <= number / 100);
        }
        assert_eq!([exp2(-1), exp2(0), log2(1) as u64], [0, 1, 0]);
    }
}
