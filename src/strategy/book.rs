//! A book that is open, and places in its strategy.

use std::sync::{Arc, OnceLock};

use super::plan::Plan;
use super::situation::Stones;
use super::terms::Terms;
use super::written::{Imagined, Written};
use crate::eval::Embedded;
use crate::game::{Board, Colour, Rule};
use crate::platform::memory::has_room;
use crate::position::{Point, mix};
use crate::proof::books::{BOOKS, number_for};
use crate::proof::certificate::Certificate;
use crate::proof::node::{Link, Step, StrategyNode};

pub struct Book {
    certificate: Certificate<'static>,
    pub terms: Arc<Terms>,
}

/// A step of white's strategy.
#[derive(Clone)]
pub enum Place {
    Written(Imagined),
    Finished(Plan),
}

/// How a step meets a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meeting {
    /// With an answer of its own, after turning the board by this symmetry.
    Listed(u8),
    /// By blocking it if it is a four, and else by default.
    BlockOrDefault,
    Default,
}

impl Book {
    /// The book for games like the one on `board`, if there is one and the system has room for it.
    pub fn for_board(board: &Board) -> Option<&'static Self> {
        /// More than its terms take.
        const ROOM: usize = 1 << 20;
        static OPENED: [OnceLock<Option<Book>>; BOOKS.len()] =
            [const { OnceLock::new() }; BOOKS.len()];
        let number = number_for(board.size()).filter(|_| board.rule() == Rule::Freestyle)?;
        Embedded::Finisher.network_if_room()?;
        let slot = Some(&OPENED[number]).filter(|slot| slot.get().is_some() || has_room(ROOM))?;
        slot.get_or_init(|| Certificate::new(BOOKS[number]).ok().map(Self::new)).as_ref()
    }

    pub fn new(certificate: Certificate<'static>) -> Self {
        let terms = Arc::new(Terms::new(certificate.board.size(), certificate.least));
        Self { certificate, terms }
    }

    fn written(&self) -> Written<'_> {
        Written { certificate: &self.certificate, terms: &self.terms, prover: Colour::White }
    }

    fn step(&self, link: Link) -> Option<Step> {
        let Link::Node(offset) = link else { return None };
        if let Ok(StrategyNode::Step(step)) = self.certificate.node(offset) {
            Some(step)
        } else {
            None
        }
    }

    pub(super) fn root(&self) -> Option<Place> {
        self.written().root(self.certificate.roots[Colour::White.index()]).ok().map(Place::Written)
    }

    pub(super) fn move_at(&self, place: &Place) -> Option<Point> {
        match place {
            Place::Finished(plan) => plan.point(),
            Place::Written(imagined) => Some(self.terms.point(self.step(imagined.link)?.cell?)),
        }
    }

    /// Where the step at `place` leads after `reply` or a pass, unless that is a four which it blocks.
    pub(super) fn after(&self, place: &Place, reply: Option<Point>) -> Option<(Place, Meeting)> {
        let unlisted = |blocks| if blocks { Meeting::BlockOrDefault } else { Meeting::Default };
        match place {
            Place::Finished(plan) => {
                let step = plan.step()?;
                let (plan, meeting) = match reply.and_then(|reply| step.answer_to(reply)) {
                    Some(listed) => (&listed.plan, Meeting::Listed(listed.symmetry)),
                    None => (&step.otherwise, unlisted(step.blocks_fours)),
                };
                Some((Place::Finished(plan.clone()), meeting))
            }
            &Place::Written(Imagined { link, stones }) => {
                let (step, written) = (self.step(link)?, self.written());
                let own = step.cell.map(|cell| self.terms.point(cell));
                let (imagined, meeting) = match reply.and_then(|it| step.reply(self.terms.cell(it)))
                {
                    Some(listed) => {
                        (written.after(stones, own, listed), Meeting::Listed(listed.symmetry))
                    }
                    None => (
                        written.by_default(stones, own, step.otherwise),
                        unlisted(step.blocks_fours),
                    ),
                };
                Some((Place::Written(imagined.ok()?), meeting))
            }
        }
    }
}

impl Place {
    /// The position that the finisher must win, if the book leaves this step to it.
    pub fn gap(&self) -> Option<Stones> {
        if let Self::Written(Imagined { link: Link::Finish, stones }) = self {
            Some(*stones)
        } else {
            None
        }
    }

    /// The same for the same step.
    pub fn key(&self) -> u64 {
        match self {
            Self::Written(Imagined { link: Link::Node(offset), .. }) => u64::from(*offset),
            Self::Written(Imagined { stones, .. }) => {
                let points = stones.iter().flat_map(|&side| side);
                points.fold(0, |key, point| mix(key ^ point.index() as u64))
            }
            Self::Finished(plan) => plan.id(),
        }
    }
}
