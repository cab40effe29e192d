//! The checker's board: stones, and how many of each side's lie in each window of five cells.

use crate::game::{Board, Cell, Colour, Size, Symmetry};

// What a cell holds, which is also what it adds to its windows' tallies.
pub const EMPTY: u8 = 0;
pub const OPPONENT: u8 = 1;
pub const PROVER: u8 = 8;

/// Cells are named by [`Size::index`], and windows by their place in `windows`.
#[derive(Clone)]
pub struct Field {
    pub prover: Colour,
    pub stones: Vec<u8>,
    /// Those that the opponent may fill. The prover's fives count in the first `provers_windows`.
    pub windows: Vec<[usize; 5]>,
    provers_windows: usize,
    /// The windows through each cell.
    pub through: Vec<Vec<usize>>,
    pub tallies: Vec<u8>,
    cells: Vec<Cell>,
}

impl Field {
    /// The position on `board`, where the prover's fives count only in a centred `least`.
    pub fn new(board: &Board, least: Size, prover: Colour) -> Self {
        let size = board.size();
        let is_inside = |&cell: &Cell| least.centred(cell, size).is_some();
        let (own, others): (Vec<_>, _) = size.windows().partition(|it| it.iter().all(is_inside));
        let windows: Vec<_> =
            own.iter().chain(&others).map(|window| window.map(|cell| size.index(cell))).collect();
        let mut through = vec![Vec::new(); size.area()];
        for (number, window) in windows.iter().enumerate() {
            for &index in window {
                through[index].push(number);
            }
        }
        let mut field = Self {
            prover,
            stones: vec![EMPTY; size.area()],
            tallies: vec![0; windows.len()],
            windows,
            provers_windows: own.len(),
            through,
            cells: size.cells().collect(),
        };
        for (cell, colour) in board.stones() {
            field.put(size.index(cell), if colour == prover { PROVER } else { OPPONENT });
        }
        field
    }

    /// The stones turned, unless that would change which windows count for whom.
    pub fn turned(&self, size: Size, symmetry: Symmetry) -> Option<Self> {
        let image = |index: usize| size.index(symmetry.apply(self.cells[index]));
        for (number, window) in self.windows.iter().enumerate() {
            let [first, last] = [window[0], window[4]].map(image);
            let same =
                self.through[first].iter().find(|&other| self.through[last].contains(other))?;
            if (number < self.provers_windows) != (*same < self.provers_windows) {
                return None;
            }
        }
        let mut turned = self.clone();
        turned.tallies.fill(0);
        for (index, &stone) in self.stones.iter().enumerate() {
            turned.put(image(index), stone);
        }
        Some(turned)
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.cells[index]
    }

    pub fn put(&mut self, index: usize, stone: u8) {
        self.stones[index] = stone;
        self.through[index].iter().for_each(|&window| self.tallies[window] += stone);
    }

    pub fn take(&mut self, index: usize) {
        let stone = std::mem::replace(&mut self.stones[index], EMPTY);
        self.through[index].iter().for_each(|&window| self.tallies[window] -= stone);
    }

    /// The first empty cell of a window.
    pub fn hole_in(&self, window: usize) -> Option<usize> {
        self.windows[window].into_iter().find(|&index| self.stones[index] == EMPTY)
    }

    /// A cell where the prover would make five.
    pub fn five(&self) -> Option<usize> {
        self.hole_in(places_of(&self.tallies[..self.provers_windows], 4 * PROVER).next()?)
    }

    /// A window through `index` with this many of the opponent's stones, and none of the prover's.
    pub fn opponents_line(&self, index: usize, count: u8) -> Option<usize> {
        self.through[index].iter().copied().find(|&window| self.tallies[window] == count * OPPONENT)
    }

    pub fn opponents_windows(&self) -> impl Iterator<Item = [usize; 5]> {
        let open = self.windows.iter().zip(&self.tallies).filter(|(_, tally)| **tally < PROVER);
        open.map(|(window, _)| *window)
    }
}

/// Where `bytes` has `wanted`. That is seldom, so whole chunks are tested first, which vectorises.
#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep it from vectorising")]
pub fn places_of(bytes: &[u8], wanted: u8) -> impl Iterator<Item = usize> {
    const CHUNK: usize = 32;
    let has_it = move |chunk: &[u8]| chunk.iter().fold(false, |any, &byte| any | (byte == wanted));
    bytes.chunks(CHUNK).enumerate().filter(move |(_, chunk)| has_it(chunk)).flat_map(
        move |(number, chunk)| {
            (0..chunk.len())
                .filter(move |&at| chunk[at] == wanted)
                .map(move |at| CHUNK * number + at)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetry_may_not_move_the_least_board() {
        let size = "9x9".parse().unwrap();
        let allowed = |least: &str| {
            let field = Field::new(&Board::new(size), least.parse().unwrap(), Colour::White);
            Symmetry::all(size).filter_map(|symmetry| field.turned(size, symmetry)).count()
        };
        assert_eq!(["7x7", "7x9", "7x8", "8x8"].map(allowed), [8, 4, 2, 2]);
    }
}
