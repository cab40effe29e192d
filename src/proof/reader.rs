//! Decodes the numbers of a certificate.

use super::blockade::{Block, Blockade, Method};
use super::node::{Edit, Link, Reply, Step, StrategyNode};
use crate::bits::{Bits, MOST_BITS, members};
use crate::game::{Cell, Colour, Size, Symmetry};

/// The ways in which a reply gives its link. Most repeat one that the step has written out already.
pub const REPLY_KINDS: usize = 16;

pub struct Reader<'a> {
    pub bytes: &'a [u8],
    pub version: u32,
}

fn cell_at(size: Size, index: usize) -> Option<Cell> {
    let cols = usize::from(size.cols());
    size.cell((index / cols) as i32, (index % cols) as i32).ok()
}

impl Reader<'_> {
    /// The bytes of a number: seven bits a byte, the lowest first. The last has its top bit clear.
    fn digits(&mut self, most_bits: u32) -> Option<&[u8]> {
        let mut bytes = self.bytes.iter().take(most_bits.div_ceil(7) as usize);
        self.bytes.split_off(..=bytes.position(|byte| byte & 0x80 == 0)?)
    }

    pub fn number(&mut self) -> Option<usize> {
        let bytes = self.digits(u32::BITS)?;
        let number = bytes.iter().rfold(0, |high: u64, byte| high << 7 | u64::from(byte & 0x7f));
        u32::try_from(number).ok().map(|number| number as usize)
    }

    /// A number of up to 128 bits.
    fn bits(&mut self) -> Option<Bits> {
        let bytes = self.digits(Bits::BITS)?;
        bytes.iter().try_rfold(0, |high: Bits, byte| {
            Some(high.checked_mul(0x80)? | Bits::from(byte & 0x7f))
        })
    }

    pub fn size(&mut self) -> Option<Size> {
        Size::new(self.number()? as i32, self.number()? as i32).ok()
    }

    fn cells(&mut self, size: Size) -> Option<[Cell; 2]> {
        Some([cell_at(size, self.number()?)?, cell_at(size, self.number()?)?])
    }

    /// Links point back from `origin`, so no strategy can go round in a circle.
    pub fn link(&mut self, origin: usize) -> Option<Link> {
        let leaves =
            &[Link::Five, Link::Gap, Link::Finish][..if self.version == 1 { 2 } else { 3 }];
        let code = self.number()?;
        leaves.get(code).copied().or_else(|| {
            let offset = origin.checked_sub(code + 1 - leaves.len())?;
            Some(Link::Node(u32::try_from(offset).ok()?))
        })
    }

    /// The node that begins here, which is at `origin`.
    pub fn node(&mut self, size: Size, origin: usize) -> Option<StrategyNode> {
        let (kind, count) = (self.number()?, self.number()?);
        if count > 2 * size.area() + 1 {
            return None;
        }
        Some(match (kind, self.version) {
            (0, _) => {
                StrategyNode::Pairs((0..count).map(|_| self.cells(size)).collect::<Option<_>>()?)
            }
            (_, 1) => StrategyNode::Step(self.step(size, origin, 2 * (kind - 1), count)?),
            (1, _) => StrategyNode::Blockade(self.blockade(size, origin, count)?),
            (2 | 3, _) => {
                let link = self.link(origin)?;
                let stone = |_| {
                    let code = self.number()?;
                    Some((cell_at(size, code / 2)?, Colour::BOTH[code % 2]))
                };
                let stones = (0..count).map(stone).collect::<Option<_>>()?;
                StrategyNode::Edit(Edit { forgets_reply: kind == 3, stones, link })
            }
            _ => StrategyNode::Step(self.step(size, origin, kind - 4, count)?),
        })
    }

    /// `code` is twice the number of its items, plus 1 if those are parts.
    fn blockade(&mut self, size: Size, origin: usize, code: usize) -> Option<Blockade> {
        let (cells, windows, items) = (self.bits()?, self.bits()?, 0..code / 2);
        let offset = |link| if let Link::Node(offset) = link { Some(offset) } else { None };
        if code % 2 == 1 {
            let parts = items.map(|_| offset(self.link(origin)?)).collect::<Option<_>>()?;
            return Some(Blockade { cells, windows, method: Method::Parts(parts) });
        }
        let mut left = cells;
        let answer = |_| {
            // A bit for each cell that no earlier set has.
            let (picks, code) = (self.bits()?, self.number()?);
            let picked = members(left).enumerate().filter(|(rank, _)| picks >> rank & 1 == 1);
            let moves = picked.fold(0, |set, (_, cell)| set | 1 << cell);
            left ^= moves;
            let cell = Some(code / 2).filter(|&cell| cell < size.area().min(MOST_BITS))?;
            let next = if code % 2 == 1 { Some(offset(self.link(origin)?)?) } else { None };
            Some((moves, Block { cell: cell as u8, next }))
        };
        let answers = items.map(answer).collect::<Option<_>>()?;
        Some(Blockade { cells, windows, method: Method::Answers(answers) })
    }

    /// `code` is twice the cell's number from 1, plus 1 if the step blocks fours.
    fn step(&mut self, size: Size, origin: usize, code: usize, count: usize) -> Option<Step> {
        let cell = if code < 2 { None } else { Some(cell_at(size, code / 2 - 1)?) };
        let otherwise = self.link(origin)?;
        let (mut replies, mut next, mut written) = (Vec::with_capacity(count), 0, Vec::new());
        let kinds = if self.version == 1 { 2 } else { REPLY_KINDS };
        for _ in 0..count {
            let code = self.number()?;
            let symmetry = if code % kinds == 1 { self.number()? } else { 0 };
            if symmetry > 0 && symmetry >= Symmetry::all(size).count() {
                return None;
            }
            next += code / kinds + 1;
            let link = match code % kinds {
                0 | 1 => self.link(origin).inspect(|&link| written.push(link))?,
                2 => Link::Finish,
                kind => *written.iter().nth_back(kind - 3)?,
            };
            replies.push(Reply { cell: cell_at(size, next - 1)?, symmetry: symmetry as u8, link });
        }
        Some(Step { cell, blocks_fours: code % 2 == 1, otherwise, replies })
    }
}
