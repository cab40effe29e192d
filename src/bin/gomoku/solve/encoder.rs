//! Encodes a certificate, in the format that [`gomoku::internals::proof::Certificate`] reads.

use gomoku::game::{Board, Cell, Outcome, Size};
use gomoku::internals::proof::{
    self, Bits, Blockade, CLAIMS, Edit, Link, MAGIC, Method, REPLY_KINDS, Reply, StrategyNode,
    VERSION, members,
};

pub struct Encoder {
    pub bytes: Vec<u8>,
    size: Size,
}

impl Encoder {
    pub fn new(size: Size) -> Self {
        Self { bytes: Vec::new(), size }
    }

    /// A whole certificate, with the nodes so far.
    pub fn certificate(
        &self,
        board: &Board,
        least: Size,
        claim: Outcome,
        is_book: bool,
        roots: [Link; 2],
    ) -> Vec<u8> {
        let (size, mut file) = (self.size, Self::new(self.size));
        file.bytes.extend(MAGIC.into_iter().chain(VERSION.to_le_bytes()));
        for side in [size.rows(), size.cols(), least.rows(), least.cols()] {
            file.number(side.into());
        }
        file.number(board.to_move().index());
        for cell in size.cells() {
            file.number(board.stone(cell).map_or(0, |colour| 1 + colour.index()));
        }
        file.number(CLAIMS.iter().position(|&each| each == claim).expect("all are listed"));
        file.number(is_book.into());
        file.number(self.bytes.len());
        for root in roots {
            file.link(root, self.bytes.len());
        }
        file.bytes.extend(&self.bytes);
        file.bytes
    }

    fn bits(&mut self, mut bits: Bits) {
        while bits >= 0x80 {
            self.bytes.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.bytes.push(bits as u8);
    }

    fn number(&mut self, number: usize) {
        self.bits(number as Bits);
    }

    fn cells(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.number(self.size.index(cell));
        }
    }

    fn link(&mut self, link: Link, origin: usize) {
        self.number(match link {
            Link::Five => 0,
            Link::Gap => 1,
            Link::Finish => 2,
            Link::Node(offset) => 2 + origin - offset as usize,
        });
    }

    /// Appends a node, all of whose links are written already.
    pub fn node(&mut self, node: &StrategyNode) -> Link {
        let (origin, size) = (self.bytes.len(), self.size);
        match node {
            StrategyNode::Pairs(pairs) => {
                self.number(0);
                self.number(pairs.len());
                self.cells(pairs.as_flattened());
            }
            StrategyNode::Blockade(blockade) => self.blockade(blockade, origin),
            StrategyNode::Edit(Edit { forgets_reply, stones, link }) => {
                self.number(2 + usize::from(*forgets_reply));
                self.number(stones.len());
                self.link(*link, origin);
                for &(cell, colour) in stones {
                    self.number(2 * size.index(cell) + colour.index());
                }
            }
            StrategyNode::Step(step) => self.step(step, origin),
        }
        Link::Node(origin as u32)
    }

    fn blockade(&mut self, Blockade { cells, windows, method }: &Blockade, origin: usize) {
        self.number(1);
        self.number(match method {
            Method::Parts(parts) => 2 * parts.len() + 1,
            Method::Answers(answers) => 2 * answers.len(),
        });
        self.bits(*cells);
        self.bits(*windows);
        match method {
            Method::Parts(parts) => parts.iter().for_each(|&it| self.link(Link::Node(it), origin)),
            Method::Answers(answers) => {
                let mut left = *cells;
                for (moves, block) in answers {
                    let picks =
                        members(left).enumerate().map(|(rank, cell)| (moves >> cell & 1) << rank);
                    self.bits(picks.sum());
                    left &= !moves;
                    self.number(2 * usize::from(block.cell) + usize::from(block.next.is_some()));
                    block.next.inspect(|&next| self.link(Link::Node(next), origin));
                }
            }
        }
    }

    fn step(&mut self, step: &proof::Step, origin: usize) {
        let cell = step.cell.map_or(0, |cell| 1 + self.size.index(cell));
        self.number(4 + 2 * cell + usize::from(step.blocks_fours));
        self.number(step.replies.len());
        self.link(step.otherwise, origin);
        let (mut next, mut written) = (0, Vec::new());
        for &Reply { cell, symmetry, link } in &step.replies {
            let skipped = self.size.index(cell) - next;
            next += skipped + 1;
            let repeated = written.iter().rev().take(REPLY_KINDS - 3).position(|&it| it == link);
            let kind = match (symmetry, link, repeated) {
                (1.., ..) => 1,
                (_, Link::Finish, _) => 2,
                (.., Some(back)) => 3 + back,
                (.., None) => 0,
            };
            self.number(REPLY_KINDS * skipped + kind);
            if kind == 1 {
                self.number(symmetry.into());
            }
            if kind < 2 {
                self.link(link, origin);
                written.push(link);
            }
        }
    }
}
