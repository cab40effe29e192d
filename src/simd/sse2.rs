//! Operations too short to be worth choosing at run time. Every x86-64 processor has SSE2.

use std::arch::x86_64::{
    _MM_HINT_T0, _mm_cmpgt_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_prefetch, _mm_set1_epi8,
};

/// A bit for each byte that is `least` or more. All must be below 128.
#[inline(always)]
pub fn bytes_at_least(bytes: &[u8; 64], least: u8) -> u64 {
    let mut bits = 0;
    for (quarter, chunk) in bytes.as_chunks::<16>().0.iter().enumerate() {
        // SAFETY: SSE2 is part of x86-64, and the load reads exactly the chunk.
        let mask = unsafe {
            let chunk = _mm_loadu_si128(chunk.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpgt_epi8(chunk, _mm_set1_epi8(least as i8 - 1)))
        };
        bits |= u64::from(mask as u32) << (16 * quarter);
    }
    bits
}

/// Hints that `value` will soon be read.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
