//! The windows that the network reads: those with stones of one colour alone. Shared with the trainer.

use super::features::{PLACE_STRIDE, place, tile};
use crate::game::{Cell, Colour, Size};
use crate::position::{Point, SLOTS};

const SIDE: usize = Size::MAX_SIDE as usize;
/// Room for every row, column and diagonal.
const LINES: usize = 128;
/// The windows along the longest line.
const STARTS: usize = SIDE - 4;
const LINES_A_WORD: usize = u64::BITS as usize / STARTS;
const WORDS: usize = LINES / LINES_A_WORD;

/// The four lines through `cell`, and how far along each it is.
#[inline(always)]
const fn lines_through(cell: Cell) -> [(usize, usize); 4] {
    let (row, col) = (cell.row as usize, cell.col as usize);
    [(row, col), (SIDE + col, row), (3 * SIDE + col - row, row), (4 * SIDE + col + row, row)]
}

/// What each direction adds to a place.
pub const STEPS: [usize; 4] = [1, PLACE_STRIDE, PLACE_STRIDE + 1, PLACE_STRIDE - 1];
/// The words that hold each direction's lines.
const WORDS_OF: [u32; 4] = [0x1f, 0x1f << 5, 0x3ff << 10, 0x3ff << 20];

/// Where a window lies.
#[derive(Clone, Copy)]
pub struct Site {
    /// How far the place of its first point is from that of the board's.
    offset: u16,
    /// The tile of its middle point.
    pub tile: u8,
}

const ORIGIN: usize = place(Point::from_index(0));

impl Site {
    /// The place of its first point.
    #[inline(always)]
    pub fn first(self) -> usize {
        ORIGIN + usize::from(self.offset) % SLOTS
    }
}

/// By line, and by start along it.
static SITES: [Site; LINES * STARTS] = {
    let mut sites = [Site { offset: 0, tile: 0 }; LINES * STARTS];
    let mut count = 0;
    while count < 4 * SIDE * SIDE {
        let (middle, direction) = (Point::from_index(count / 4), count % 4);
        let (line, offset) = lines_through(middle.cell())[direction];
        if offset >= 2 && offset - 2 < STARTS {
            // A window that begins off the board is never live.
            let first = (place(middle) - 2 * STEPS[direction]).saturating_sub(ORIGIN) as u16;
            sites[line * STARTS + offset - 2] = Site { offset: first, tile: tile(middle) as u8 };
        }
        count += 1;
    }
    sites
};

/// A window's key has seven bits for its owner's stones, in it and on its flanks, and then a bit for
/// each flank that is blocked.
const KEYS: usize = 1 << 9;

/// The kind of each key, and the number of kinds. Mirror images are one kind.
///
/// Stored networks are indexed by these numbers, so the numbering must not change.
const NUMBERING: ([u8; KEYS], usize) = {
    let (mut kinds, mut count, mut key) = ([0; KEYS], 0, 0);
    while key < KEYS {
        let (own, low, high) = (key as u8 & 127, key >> 7 & 1, key >> 8);
        let mirrored = (own.reverse_bits() >> 1) as usize | high << 7 | low << 8;
        if mirrored < key {
            kinds[key] = kinds[mirrored];
        } else if own & 0b011_1110 != 0 && own as usize & (low | high << 6) == 0 {
            kinds[key] = count as u8;
            count += 1;
        }
        key += 1;
    }
    (kinds, count)
};

/// A window's key, in another order, from the word of a line that begins at its low flank. One product
/// brings the bits together.
#[inline(always)]
const fn packed_key(cells: u64) -> usize {
    ((cells & (127 | 1 << 32 | 1 << 38)).wrapping_mul(1 << 56 | 1 << 31 | 1 << 17) >> 55) as usize
}

/// By packed key.
const KINDS: &[u8; KEYS] = &{
    let (mut kinds, mut key) = ([0; KEYS], 0);
    while key < KEYS as u64 {
        kinds[packed_key(key & 127 | (key & 128) << 25 | (key & 256) << 30)] =
            NUMBERING.0[key as usize];
        key += 1;
    }
    kinds
};

/// How many kinds of window there are.
pub const WINDOW_KINDS: usize = NUMBERING.1;

/// The stones in a window of that kind.
pub fn stones_of_kind(kind: usize) -> u32 {
    // Keys that no window has are of the first kind, whose windows have one stone.
    let key = NUMBERING.0.iter().position(|&own| usize::from(own) == kind).unwrap_or(0);
    (key & 0b011_1110).count_ones().max(1)
}

