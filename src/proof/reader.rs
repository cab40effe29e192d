//! Decodes the numbers of a certificate.

use super::node::{Edit, Link, Reply, Step, StrategyNode, Tile};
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
    /// Seven bits a byte, the lowest first. The last byte has its top bit clear.
    pub fn number(&mut self) -> Option<usize> {
        let length = self.bytes.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
        let (bytes, rest) = self.bytes.split_at(length);
        self.bytes = rest;
        let number = bytes.iter().rfold(0, |high: u64, byte| high << 7 | u64::from(byte & 0x7f));
        u32::try_from(number).ok().map(|number| number as usize)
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
    pub fn node(mut self, size: Size, origin: usize) -> Option<StrategyNode> {
        let (kind, count) = (self.number()?, self.number()?);
        if count > 2 * size.area() {
            return None;
        }
        Some(match (kind, self.version) {
            (0, _) => {
                StrategyNode::Pairs((0..count).map(|_| self.cells(size)).collect::<Option<_>>()?)
            }
            (_, 1) => StrategyNode::Step(self.step(size, origin, 2 * (kind - 1), count)?),
            (1, _) => {
                let tile = |_| Some(Tile { corners: self.cells(size)?, link: self.link(origin)? });
                StrategyNode::Tiles((0..count).map(tile).collect::<Option<_>>()?)
            }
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
