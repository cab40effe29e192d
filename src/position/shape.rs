//! What a stone would make along one line.

use super::sight::{Numbering, Sight, Steps, WALL, WIDE_REACH, stone_code};
use crate::game::{Colour, Rule};

/// What a stone on an empty point would make along one line, weakest first.
///
/// Each shape is defined by the best that one more stone could turn it into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No five can ever pass through the point.
    #[default]
    Dead,
    /// One stone from a closed two.
    ClosedOne,
    /// One stone from an open two.
    OpenOne,
    /// One stone from a closed three.
    ClosedTwo,
    /// One stone from an open three, in one or two ways.
    OpenTwo,
    /// The same, in three ways.
    WideTwo,
    /// The same, in four ways or more.
    WidestTwo,
    /// One stone from a simple four.
    ClosedThree,
    /// One stone from an open four, in one way.
    OpenThree,
    /// The same, in several ways.
    WideThree,
    /// One more stone completes five, and an enemy stone can prevent that.
    SimpleFour,
    /// No one enemy stone can.
    OpenFour,
    /// A line that wins by the rule.
    Five,
}

impl Shape {
    /// Every shape, in order.
    pub const ALL: [Self; 13] = [
        Self::Dead,
        Self::ClosedOne,
        Self::OpenOne,
        Self::ClosedTwo,
        Self::OpenTwo,
        Self::WideTwo,
        Self::WidestTwo,
        Self::ClosedThree,
        Self::OpenThree,
        Self::WideThree,
        Self::SimpleFour,
        Self::OpenFour,
        Self::Five,
    ];

    pub(super) fn is_open_two(self) -> bool {
        (Self::OpenTwo..=Self::WidestTwo).contains(&self)
    }

    /// Whether one more stone makes an open four.
    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }
}

/// A shape, and the neighbours that matter to it.
#[derive(Clone, Copy, Default)]
pub struct ShapeInfo {
    pub shape: Shape,
    /// Whether this line alone makes a foul: an overline, whose shape is dead, or two fours, whose
    /// shape is a simple four.
    pub is_foul: bool,
    /// For a four, the points that complete five; for a three, those that make a four.
    pub promoters: Steps,
    /// For a five, an open four, a simple four or an open three, the points where an enemy stone
    /// leaves less than that.
    pub spoilers: Steps,
}

/// As much of a shape as a threat depends on. Four of these index a table that stays in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Dead,
    Quiet,
    /// An open two or a closed three.
    Support,
    OpenThree,
    SimpleFour,
    OpenFour,
    Five,
    Foul,
}

impl Grade {
    pub const BITS: usize = 3;

    /// The grades in four directions, from the low bits of `codes`.
    #[inline]
    pub fn unpack(codes: u16) -> [Self; 4] {
        use Grade::{Dead, Five, Foul, OpenFour, OpenThree, Quiet, SimpleFour, Support};
        const ALL: [Grade; 1 << Grade::BITS] =
            [Dead, Quiet, Support, OpenThree, SimpleFour, OpenFour, Five, Foul];
        [0, 1, 2, 3].map(|i| ALL[usize::from(codes >> (Self::BITS * i)) % ALL.len()])
    }
}

impl ShapeInfo {
    pub fn grade(self) -> Grade {
        match self.shape {
            _ if self.is_foul => Grade::Foul,
            Shape::Dead => Grade::Dead,
            Shape::ClosedOne | Shape::OpenOne | Shape::ClosedTwo => Grade::Quiet,
            Shape::OpenTwo | Shape::WideTwo | Shape::WidestTwo | Shape::ClosedThree => {
                Grade::Support
            }
            Shape::OpenThree | Shape::WideThree => Grade::OpenThree,
            Shape::SimpleFour => Grade::SimpleFour,
            Shape::OpenFour => Grade::OpenFour,
            Shape::Five => Grade::Five,
        }
    }
}

/// What `colour` would make under `rule`, for each number of a sight that shows its stones as white's.
pub fn read_shapes(rule: Rule, colour: Colour, numbering: &Numbering) -> Vec<ShapeInfo> {
    let mut reader = ShapeReader { rule, colour, numbering, known: vec![None; numbering.count()] };
    for sight in numbering.sights() {
        reader.read(sight);
    }
    reader.known.into_iter().map(Option::unwrap_or_default).collect()
}

const OWN: u8 = stone_code(Colour::White);
const ENEMY: u8 = stone_code(Colour::Black);

