//! The stored form of a proof, read in place. `docs/proofs.md` defines it.

use std::fmt;

use super::blockade::Blockade;
use super::node::{Edit, Link, StrategyNode};
use super::reader::Reader;
use crate::game::{Board, Colour, Outcome, Size};

/// The first bytes of a certificate.
pub const MAGIC: [u8; 4] = *b"GMKP";
/// The latest version of the format.
pub const VERSION: u32 = 2;
/// The results that a certificate can claim, in the order of their codes.
pub const CLAIMS: [Outcome; 3] =
    [Outcome::Win(Colour::White), Outcome::Win(Colour::Black), Outcome::Draw];

/// Why some bytes are not a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadCertificate {
    /// They do not begin as one.
    NotOne,
    /// They are of this unknown version.
    Version(u32),
    /// They are cut off, or hold a number that is out of range.
    Damaged,
}

impl fmt::Display for BadCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOne => write!(f, "it is not a certificate"),
            Self::Version(version) => write!(f, "it is of version {version}, not 1 to {VERSION}"),
            Self::Damaged => write!(f, "it is cut off or damaged"),
        }
    }
}

impl std::error::Error for BadCertificate {}

/// A position, the result claimed for it, and strategies that should achieve that.
#[derive(Clone)]
pub struct Certificate<'a> {
    /// The position.
    pub board: Board,
    /// A prover's fives count only inside a centred board of this size, so the claim holds on every
    /// board from this one up to the position's.
    pub least: Size,
    /// Its result under the best play.
    pub claim: Outcome,
    /// Whether it leaves parts to the finisher.
    pub is_book: bool,
    /// Each colour's strategy. The loser's is a gap.
    pub roots: [Link; 2],
    version: u32,
    nodes: &'a [u8],
}

impl<'a> Certificate<'a> {
    /// Reads the header. Nodes are read as they are asked for.
    ///
    /// # Errors
    /// The header is not that of a whole certificate.
    pub fn new(bytes: &'a [u8]) -> Result<Self, BadCertificate> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(BadCertificate::NotOne)?;
        let (version, rest) = rest.split_first_chunk().ok_or(BadCertificate::Damaged)?;
        match u32::from_le_bytes(*version) {
            version @ 1..=VERSION => {
                Self::read(Reader { bytes: rest, version }).ok_or(BadCertificate::Damaged)
            }
            other => Err(BadCertificate::Version(other)),
        }
    }

    fn read(mut reader: Reader<'a>) -> Option<Self> {
        let size = reader.size()?;
        let least = if reader.version == 1 { size } else { reader.size()? };
        let to_move = *Colour::BOTH.get(reader.number()?)?;
        let mut stones = Vec::new();
        for cell in size.cells() {
            if let Some(colour) = reader.number()?.checked_sub(1) {
                stones.push((cell, *Colour::BOTH.get(colour)?));
            }
        }
        let board = Board::from_stones(size, &stones, to_move).ok()?;
        let claim = *CLAIMS.get(reader.number()?)?;
        let is_book = reader.version > 1 && *[false, true].get(reader.number()?)?;
        let length = reader.number()?;
        let roots = [reader.link(length)?, reader.link(length)?];
        let Reader { bytes: nodes, version } = reader;
        let is_whole = nodes.len() == length && least.fits_in(size);
        is_whole.then_some(Self { board, least, claim, is_book, roots, version, nodes })
    }

    /// The node that a [`Link::Node`] names.
    ///
    /// # Errors
    /// The bytes there are not a node.
    pub fn node(&self, offset: u32) -> Result<StrategyNode, BadCertificate> {
        let (offset, version) = (offset as usize, self.version);
        let reader = self.nodes.get(offset..).map(|bytes| Reader { bytes, version });
        reader
            .and_then(|mut reader| reader.node(self.board.size(), offset))
            .ok_or(BadCertificate::Damaged)
    }

    /// That node, if it is an edit. Any other is not read.
    ///
    /// # Errors
    /// As [`Certificate::node`].
    pub fn edit(&self, offset: u32) -> Result<Option<Edit>, BadCertificate> {
        let may_be = self.version > 1 && matches!(self.nodes.get(offset as usize), Some(2 | 3));
        let node = may_be.then(|| self.node(offset)).transpose()?;
        Ok(if let Some(StrategyNode::Edit(edit)) = node { Some(edit) } else { None })
    }

    /// The bytes of all its nodes.
    pub fn nodes(&self) -> &'a [u8] {
        self.nodes
    }

    /// Each node with its offset, for as long as they are blockades.
    pub fn blockades(&self) -> impl Iterator<Item = Result<(u32, Blockade), BadCertificate>> {
        let mut reader = Reader { bytes: self.nodes, version: self.version };
        std::iter::from_fn(move || {
            let offset =
                (!reader.bytes.is_empty()).then(|| self.nodes.len() - reader.bytes.len())?;
            match reader.node(self.board.size(), offset) {
                Some(StrategyNode::Blockade(blockade)) => Some(Ok((offset as u32, blockade))),
                Some(_) => None,
                None => Some(Err(BadCertificate::Damaged)),
            }
        })
    }

    /// Whether it speaks of the empty board of this size, upright or transposed.
    pub fn covers(&self, size: Size) -> bool {
        let is_between = |size: Size| self.least.fits_in(size) && size.fits_in(self.board.size());
        self.board == Board::new(self.board.size())
            && (is_between(size) || is_between(size.transposed()))
    }
}
