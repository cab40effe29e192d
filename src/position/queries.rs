//! What the search asks of a position.

use super::scan::Scan;
use super::shape::{Grade, ShapeInfo};
use super::sight::{Sight, Steps, WIDE_REACH};
use super::zobrist::{BLACK_TO_MOVE, stone_hash};
use super::{
    FixedRule, Pattern, Point, PointSet, Position, Shape, Threat, ThreatCounts, ThreatPair, Walls,
};
use crate::game::{Colour, Rule, Size, Symmetry};

impl<R: FixedRule> Position<R> {
    /// The rule, which the compiler knows if it is fixed.
    #[inline]
    pub fn rule(&self) -> Rule {
        if R::IS_FREESTYLE { Rule::Freestyle } else { self.rule }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The walls, if it has any.
    #[inline]
    pub fn walls(&self) -> Option<&Walls> {
        self.grid.walls::<R>()
    }

    /// Those of `points` that the network sees.
    #[inline]
    pub fn seen(&self, points: PointSet) -> PointSet {
        self.walls().map_or(points, |walls| points & walls.inside)
    }

    /// The size of the board that it sees, and how many points of that are empty.
    #[inline]
    pub fn seen_room(&self) -> (Size, usize) {
        let within = |walls: &Walls| (walls.size, self.seen(self.empty).len());
        self.walls().map_or((self.size, self.empty_count), within)
    }

    /// The side to move.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// A hash of the rule, the size, the stones and the side to move.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.snapshot.hash
    }

    /// The hash that playing `point` would give.
    #[inline]
    pub fn hash_after(&self, point: Point) -> u64 {
        self.snapshot.hash ^ stone_hash(point, self.to_move) ^ BLACK_TO_MOVE
    }

    /// The last move and the one before it.
    #[inline]
    pub fn recent_moves(&self) -> [Option<Point>; 2] {
        self.snapshot.recent
    }

    /// The stones of one colour.
    #[inline]
    pub fn stones(&self, colour: Colour) -> PointSet {
        self.stones[colour.index()]
    }

    /// Whether `symmetry` leaves the stones as they are.
    pub fn keeps(&self, symmetry: Symmetry) -> bool {
        let image = |stone: Point| Point::from(symmetry.apply(stone.cell()));
        self.stones
            .iter()
            .all(|&stones| stones.into_iter().all(|stone| stones.contains(image(stone))))
    }

