//! Tests on a colour's live windows, each given as the bits of the cells that it still needs.

/// The cells that would complete a window at once.
pub fn completing_cells(windows: &[u64]) -> u64 {
    windows.iter().filter(|window| window.is_power_of_two()).fold(0, |all, window| all | window)
}

/// A window's weight in the Erdős-Selfridge sum, where 32 stands for 1.
pub fn weight(window: u64) -> u32 {
    32 >> window.count_ones()
}

/// Whether blocking alone stops the owner of `windows` from ever completing one.
///
/// A window with two cells of its own is safe, since the blocker answers one with the other.
/// Setting it aside may give other windows such a pair. The rest must pass the Erdős-Selfridge
/// test: a sum below 1 with the blocker to move, or below 1/2 with the owner to move.
pub fn can_be_blocked(windows: &[u64], owner_to_move: bool, scratch: &mut Vec<u64>) -> bool {
    scratch.clear();
    scratch.extend_from_slice(windows);
    loop {
        let (mut seen, mut shared) = (0, 0);
        for window in &*scratch {
            shared |= seen & window;
            seen |= window;
        }
        let before = scratch.len();
        scratch.retain(|window| {
            let private = window & !shared;
            private & private.wrapping_sub(1) == 0
        });
        if scratch.len() == before {
            let sum: u32 = scratch.iter().map(|&window| weight(window)).sum();
            return sum < if owner_to_move { 16 } else { 32 };
        }
    }
}

/// The cells worth playing, heaviest first.
///
/// A cell whose windows all pass through another cell is never better than that one.
pub fn promising_cells(windows: &[u64]) -> Vec<u32> {
    let mut companions = [u64::MAX; 64];
    let mut weights = [0; 64];
    let mut cells = 0;
    for &window in windows {
        cells |= window;
        for cell in bits(window) {
            companions[cell as usize] &= window;
            weights[cell as usize] += weight(window);
        }
    }
    // Dropping cells one at a time keeps one of each set of equals.
    for cell in bits(cells) {
        if companions[cell as usize] & cells != 1 << cell {
            cells ^= 1 << cell;
        }
    }
    let mut ordered: Vec<u32> = bits(cells).collect();
    ordered.sort_by_key(|&cell| std::cmp::Reverse(weights[cell as usize]));
    ordered
}

pub fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}
