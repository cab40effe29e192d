//! A board for quick games: the live windows, and what each cell is worth to each side.

use std::cmp::Reverse;

use super::observed::stones_in;
use super::scorer::{KINDS, kind};
use crate::bits::{Bits, MOST_BITS, has_two, members, without_lowest};
use crate::position::{FixedRule, Point, PointSet, Position, SLOTS};

/// The sides, as places in arrays.
pub const ENGINE: usize = 0;
pub const OPPONENT: usize = 1;
/// What a stone of each side adds to a window's tally.
const STONE: [u8; 2] = [1, 8];
const TALLIES: usize = 64;

/// The part that no move changes. Cells have numbers of its own.
pub struct Layout {
    pub points: Vec<Point>,
    pub first_moves: Bits,
    /// The cells of each live window that are empty at first.
    windows: Vec<Bits>,
    cells: Vec<Vec<u8>>,
    through: Vec<Vec<u16>>,
    tallies: Vec<u8>,
}

impl Layout {
    /// On a large board it has only the liveliest points, but always the first moves that are `wanted`.
    pub fn new(
        position: &Position<impl FixedRule>,
        windows: &[[Point; 5]],
        wanted: PointSet,
    ) -> Self {
        let counted = windows.iter().map(|window| (window, stones_in(position, window)));
        let live: Vec<_> = counted.filter(|(_, stones)| stones.contains(&0)).collect();
        let mut liveliness = [0_u32; SLOTS];
        for (window, [own, theirs]) in &live {
            window.iter().for_each(|point| liveliness[point.index()] += 1 << (3 * (own + theirs)));
        }
        let mut points = Vec::from_iter(position.useful_points() | wanted);
        points.sort_by_key(|&it| Reverse((wanted.contains(it), liveliness[it.index()])));
        points.truncate(MOST_BITS);
        let through = vec![Vec::new(); points.len()];
        let mut layout = Self {
            points,
            first_moves: (1 << wanted.len()) - 1,
            windows: Vec::new(),
            cells: Vec::new(),
            through,
            tallies: Vec::new(),
        };
        for (window, [own, theirs]) in live {
            let cells: Vec<u8> =
                window.iter().filter_map(|&it| layout.cell(it)).map(|it| it as u8).collect();
            if cells.len() + own + theirs == 5 {
                let number = layout.windows.len() as u16;
                for &cell in &cells {
                    layout.through[usize::from(cell)].push(number);
                }
                layout.windows.push(cells.iter().map(|cell| 1 << cell).sum());
                layout.cells.push(cells);
                layout.tallies.push(own as u8 * STONE[ENGINE] + theirs as u8 * STONE[OPPONENT]);
            }
        }
        layout
    }

    pub fn cell(&self, point: Point) -> Option<usize> {
        self.points.iter().position(|&it| it == point)
    }
}

/// What a window adds to its cells' worth for each side, by its tally.
pub type Worths = [[u32; 2]; TALLIES];

/// From each side's weights for the kinds of window.
pub fn worths(weights: [[u32; KINDS]; 2]) -> Worths {
    std::array::from_fn(|tally| {
        kind(tally / usize::from(STONE[OPPONENT]), tally % usize::from(STONE[OPPONENT]))
            .map_or([0; 2], |kind| weights.map(|weights| weights[kind]))
    })
}

#[derive(Clone)]
pub struct Sketch<'a> {
    layout: &'a Layout,
    worths: &'a Worths,
    tallies: Vec<u8>,
    pub empty: Bits,
    /// The engine's stones since the start.
    pub own: Bits,
    /// By cell and side.
    pub scores: [[u32; 2]; MOST_BITS],
    /// Where each side has had a five to make.
    fives: [Bits; 2],
    /// Each side's windows of three.
    threes: [u32; 2],
    /// The windows that the engine can still fill.
    pub hopes: u32,
}

impl<'a> Sketch<'a> {
    pub fn new(layout: &'a Layout, worths: &'a Worths) -> Self {
        let mut sketch = Self {
            layout,
            worths,
            tallies: layout.tallies.clone(),
            empty: (0..layout.points.len()).map(|cell| 1 << cell).sum(),
            own: 0,
            scores: [[0; 2]; _],
            fives: [0; 2],
            threes: [0; 2],
            hopes: 0,
        };
        // Each window begins as a dead one, which counts for nothing.
        for (window, &tally) in layout.tallies.iter().enumerate() {
            sketch.change(window, TALLIES as u8 - 1, tally);
        }
        sketch
    }