/// Follows the stones, and lists each colour's live windows that are not empty.
#[derive(Clone)]
pub struct LiveWindows {
    /// Each line as each colour sees it: its stones in the low half, and what blocks them in the high.
    /// A half has a bit a cell, after one for the wall.
    lines: [[u64; LINES]; 2],
    /// A bit for each window.
    live: [[u64; WORDS]; 2],
    /// A bit for each of those words that is not zero.
    used: [u32; 2],
}

impl LiveWindows {
    /// Those of an empty board.
    pub fn new(size: Size) -> Self {
        Self::of_cells(size.cells())
    }

    /// Those of an empty rectangle, which has these cells.
    pub(super) fn of_cells(cells: impl Iterator<Item = Cell>) -> Self {
        let mut walls = [u64::MAX << 32; LINES];
        for (line, offset) in cells.flat_map(lines_through) {
            walls[line] ^= 2 << (32 + offset);
        }
        Self { lines: [walls; 2], live: [[0; WORDS]; 2], used: [0; 2] }
    }

    /// Adds a stone, or takes it away.
    #[inline(always)]
    pub fn toggle(&mut self, stone: Point, colour: Colour) {
        const ALL: u64 = (1 << STARTS) - 1;
        for (line, offset) in lines_through(stone.cell()) {
            let (line, shift) = (line % LINES, line % LINES_A_WORD * STARTS);
            for (owner, half) in [(colour.index(), 0), (colour.opponent().index(), 32)] {
                let cells = self.lines[owner][line] ^ 2 << (half + offset);
                self.lines[owner][line] = cells;
                let pairs = cells | cells >> 1;
                let touched = pairs | pairs >> 2 | cells >> 4;
                let starts = (touched & !(touched >> 32)) >> 1 & ALL;
                let index = line / LINES_A_WORD;
                let word = self.live[owner][index] & !(ALL << shift) | starts << shift;
                self.live[owner][index] = word;
                self.used[owner] = self.used[owner] & !(1 << index) | u32::from(word != 0) << index;
            }
        }
    }

    /// Each window of `owner`'s in one direction, and its kind: what it and its flanks hold.
    #[inline(always)]
    pub fn along(&self, direction: usize, owner: Colour) -> WindowIter<'_> {
        let owner = owner.index();
        let used = self.used[owner] & WORDS_OF[direction];
        WindowIter { lines: &self.lines[owner], live: &self.live[owner], used, base: 0, bits: 0 }
    }
}

/// Some windows of one colour.
pub struct WindowIter<'a> {
    lines: &'a [u64; LINES],
    live: &'a [u64; WORDS],
    used: u32,
    /// The number of the window that the lowest of `bits` stands for.
    base: usize,
    bits: u64,
}

impl Iterator for WindowIter<'_> {
    type Item = (Site, u8);

    #[inline(always)]
    fn next(&mut self) -> Option<(Site, u8)> {
        while self.bits == 0 {
            if self.used == 0 {
                return None;
            }
            let index = self.used.trailing_zeros() as usize;
            self.used &= self.used - 1;
            (self.base, self.bits) = (64 * index, self.live[index]);
        }
        let window = (self.base | self.bits.trailing_zeros() as usize) % SITES.len();
        self.bits &= self.bits - 1;
        let cells = self.lines[window / STARTS] >> (window % STARTS);
        Some((SITES[window], KINDS[packed_key(cells)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::tests::random_games;

    #[test]
    fn the_windows_are_those_of_the_plain_board() {
        for mut board in random_games(3, 20).take(40) {
            let mut windows = LiveWindows::new(board.size());
            board.stones().for_each(|(cell, colour)| windows.toggle(cell.into(), colour));
            if let Ok(cell) = board.undo() {
                windows.toggle(cell.into(), board.to_move());
            }
            for owner in Colour::BOTH {
                let count = |window: &[Cell; 5], colour| {
                    window.iter().filter(|&&cell| board.stone(cell) == Some(colour)).count() as u32
                };
                let describe = |window: [Cell; 5]| {
                    let places = window.map(|cell| place(cell.into()));
                    (places, tile(window[2].into()), count(&window, owner))
                };
                let live = board.size().windows().filter(|window| {
                    count(window, owner) > 0 && count(window, owner.opponent()) == 0
                });
                let mut expected: Vec<_> = live.map(describe).collect();
                let mut listed = Vec::new();
                for (direction, step) in STEPS.into_iter().enumerate() {
                    for (site, kind) in windows.along(direction, owner) {
                        let places = [0, 1, 2, 3, 4].map(|i| site.first() + i * step);
                        listed.push((places, site.tile.into(), stones_of_kind(kind.into())));
                    }
                }
                expected.sort_unstable();
                listed.sort_unstable();
                assert_eq!(listed, expected, "{board}");
            }
        }
    }
}
