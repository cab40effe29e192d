//! Blockades: the parts of a draw by blocking alone. Each says what it claims, so each is checked
//! apart from the others.

use crate::bits::{Bits, MOST_BITS};
use crate::game::{Cell, Size};

/// The claim that the opponent fills none of some windows, though it moves first and is given every
/// cell but a few.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blockade {
    /// The cells that are empty, by [`Size::index`].
    pub cells: Bits,
    /// The windows, by their places in [`windows_of`].
    pub windows: Bits,
    /// Why the claim holds.
    pub method: Method,
}

/// How a blockade is kept up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// By those at these offsets, each of which answers the moves on its own cells.
    Parts(Vec<u32>),
    /// By an answer for each set of moves. No two sets share a move, and a move that is in none is
    /// answered as its image under a symmetry.
    Answers(Vec<(Bits, Block)>),
}

/// An answer to the opponent's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// Where it is played.
    pub cell: u8,
    /// The offset of the blockade that holds then. With none, some pairing does.
    pub next: Option<u32>,
}

impl Blockade {
    /// The offsets of the blockades that it rests on.
    pub fn followers(&self) -> Vec<u32> {
        match &self.method {
            Method::Parts(parts) => parts.clone(),
            Method::Answers(answers) => answers.iter().filter_map(|(_, it)| it.next).collect(),
        }
    }
}

/// The cells of each window, line after line, unless a set cannot hold the board's windows or cells.
pub fn windows_of(size: Size) -> Option<Vec<Bits>> {
    let mut windows: Vec<[Cell; 5]> = size.windows().collect();
    (size.area().max(windows.len()) <= MOST_BITS).then_some(())?;
    windows.sort_by_key(|window| {
        let [[row, col], next] = [window[0], window[1]].map(|it| [it.row, it.col].map(i32::from));
        let (down, right) = (next[0] - row, next[1] - col);
        (down, right, row * right - col * down)
    });
    let cells = |window: &[Cell; 5]| window.iter().fold(0, |set, &it| set | 1 << size.index(it));
    Some(windows.iter().map(cells).collect())
}
