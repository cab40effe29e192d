//! Reads a stored strategy as points, keeping track of the position that a book imagines.
//!
//! That position has the moves of the steps followed, and the replies that they list. Any other reply
//! counts as a pass. So the finisher always starts from a position in which it was checked.

use super::situation::{Stones, stones_on};
use super::terms::Terms;
use crate::game::Colour;
use crate::position::{Point, PointSet};
use crate::proof::certificate::{BadCertificate, Certificate};
use crate::proof::node::{Link, Reply};

/// A link, and the position that is imagined there.
#[derive(Clone, Copy)]
pub struct Imagined {
    pub link: Link,
    pub stones: Stones,
}

/// One side's strategies in a certificate.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub certificate: &'a Certificate<'a>,
    pub terms: &'a Terms,
    pub prover: Colour,
}

impl Written<'_> {
    /// The strategy that begins at `link`, in the certificate's position.
    ///
    /// # Errors
    /// A node is damaged, here and below.
    pub fn root(self, link: Link) -> Result<Imagined, BadCertificate> {
        self.edited(link, stones_on(self.terms, self.prover, &self.certificate.board), None)
    }

    /// Where a step leads from `stones`, if it plays `own` and the opponent makes no listed reply.
    ///
    /// # Errors
    /// As [`Written::root`].
    pub fn by_default(
        self,
        [stones, theirs]: Stones,
        own: Option<Point>,
        otherwise: Link,
    ) -> Result<Imagined, BadCertificate> {
        self.edited(otherwise, [stones | PointSet::from_iter(own), theirs], None)
    }

    /// The same after a listed reply.
    ///
    /// # Errors
    /// As [`Written::root`].
    pub fn after(
        self,
        [stones, theirs]: Stones,
        own: Option<Point>,
        Reply { cell, symmetry, link }: Reply,
    ) -> Result<Imagined, BadCertificate> {
        let reply = self.terms.point(cell);
        let stones = [stones | PointSet::from_iter(own), theirs | PointSet::of(reply)];
        if symmetry == 0 {
            return self.edited(link, stones, Some(reply));
        }
        self.edited(link, stones.map(|set| self.terms.images(symmetry, set)), None)
    }

    fn edited(
        self,
        link: Link,
        mut stones: Stones,
        reply: Option<Point>,
    ) -> Result<Imagined, BadCertificate> {
        let Link::Node(offset) = link else { return Ok(Imagined { link, stones }) };
        let Some(edit) = self.certificate.edit(offset)? else {
            return Ok(Imagined { link, stones });
        };
        stones[1] = stones[1] - reply.filter(|_| edit.forgets_reply).into_iter().collect();
        for (cell, colour) in edit.stones {
            let side = &mut stones[usize::from(colour != self.prover)];
            *side = *side ^ PointSet::of(self.terms.point(cell));
        }
        Ok(Imagined { link: edit.link, stones })
    }
}
