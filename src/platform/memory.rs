//! Memory. Rust ends the whole process when a small allocation fails, so the library asks whether
//! there is room before it begins work that allocates.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

#[cfg(unix)]
pub use super::mapping::Words;
#[cfg(not(unix))]
pub type Words = Box<[AtomicU64]>;

/// What one search thread may allocate as it goes. It is generous because a thread to which the C
/// library could give no arena takes a whole page for each allocation.
pub const SEARCH_ROOM: usize = 2 << 20;

/// Whether the allocator can give `bytes` now.
pub fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    // Without the black box, the compiler may take an unused allocation to succeed.
    black_box(&mut probe).try_reserve_exact(bytes).is_ok()
}

/// Whether the process may grow by `bytes`. What its allocator holds already does not count, since
/// a new thread or its stack may be unable to use that.
pub fn has_room(bytes: usize) -> bool {
    while_holding(bytes, || ()).is_some()
}

/// Does `work` with `bytes` set aside, unless the process cannot grow by that much.
#[cfg(unix)]
pub fn while_holding<T>(bytes: usize, work: impl FnOnce() -> T) -> Option<T> {
    Words::mapped(bytes.div_ceil(size_of::<u64>())).map(|_held| work())
}

#[cfg(not(unix))]
pub fn while_holding<T>(bytes: usize, work: impl FnOnce() -> T) -> Option<T> {
    let mut held = Vec::<u8>::new();
    black_box(&mut held).try_reserve_exact(bytes).ok().map(|()| work())
}

/// `count` zeros, if the system gives them and still has room for a search.
pub fn zeroed_words(count: usize) -> Option<Words> {
    let layout = Layout::array::<AtomicU64>(count).ok().filter(|layout| layout.size() > 0)?;
    // A large table leaves more, as the allocator will keep some of what each search frees.
    let spare = SEARCH_ROOM + layout.size().min(SEARCH_ROOM);
    if !has_room(layout.size().checked_add(spare)?) {
        return None;
    }
    #[cfg(unix)]
    return Words::mapped(count);
    // SAFETY: the layout is not empty, and is the one that a box of `count` words frees. Zero bits
    // are a valid atomic integer.
    #[cfg(not(unix))]
    unsafe {
        let memory = std::alloc::alloc_zeroed(layout);
        #[expect(clippy::cast_ptr_alignment, reason = "the layout aligns it")]
        let words = std::ptr::slice_from_raw_parts_mut(memory.cast::<AtomicU64>(), count);
        (!memory.is_null()).then(|| Box::from_raw(words))
    }
}

/// Asks the system to back `words` with huge pages, which make them faster to reach. Getting
/// one can take milliseconds, so they are touched one at a time, while `has_time` says so. Returns
/// how many of the words it has got past.
pub fn use_huge_pages(words: &[AtomicU64], has_time: impl Fn() -> bool) -> usize {
    const PAGE_BYTES: usize = 2 << 20;
    let skipped = words.as_ptr().addr().wrapping_neg() % PAGE_BYTES / size_of::<u64>();
    let pages =
        words.get(skipped..).unwrap_or_default().chunks_exact(PAGE_BYTES / size_of::<u64>());
    let mut passed = 0;
    for (page, count) in pages.take_while(|_| has_time()).zip(1..) {
        advise_huge_page(page);
        // A write that changes nothing. A read would get the page of zeros that all share.
        page[0].compare_exchange(0, 0, Ordering::Relaxed, Ordering::Relaxed).ok();
        passed = skipped + count * page.len();
    }
    passed
}

/// Asks the system to back `page` with one huge page.
#[cfg(target_os = "linux")]
fn advise_huge_page(page: &[AtomicU64]) {
    // SAFETY: the range is ours, and this advice changes none of its contents. If it is refused,
    // the pages stay small.
    unsafe {
        libc::madvise(page.as_ptr().cast_mut().cast(), size_of_val(page), libc::MADV_HUGEPAGE)
    };
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_page(_page: &[AtomicU64]) {}
