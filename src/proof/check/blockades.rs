//! Checks a draw by blocking alone. If each blockade follows from those that it names, all hold.

use std::collections::HashSet;

use super::rejection::{Result, reject, require};
use crate::bits::{Bits, MOST_BITS, members};
use crate::game::{Cell, Size, Symmetry};
use crate::proof::blockade::{Block, Blockade, Method, windows_of};
use crate::proof::certificate::Certificate;
use crate::proof::node::StrategyNode;
use crate::proof::pairing::pairing;

/// Far more than the search for a pairing takes where there is one.
const TRIES: u32 = 1_000_000;
/// The blockades within so many bytes are one share of the checking.
const SHARE_BYTES: u32 = 1 << 14;

struct Checker<'a> {
    certificate: &'a Certificate<'a>,
    size: Size,
    cells: Vec<Cell>,
    windows: Vec<Bits>,
}

/// Checks that the blockade at `root` keeps every window of the empty board from being filled, and
/// returns the steps. It checks the blockades near an offset only if it `takes` that.
pub fn check_blockades(
    certificate: &Certificate<'_>,
    root: u32,
    takes: &dyn Fn(u32) -> bool,
    progress: &dyn Fn(u64),
) -> Result<u64> {
    let size = certificate.board.size();
    let Some(windows) = windows_of(size) else { reject!("the board is too large for blockades") };
    let checker = Checker { certificate, size, cells: size.cells().collect(), windows };
    let first = |count: usize| Bits::MAX >> (MOST_BITS - count);
    let (cells, windows) = (first(size.area()), first(checker.windows.len()));
    checker.check_parts(cells, windows, &[root])?;

    let (mut due, mut seen, mut steps) = (vec![root], HashSet::new(), 0_u64);
    while let Some(offset) = due.pop() {
        let blockade = checker.blockade(offset)?;
        let is_on_the_board = blockade.cells & !cells == 0 && blockade.windows & !windows == 0;
        require!(is_on_the_board, "a blockade reaches off the board");
        if takes(offset - offset % SHARE_BYTES) {
            checker.check(&blockade)?;
            steps += 1;
            if steps.is_multiple_of(1 << 12) {
                progress(steps);
            }
        }
        due.extend(blockade.followers().into_iter().filter(|&next| seen.insert(next)));
    }
    Ok(steps)
}

impl Checker<'_> {
    fn blockade(&self, offset: u32) -> Result<Blockade> {
        match self.certificate.node(offset)? {
            StrategyNode::Blockade(blockade) => Ok(blockade),
            _ => reject!("a blockade leads to a node of another kind"),
        }
    }

    fn check(&self, &Blockade { cells, windows, ref method }: &Blockade) -> Result<()> {
        if let Some(full) = members(windows).find(|&window| self.windows[window] & cells == 0) {
            reject!("the line {} is filled", self.name(full));
        }
        match method {
            Method::Parts(parts) => self.check_parts(cells, windows, parts),
            Method::Answers(answers) => {
                let mut answered = 0;
                for &(moves, block) in answers {
                    self.check_block(cells, windows, moves, block)?;
                    answered |= moves;
                }
                if answered != cells {
                    answered = self.with_images(cells, windows, answered);
                }
                match members(cells & !answered).next() {
                    Some(left) => reject!("a blockade has no answer to {}", self.cells[left]),
                    None => Ok(()),
                }
            }
        }
    }

    /// Checks that `parts` use only these cells, none of them twice, and block all these windows.
    fn check_parts(&self, mut cells: Bits, mut windows: Bits, parts: &[u32]) -> Result<()> {
        for &offset in parts {
            let part = self.blockade(offset)?;
            require!(part.cells & !cells == 0, "a blockade counts on a cell that is not free");
            cells &= !part.cells;
            // A window is blocked with any other whose empty cells all lie in it.
            let blocked = || members(part.windows).filter_map(|it| self.windows.get(it));
            for window in members(windows & !part.windows) {
                if blocked().any(|other| other & part.cells & !self.windows[window] == 0) {
                    windows ^= 1 << window;
                }
            }
            windows &= !part.windows;
        }
        match members(windows).next() {
            Some(open) => reject!("nothing blocks the line {}", self.name(open)),
            None => Ok(()),
        }
    }

    /// Checks `block` as the answer to each of `moves`.
    fn check_block(&self, cells: Bits, windows: Bits, mut moves: Bits, block: Block) -> Result<()> {
        let own: Bits = 1 << block.cell;
        require!(own & cells & !moves != 0, "a blockade plays on a cell that is not free");
        let open = members(windows).filter(|&window| self.windows[window] & own == 0);
        if let Some(next) = block.next {
            let open = open.fold(0, |set, window| set | 1 << window);
            return self.check_parts(cells & !own & !moves, open, &[next]);
        }
        let open: Vec<Bits> = open.map(|window| self.windows[window] & cells).collect();
        while let Some(reply) = members(moves).next() {
            let holes: Vec<Bits> = open.iter().map(|holes| holes & !(1 << reply)).collect();
            let paired = pairing(&holes, TRIES).and_then(|pairs| cells_paired(&pairs, &holes));
            let Some(paired) = paired else {
                reject!("no pairing holds after {}", self.cells[reply])
            };
            // A move on no pair's cell is answered too.
            moves &= paired & !(1 << reply);
        }
        Ok(())
    }

    /// `moves`, and their images under the symmetries that leave the game as it is.
    fn with_images(&self, cells: Bits, windows: Bits, moves: Bits) -> Bits {
        let holes: HashSet<Bits> = members(windows).map(|it| self.windows[it] & cells).collect();
        Symmetry::all(self.size).fold(moves, |all, symmetry| {
            let image = |set| {
                let images = members(set).map(|it| self.size.index(symmetry.apply(self.cells[it])));
                images.fold(0, |set: Bits, index| set | 1 << index)
            };
            if holes.iter().all(|&it| holes.contains(&image(it))) {
                all | image(moves)
            } else {
                all
            }
        })
    }

    fn name(&self, window: usize) -> String {
        let cells: Vec<Cell> = members(self.windows[window]).map(|it| self.cells[it]).collect();
        format!("from {} to {}", cells[0], cells[4])
    }
}

/// The cells of `pairs`, if those are pairs, share no cell, and have a whole one in each window.
fn cells_paired(pairs: &[Bits], windows: &[Bits]) -> Option<Bits> {
    let add =
        |all: Bits, &pair: &Bits| (pair.count_ones() == 2 && all & pair == 0).then_some(all | pair);
    let is_blocked = |holes: &Bits| pairs.iter().any(|pair| pair & !holes == 0);
    pairs.iter().try_fold(0, add).filter(|_| windows.iter().all(is_blocked))
}
