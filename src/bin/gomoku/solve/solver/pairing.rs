//! The draw test: the opponent's open windows, in the form in which a pairing is sought.

use gomoku::internals::position::{Point, SLOTS};
use gomoku::internals::proof::{Bits, MOST_BITS, has_two, members, pairing, shortfall};
use gomoku::internals::strategy::Situation;

const TRIES: u32 = 400;

/// The opponent's open windows, as sets of empty points.
#[derive(Clone)]
pub struct Lines {
    /// The point that each bit stands for.
    points: Vec<Point>,
    /// Those of one line come together.
    windows: Vec<Bits>,
}

impl Lines {
    /// Unless too many points lie in them.
    pub fn new(situation: &Situation) -> Option<Self> {
        let (open, windows) = (situation.tally().open, &situation.terms.windows);
        let free = windows.points_of(open) & situation.empty_points();
        let points = Some(Vec::from_iter(free)).filter(|points| points.len() <= MOST_BITS)?;
        let mut numbers = [0_u8; SLOTS];
        (0..).zip(&points).for_each(|(number, point)| numbers[point.index()] = number);
        let holes = |window| {
            let holes = (windows.points(window) & free).into_iter();
            holes.fold(0, |set, hole| set | 1 << numbers[hole.index()])
        };
        Some(Self { windows: open.iter().map(holes).collect(), points })
    }

    /// Those that a stone of the prover's on `point` leaves open.
    pub fn after_block(&self, point: Point) -> Self {
        let hole: Bits = self.points.binary_search(&point).map_or(0, |number| 1 << number);
        let windows = self.windows.iter().copied().filter(|holes| holes & hole == 0).collect();
        Self { points: self.points.clone(), windows }
    }

    /// How many points it lacks for a pairing, unless a window has no room for a pair.
    pub fn shortfall(&self) -> Option<u32> {
        self.windows.iter().all(|&holes| has_two(holes)).then(|| shortfall(&self.windows))
    }

    /// A pairing that holds with the opponent to move.
    pub fn pairing(&self) -> Option<Box<[[Point; 2]]>> {
        let pairs = pairing(&self.windows, TRIES)?.into_iter().flat_map(members);
        let points: Vec<Point> = pairs.map(|number| self.points[number]).collect();
        let mut pairs: Box<[[Point; 2]]> = points.as_chunks().0.into();
        pairs.sort_unstable();
        Some(pairs)
    }
}