    /// The empty points.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.empty
    }

    /// The number of empty points.
    #[inline]
    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    /// The empty points within four steps of a stone, along a line.
    #[inline]
    pub fn points_in_sight(&self) -> PointSet {
        self.reach.in_sight & self.empty
    }

    /// The empty points that a five of either colour could still use, forbidden or not. With none,
    /// the game is drawn.
    #[inline]
    pub fn useful_points(&self) -> PointSet {
        self.points_reaching_for_either(Threat::Quiet)
    }

    /// Moves that include a best one, unless no point is useful. In freestyle those are the useful
    /// points, since any other is a pass, which never helps. Under the other rules it may.
    #[inline]
    pub fn sufficient_moves(&self) -> PointSet {
        if self.rule().is_monotone() { self.useful_points() } else { self.legal_points() }
    }

    /// Those of `moves` that the policy is asked to rank: the useful ones near the stones.
    #[inline]
    pub fn likely_moves(&self, moves: PointSet) -> PointSet {
        let near = moves & self.near_points();
        if self.rule().is_monotone() { near } else { near & self.useful_points() }
    }

    /// The points near a stone, occupied or not.
    #[inline]
    pub fn near_points(&self) -> PointSet {
        self.reach.near
    }

    /// The pattern in each direction around an empty `point`.
    #[inline]
    pub fn patterns(&self, point: Point) -> [Pattern; 4] {
        self.grid.spots[point.index()].patterns
    }

    /// What a stone of `colour` on an empty `point` would make in each direction.
    #[inline]
    pub fn shapes(&self, point: Point, colour: Colour) -> [Shape; 4] {
        let mut shapes = [Shape::Dead; 4];
        for (direction, shape) in shapes.iter_mut().enumerate() {
            let sight = self.sight(point, direction, colour);
            *shape = self.grid.tables.shape_info(sight, colour).shape;
        }
        shapes
    }

    /// Whether a stone of `colour` on an empty `point` would make a closed three or more.
    #[inline]
    pub fn makes_three(&self, point: Point, colour: Colour) -> bool {
        let codes = self.grid.spots[point.index()].grades >> (16 * colour.index());
        Grade::unpack(codes as u16).into_iter().any(|grade| grade >= Grade::Support)
            && self.shapes(point, colour).into_iter().any(|shape| shape >= Shape::ClosedThree)
    }

    /// What a stone of `colour` on `point` would threaten.
    #[inline]
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.threats(point).of(colour)
    }

    /// The same for both colours.
    #[inline]
    pub fn threats(&self, point: Point) -> ThreatPair {
        self.grid.threats[point.index()]
    }

    /// How many points have each strong threat for `colour`.
    #[inline]
    pub fn counts(&self, colour: Colour) -> ThreatCounts {
        self.snapshot.counts[colour.index()]
    }

    /// The points where `colour` has `threat` or a stronger one.
    #[inline]
    pub fn points_reaching(&self, colour: Colour, threat: Threat) -> PointSet {
        self.scan(Some(colour), threat)
    }

    /// The points where either colour has.
    #[inline]
    pub fn points_reaching_for_either(&self, threat: Threat) -> PointSet {
        self.scan(None, threat)
    }

    // Inlined, it would make the quick tests that seldom reach it too large to inline.
    #[inline(never)]
    fn scan(&self, only: Option<Colour>, least: Threat) -> PointSet {
        self.instructions.run(Scan { threats: &self.grid.threats, only, least })
    }

    /// The points that would complete five once `colour` has played `point`.
    #[inline]
    pub fn completions(&self, point: Point, colour: Colour) -> PointSet {
        self.gather(point, colour, |line| {
            (line.shape >= Shape::SimpleFour).then_some(line.promoters)
        })
    }

    /// The points that would stop a simple four of `colour` on `point`. Only caro can have two.
    #[inline]
    pub fn blocks(&self, point: Point, colour: Colour) -> PointSet {
        self.spoilers(point, colour, Shape::SimpleFour)
    }

    /// The points where a stone of `colour` would turn a three on `point` into a four.
    #[inline]
    pub fn four_makers(&self, point: Point, colour: Colour) -> PointSet {
        self.gather(point, colour, |line| {
            (line.shape < Shape::SimpleFour).then_some(line.promoters)
        })
    }

    /// The points where an enemy stone would weaken what `colour` has on `point`, in the lines where
    /// that is `least` or more. Nothing less than an open three counts.
    #[inline]
    pub fn spoilers(&self, point: Point, colour: Colour, least: Shape) -> PointSet {
        self.gather(point, colour, |line| (line.shape >= least).then_some(line.spoilers))
    }

    /// The other empty points that can matter to `point` along `direction`.
    pub fn empty_in_line(&self, point: Point, direction: usize) -> PointSet {
        let steps = self.lines.view(point, direction).sight().empty_steps(WIDE_REACH);
        steps.map(|steps| point.step(direction, steps)).collect()
    }

    #[inline]
    fn sight(&self, point: Point, direction: usize, colour: Colour) -> Sight {
        let sight = self.lines.view(point, direction).sight();
        self.walls().map_or(sight, |walls| walls.sight(point, direction, sight, colour))
    }

    #[inline]
    fn gather(
        &self,
        point: Point,
        colour: Colour,
        pick: impl Fn(ShapeInfo) -> Option<Steps>,
    ) -> PointSet {
        let mut set = PointSet::EMPTY;
        for direction in 0..4 {
            let sight = self.sight(point, direction, colour);
            let picked = pick(self.grid.tables.shape_info(sight, colour)).unwrap_or_default();
            picked.iter().for_each(|steps| set.insert(point.step(direction, steps)));
        }
        set
    }
}
