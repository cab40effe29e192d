//! Forbidden points. The tables mark the suspects, and a recursive test settles each.

use super::lines::Lines;
use super::pattern::Tables;
use super::shape::{Grade, ShapeInfo};
use super::sight::{Sight, stone_code};
use super::{FixedRule, Point, PointSet, Position, Shape, Threat};
use crate::game::Colour;

const FIRST: Colour = Colour::White;

/// A renju position with a few more stones, which cost nothing to add. What it is asked concerns the
/// first player.
#[derive(Clone, Copy)]
pub struct Imagined<'a> {
    lines: &'a Lines,
    tables: &'a Tables,
    /// The last stone added, and the position before it.
    last: Option<(Point, Colour, &'a Self)>,
}

impl Imagined<'_> {
    /// The same, with a stone on an empty `point`.
    #[must_use]
    pub fn with(&self, point: Point, colour: Colour) -> Imagined<'_> {
        Imagined { last: Some((point, colour, self)), ..*self }
    }

    fn sight(&self, point: Point, direction: usize) -> Sight {
        let (mut view, mut last) = (self.lines.view(point, direction), self.last);
        while let Some((stone, colour, before)) = last {
            (view, last) = (view.with(stone, direction, stone_code(colour)), before.last);
        }
        view.sight()
    }

    fn shape_infos(&self, point: Point) -> [ShapeInfo; 4] {
        [0, 1, 2, 3].map(|direction| self.tables.shape_info(self.sight(point, direction), FIRST))
    }

    /// What a stone on an empty `point` would threaten.
    pub fn threat(&self, point: Point) -> Threat {
        self.threat_of(self.shape_infos(point))
    }

    fn threat_of(&self, lines: [ShapeInfo; 4]) -> Threat {
        let codes = lines.iter().fold(0, |codes, line| codes << Grade::BITS | line.grade() as u16);
        self.tables.threats(codes.into()).of(FIRST)
    }

    /// The points that would turn a three on `point`, in `direction`, into a straight four.
    pub fn straighteners(&self, point: Point, direction: usize) -> impl Iterator<Item = Point> {
        let sight = self.sight(point, direction);
        let line = self.tables.shape_info(sight, FIRST);
        let straightens = move |&steps: &i32| {
            let promoted = self.tables.shape_info(sight.with(steps, stone_code(FIRST)), FIRST);
            line.shape.is_open_three() && promoted.shape == Shape::OpenFour
        };
        line.promoters.iter().filter(straightens).map(move |steps| point.step(direction, steps))
    }

    /// Whether a stone on an empty `point` would be a foul.
    pub fn forbids(&self, point: Point) -> bool {
        let lines = self.shape_infos(point);
        if self.threat_of(lines) != Threat::SUSPECT {
            return false;
        }
        let fours = lines.iter().filter(|line| line.shape >= Shape::SimpleFour);
        if fours.count() > 1 || lines.iter().any(|line| line.is_foul) {
            return true;
        }
        let after = self.with(point, FIRST);
        let is_allowed = |next| after.threat(next) != Threat::Five && !after.forbids(next);
        let is_true_three = |&direction: &usize| {
            lines[direction].shape.is_open_three()
                && self.straighteners(point, direction).any(is_allowed)
        };
        (0..4).filter(is_true_three).nth(1).is_some()
    }
}

impl<R: FixedRule> Position<R> {
    /// Whether `colour` can have forbidden points.
    #[inline]
    pub fn restricts(&self, colour: Colour) -> bool {
        self.rule().restricts(colour)
    }

    /// This renju position, to add stones to in the mind.
    #[inline]
    pub fn imagined(&self) -> Imagined<'_> {
        Imagined { lines: &self.lines, tables: &self.grid.tables, last: None }
    }

    /// How many points may be forbidden to `colour`.
    #[inline]
    pub fn suspect_count(&self, colour: Colour) -> usize {
        if self.restricts(colour) { self.counts(colour).of(Threat::SUSPECT) as usize } else { 0 }
    }

    /// Those points. An enemy stone never adds one.
    #[inline]
    pub fn suspects(&self, colour: Colour) -> PointSet {
        if self.suspect_count(colour) == 0 {
            return PointSet::EMPTY;
        }
        self.points_reaching(colour, Threat::SUSPECT) - self.points_reaching(colour, Threat::Four)
    }

    /// Whether an empty `point` is forbidden to the mover.
    #[inline]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.restricts(self.to_move)
            && self.threat(point, self.to_move) == Threat::SUSPECT
            && self.imagined().forbids(point)
    }

    /// The empty `points`, less those that are forbidden to the mover.
    #[inline]
    pub fn allowed(&self, mut points: PointSet) -> PointSet {
        if self.suspect_count(self.to_move) > 0 {
            for suspect in self.suspects(self.to_move) & points {
                if self.imagined().forbids(suspect) {
                    points.remove(suspect);
                }
            }
        }
        points
    }

    /// Every point that the mover may play.
    #[inline]
    pub fn legal_points(&self) -> PointSet {
        self.allowed(self.empty)
    }

    /// Whether there is one.
    #[inline]
    pub fn has_move(&self) -> bool {
        self.empty_count > self.suspect_count(self.to_move) || !self.legal_points().is_empty()
    }
}
