//! The one operation that is too short to be worth choosing at run time.

/// Hints that `value` will soon be read.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

/// Hints that `value` will soon be read.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    use std::arch::asm;
    // SAFETY: a prefetch neither reads nor faults.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) value, options(readonly, nostack, preserves_flags));
    }
}

/// Does nothing on this processor.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline]
pub fn prefetch<T>(_value: &T) {}
