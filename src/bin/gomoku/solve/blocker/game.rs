//! The game in which one side only blocks: nothing is left of the board but the empty cells of the
//! windows that are still open.

use std::iter::zip;

use gomoku::internals::position::mix;
use gomoku::internals::proof::{Bits, MOST_BITS, members, union};

/// The fours that one search for a VCF may try.
const MOST_FOURS: u32 = 200;

pub type ByCell<T> = [T; MOST_BITS];

#[derive(Clone)]
pub struct Game {
    /// The open windows, but for those that any block of another would block.
    pub windows: Bits,
    /// The empty cells of each.
    pub holes: Vec<Bits>,
}

/// A game's key is the exclusive or of its windows' keys.
pub fn key_of(holes: Bits) -> u64 {
    mix(holes as u64 ^ mix((holes >> 64) as u64))
}

impl Game {
    /// `windows` are numbers and empty cells, in the order of the numbers.
    pub fn new(windows: impl Iterator<Item = (usize, Bits)>) -> Self {
        let mut game = Self { windows: 0, holes: Vec::with_capacity(64) };
        // Where one window's empty cells all lie in another, the two are neighbours.
        for (number, holes) in windows {
            while game.holes.pop_if(|last| holes & !*last == 0).is_some() {
                game.windows ^= 1 << game.windows.ilog2();
            }
            if game.holes.last().is_none_or(|last| last & !holes != 0) {
                game.windows |= 1 << number;
                game.holes.push(holes);
            }
        }
        game
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, Bits)> {
        zip(members(self.windows), self.holes.iter().copied())
    }

    pub fn cells(&self) -> Bits {
        union(&self.holes)
    }

    pub fn key(&self) -> u64 {
        self.holes.iter().fold(0, |key, &holes| key ^ key_of(holes))
    }

    pub fn after_opponents(&self, cell: usize) -> Self {
        Self::new(self.numbered().map(|(number, holes)| (number, holes & !(1 << cell))))
    }

    pub fn after_block(&self, cell: usize) -> Self {
        Self::new(self.numbered().filter(|(_, holes)| holes & 1 << cell == 0))
    }

    /// Puts the empty cells of that game's windows in `holes`, which is quicker than making it.
    pub fn holes_after_block(&self, cell: usize, holes: &mut Vec<Bits>) {
        holes.clear();
        holes.extend(self.holes.iter().filter(|&holes| holes & 1 << cell == 0));
    }

    /// Each cell's share of the Erdős-Selfridge sum, in 32nds.
    pub fn dangers(&self) -> ByCell<u32> {
        let mut dangers = [0; _];
        for &holes in &self.holes {
            members(holes).for_each(|cell| dangers[cell] += 32 >> holes.count_ones());
        }
        dangers
    }

    /// The cells with which the opponent wins by fours, if it is to move.
    pub fn vcf(&self) -> Option<Bits> {
        vcf(&self.holes, &mut { MOST_FOURS })
    }
}

fn vcf(windows: &[Bits], left: &mut u32) -> Option<Bits> {
    let (mut fours, mut threes) = (0, 0);
    for &holes in windows {
        match holes.count_ones() {
            0 | 1 => return Some(holes),
            2 if fours & holes == 0 => fours |= holes,
            2 => {
                let is_fork = |it: &&Bits| it.count_ones() == 2 && (*it & holes).is_power_of_two();
                if let Some(other) = windows.iter().find(is_fork) {
                    return Some(holes | other);
                }
            }
            3 => threes |= holes,
            _ => {}
        }
    }
    for &holes in windows.iter().filter(|holes| fours != 0 && holes.count_ones() == 2) {
        for four in members(holes & threes) {
            *left = left.checked_sub(1)?;
            let open = windows.iter().filter(|&other| other & holes & !(1 << four) == 0);
            let open: Vec<Bits> = open.map(|other| other & !holes).collect();
            if let Some(cells) = vcf(&open, left) {
                return Some(cells | holes);
            }
        }
    }
    None
}