    pub fn place(&mut self, side: usize, cell: usize) {
        self.empty ^= 1 << cell;
        self.own |= Bits::from(side == ENGINE) << cell;
        for &window in &self.layout.through[cell] {
            let before = self.tallies[usize::from(window)];
            self.tallies[usize::from(window)] += STONE[side];
            if before < STONE[OPPONENT] || before.is_multiple_of(STONE[OPPONENT]) {
                self.change(window.into(), before, before + STONE[side]);
            }
        }
    }

    #[inline]
    fn change(&mut self, window: usize, before: u8, after: u8) {
        let [old, new] = [before, after].map(|tally| self.worths[usize::from(tally) % TALLIES]);
        let gains = [0, 1].map(|side| new[side].wrapping_sub(old[side]));
        for &cell in &self.layout.cells[window] {
            let scores = &mut self.scores[usize::from(cell) % MOST_BITS];
            *scores = [0, 1].map(|side| scores[side].wrapping_add(gains[side]));
        }
        let is_hope = |tally| u32::from(tally < STONE[OPPONENT]);
        self.hopes = self.hopes + is_hope(after) - is_hope(before);
        for (side, stone) in STONE.into_iter().enumerate() {
            self.threes[side] =
                self.threes[side] + u32::from(after == 3 * stone) - u32::from(before == 3 * stone);
            if after == 4 * stone {
                self.fives[side] |= self.layout.windows[window] & self.empty;
            }
        }
    }

    /// What the engine's live windows promise, by the stones in each.
    pub fn promise(&self) -> u32 {
        self.tallies.iter().filter_map(|&tally| [1, 3, 7, 10].get(usize::from(tally))).sum()
    }

    pub fn fives(&self, side: usize) -> Bits {
        self.fives[side] & self.empty
    }

    /// The cells of a win for `side`, were it to move, by so many `fours` or fewer. Neither side may
    /// have a five to make. `room` is for the windows.
    pub fn vcf(&self, side: usize, fours: u32, room: &mut Vec<Bits>) -> Option<Bits> {
        const MOST_TRIES: u32 = 20;
        (self.threes[side] > 0 && fours > 0).then_some(())?;
        let (stone, mut counters) = (STONE[side], 0);
        room.clear();
        for (&tally, window) in self.tallies.iter().zip(&self.layout.windows) {
            if tally == 3 * stone || tally == 2 * stone {
                room.push(window & self.empty);
            } else if tally == 3 * STONE[1 - side] {
                counters |= window;
            }
        }
        Fours { windows: room, counters, tries: MOST_TRIES }.win(0, 0, fours)
    }

    /// Where `side` makes a four.
    pub fn fours(&self, side: usize) -> Bits {
        if self.threes[side] == 0 {
            return 0;
        }
        let threes =
            self.tallies.iter().zip(&self.layout.windows).filter(|it| *it.0 == 3 * STONE[side]);
        threes.fold(0, |all, (_, window)| all | window) & self.empty
    }
}

/// A rough search for a VCF. It gives up a four whose block makes one.
struct Fours<'a> {
    /// The empty cells of the attacker's windows of two and three.
    windows: &'a [Bits],
    counters: Bits,
    tries: u32,
}

impl Fours<'_> {
    fn win(&mut self, own: Bits, blocks: Bits, fours: u32) -> Option<Bits> {
        let open =
            || self.windows.iter().filter(move |&it| it & blocks == 0).map(move |it| it & !own);
        let is_pair = |&holes: &Bits| !has_two(without_lowest(holes));
        let (mut in_pairs, mut in_triples) = (0, 0);
        for holes in open() {
            if !is_pair(&holes) {
                in_triples |= holes;
            } else if in_pairs & holes == 0 {
                in_pairs |= holes;
            } else if let Some(other) =
                open().filter(is_pair).find(|it| (it & holes).is_power_of_two())
            {
                return Some(holes | other);
            }
        }
        (fours > 1).then_some(())?;
        for pair in open().filter(is_pair) {
            for four in members(pair & in_triples).map(|cell| 1 << cell) {
                self.tries = self.tries.checked_sub(1)?;
                if pair & !four & self.counters == 0
                    && let Some(cells) = self.win(own | four, blocks | pair & !four, fours - 1)
                {
                    return Some(cells | pair);
                }
            }
        }
        None
    }
}
