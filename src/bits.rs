//! Sets of up to 128 small numbers, for searches that number the cells of a small board themselves.

/// A set.
pub type Bits = u128;

/// The most members that a set can have.
pub const MOST_BITS: usize = Bits::BITS as usize;

/// The members of a set, the lowest first.
#[inline]
pub fn members(mut set: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set = without_lowest(set);
        lowest
    })
}

/// The set without its lowest member.
#[inline]
pub const fn without_lowest(set: Bits) -> Bits {
    set & set.wrapping_sub(1)
}

/// Whether the set has two members or more.
#[inline]
pub const fn has_two(set: Bits) -> bool {
    without_lowest(set) != 0
}

/// The members of any of the sets.
#[inline]
pub fn union(sets: &[Bits]) -> Bits {
    sets.iter().fold(0, |all, set| all | set)
}