/// Reads shapes by recursion over the stones that could be added, and remembers them.
struct ShapeReader<'a> {
    rule: Rule,
    colour: Colour,
    numbering: &'a Numbering,
    known: Vec<Option<ShapeInfo>>,
}

impl ShapeReader<'_> {
    #[inline]
    fn read(&mut self, sight: Sight) -> ShapeInfo {
        let number = self.numbering.of(sight);
        self.known[number].unwrap_or_else(|| {
            let shape_info = self.read_anew(sight);
            *self.known[number].insert(shape_info)
        })
    }

    fn read_anew(&mut self, sight: Sight) -> ShapeInfo {
        let (rule, colour, nothing) = (self.rule, self.colour, ShapeInfo::default());
        let [(low, low_end), (high, high_end)] = [-1, 1].map(|sign| run_and_end(sight, sign));
        let run = low + 1 + high;
        let wins = match [low_end, high_end] {
            [ENEMY, ENEMY] => rule.blocked_line_wins(colour, run),
            _ => rule.line_wins(colour, run),
        };
        if wins {
            let spoilers = self.spoilers(sight, Shape::Five);
            return ShapeInfo { shape: Shape::Five, spoilers, ..nothing };
        }
        if run > 5 {
            return ShapeInfo { is_foul: rule.restricts(colour), ..nothing };
        }

        let (shape, promoters) = self.read_by_promotion(sight);
        let info = ShapeInfo { shape, promoters, ..nothing };
        if shape.is_open_three() {
            return ShapeInfo { spoilers: self.spoilers(sight, Shape::OpenThree), ..info };
        }
        if shape != Shape::SimpleFour {
            return info;
        }
        let blocks = self.spoilers(sight, Shape::SimpleFour);
        if !blocks.is_empty() {
            ShapeInfo { spoilers: blocks, ..info }
        } else if rule.restricts(colour) && run < 4 {
            ShapeInfo { is_foul: true, ..info }
        } else {
            let spoilers = self.spoilers(sight, Shape::OpenFour);
            ShapeInfo { shape: Shape::OpenFour, spoilers, ..info }
        }
    }

    /// The shape, with any four as a simple one, and its promoters.
    fn read_by_promotion(&mut self, sight: Sight) -> (Shape, Steps) {
        let (mut best, mut open_threes, mut open_fours) = (Shape::Dead, 0, 0);
        let (mut fours, mut fives) = (Steps::default(), Steps::default());
        for steps in sight.empty_steps(WIDE_REACH) {
            let promoted = self.read(sight.with(steps, OWN)).shape;
            best = best.max(promoted);
            open_threes += usize::from(promoted.is_open_three());
            open_fours += usize::from(promoted == Shape::OpenFour);
            match promoted {
                Shape::Five => fives.insert(steps),
                Shape::SimpleFour | Shape::OpenFour => fours.insert(steps),
                _ => {}
            }
        }
        let shape = match best {
            Shape::Five => return (Shape::SimpleFour, fives),
            Shape::OpenFour if open_fours > 1 => Shape::WideThree,
            Shape::OpenFour => Shape::OpenThree,
            Shape::SimpleFour => Shape::ClosedThree,
            Shape::OpenThree | Shape::WideThree => match open_threes {
                4.. => Shape::WidestTwo,
                3 => Shape::WideTwo,
                _ => Shape::OpenTwo,
            },
            Shape::ClosedThree => Shape::ClosedTwo,
            two if two.is_open_two() => Shape::OpenOne,
            Shape::Dead => Shape::Dead,
            _ => Shape::ClosedOne,
        };
        (shape, fours)
    }

    /// The points where an enemy stone leaves less than `shape`.
    fn spoilers(&mut self, sight: Sight, shape: Shape) -> Steps {
        let mut spoilers = Steps::default();
        for steps in sight.empty_steps(WIDE_REACH) {
            if self.read(sight.with(steps, ENEMY)).shape < shape {
                spoilers.insert(steps);
            }
        }
        spoilers
    }
}

/// How many own stones adjoin the middle on one side, and what lies beyond them.
fn run_and_end(sight: Sight, sign: i32) -> (usize, u8) {
    let cells = (1..=WIDE_REACH as i32).map(|steps| sight.at(sign * steps));
    cells.enumerate().find(|&(_, code)| code != OWN).unwrap_or((WIDE_REACH as usize, WALL))
}
