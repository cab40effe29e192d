//! Powers and roots, in integers.

/// 1.0 in the results here.
pub const WHOLE: i64 = 1 << 16;

/// So many `parts` over [`WHOLE`]. A shift rounds down, and is quicker than a division, which rounds toward zero.
#[inline]
pub fn whole(parts: i64) -> i64 {
    parts >> WHOLE.ilog2()
}

/// `e^-x`, for an `x` in 256ths that is not negative.
#[inline]
pub fn decay(x: i32) -> i32 {
    /// `e^(-1/256)`, in units of 2^-32.
    const STEP: u64 = 4_278_222_805;
    static POWERS: [u16; 3072] = {
        let (mut powers, mut power, mut x) = ([0; _], u32::MAX as u64, 0);
        while x < powers.len() {
            powers[x] = (power >> 16) as u16;
            (power, x) = ((power * STEP) >> 32, x + 1);
        }
        powers
    };
    POWERS[(x as usize).min(POWERS.len() - 1)].into()
}

/// `2^-x`, for an `x` in 256ths. It is rougher than [`decay`], but reads no table, so vectors can do it.
#[expect(clippy::inline_always, reason = "it is compiled for each instruction set")]
#[inline(always)]
pub fn halved(x: u32) -> u32 {
    let fraction = x % 256;
    (WHOLE as u32 - 1 - fraction * (172 - fraction * 44 / 256)) >> (x / 256).min(16)
}

/// `amount` over the square root of `number`, which is not 0. `amount` has at most 46 bits.
#[inline]
pub fn over_root(amount: i64, number: u32) -> i64 {
    const BITS: u32 = 10;
    static INVERSE_ROOTS: [u32; 1 << BITS] = {
        let (mut roots, mut number) = ([0; _], 1);
        while number < roots.len() {
            roots[number] = ((WHOLE * WHOLE) as u64 / number as u64).isqrt() as u32;
            number += 1;
        }
        roots
    };
    if let Some(&root) = INVERSE_ROOTS.get(number as usize) {
        return whole(amount * i64::from(root));
    }
    let halvings = (number.ilog2() + 2 - BITS) / 2;
    let root = INVERSE_ROOTS[(number >> (2 * halvings)) as usize % INVERSE_ROOTS.len()];
    (amount * i64::from(root)) >> (WHOLE.ilog2() + halvings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_are_within_a_hundredth() {
        for x in 0..5000 {
            let exact = WHOLE as f64 * (f64::from(-x) / 256.0).exp();
            assert!((f64::from(decay(x)) - exact).abs() < 1.1, "{x}");
        }
        for x in 0..5000 {
            let exact = WHOLE as f64 * (f64::from(x) / -256.0).exp2();
            assert!((f64::from(halved(x)) - exact).abs() < 1.1 + exact / 100.0, "{x}");
        }
        for number in (0..232).map(|step| 1.1_f64.powi(step) as u32) {
            let ratio =
                over_root(1 << 40, number) as f64 * f64::from(number).sqrt() / 40_f64.exp2();
            assert!((ratio - 1.0).abs() < 0.01, "{number}");
        }
    }
}
