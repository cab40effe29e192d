//! The look-up tables from a line to its pattern and shapes, and from shapes to a threat.

use std::sync::OnceLock;

use super::shape::{Grade, Shape, ShapeInfo, read_shapes};
use super::sight::{Numbering, REACH, Sight, WIDE_REACH};
use super::threat::{Threat, ThreatPair};
use crate::game::{Colour, Rule};
use crate::platform::memory::has_room;

/// What one side of a point can hold: up to four cells, then the wall.
const SIDES: usize = Numbering::sides(REACH) as usize;
/// The number of patterns.
pub const PATTERNS: usize = SIDES * (SIDES + 1) / 2;
/// The length of an array that [`Pattern::index`] indexes with no bounds check.
pub const PATTERN_SLOTS: usize = PATTERNS.next_power_of_two();

/// What lies within reach of a point along one line. Mirror images are one pattern.
///
/// Stored networks are indexed by these numbers, so the numbering must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// Every pattern, in the order of its index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PATTERNS as u16).map(Self)
    }

    /// A number below [`PATTERNS`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % PATTERN_SLOTS
    }

    /// The pattern with white and black exchanged.
    #[must_use]
    pub fn recoloured(self) -> Self {
        // Patterns are numbered alike under every rule.
        let tables = Tables::of(Rule::Freestyle);
        tables.narrow_line(tables.examples[self.index()].recoloured()).pattern()
    }

    /// The shape that a stone of `colour` would make in freestyle.
    pub fn shape(self, colour: Colour) -> Shape {
        let tables = Tables::of(Rule::Freestyle);
        tables.shape_info(tables.examples[self.index()], colour).shape
    }

    /// What each side holds, as a number below 121.
    pub fn sides(self) -> [usize; 2] {
        let high = ((8 * self.index() + 1).isqrt() - 1) / 2;
        [self.index() - high * (high + 1) / 2, high]
    }
}

/// White's grade along a line at the bottom of the low half, black's at the bottom of the high half,
/// and the pattern above that.
#[derive(Clone, Copy, Default)]
pub struct LineInfo(u32);

impl LineInfo {
    /// Where the grades are.
    pub const GRADES: u32 = 0x1_0001 * ((1 << Grade::BITS) - 1);
    const PATTERN_SHIFT: usize = 16 + Grade::BITS;

    fn new(pattern: Pattern, [white, black]: [Grade; 2]) -> Self {
        Self(u32::from(pattern.0) << Self::PATTERN_SHIFT | (black as u32) << 16 | white as u32)
    }

    #[inline]
    pub fn pattern(self) -> Pattern {
        Pattern((self.0 >> Self::PATTERN_SHIFT) as u16)
    }

    /// The same, with the grade that `colour` has in `other`.
    #[inline]
    pub fn with_grade_of(self, other: Self, colour: Colour) -> Self {
        let grade = Self::GRADES & 0xffff << (16 * colour.index());
        Self(self.0 & !grade | other.0 & grade)
    }

    #[inline]
    pub fn grades(self) -> u32 {
        self.0 & Self::GRADES
    }
}

const KEYS: usize = 1 << 16;

/// One rule's.
#[derive(Clone, Copy)]
pub struct Tables {
    numbering: &'static Numbering,
    /// By a sight's number.
    lines: &'static [LineInfo],
    /// For each colour, by the number of a sight as that colour sees it.
    shape_infos: [&'static [ShapeInfo]; 2],
    /// White's and then black's, by four grades. They fill only the start of each half, but its length
    /// spares a mask.
    threats: &'static [u8; 2 * KEYS],
    /// Freestyle's lines under every rule, by a key that takes no look-up.
    narrow_lines: &'static [LineInfo; KEYS],
    /// One sight for each pattern.
    examples: &'static [Sight; PATTERNS],
}

/// An array made on the heap, since the caller's stack may be small.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

static BUILT: [OnceLock<Tables>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];

/// Builds the tables of `rule` ahead of their first use, and says whether the system had room.
pub fn prepare_tables(rule: Rule) -> bool {
    /// Renju's are the largest. This leaves room for freestyle's too, on which they draw.
    const ROOM: usize = 4 << 20;
    let is_built = BUILT[rule as usize].get().is_some();
    (is_built || has_room(ROOM)).then(|| Tables::of(rule)).is_some()
}

/// The pattern of the sight with this number, within the narrow reach.
fn pattern_of(number: usize) -> Pattern {
    let (low, high) = (number / SIDES, number % SIDES);
    Pattern((low.max(high) * (low.max(high) + 1) / 2 + low.min(high)) as u16)
}

/// `white` gives white's threat, which may be restricted.
fn threat_table(white: fn([Grade; 4]) -> Threat) -> &'static [u8; 2 * KEYS] {
    let threats = Box::leak(boxed_array(0));
    for codes in 0..1 << (4 * Grade::BITS) {
        let grades = Grade::unpack(codes as u16);
        threats[codes] = ThreatPair::only(Colour::White, white(grades)).0;
        threats[KEYS + codes] = ThreatPair::only(Colour::Black, Threat::of(grades)).0;
    }
    threats
}

impl Tables {
    /// The tables of `rule`, which are built on first use.
    pub fn of(rule: Rule) -> &'static Self {
        BUILT[rule as usize].get_or_init(|| match rule {
            Rule::Freestyle => Self::build_for_freestyle(),
            _ => Self::of(Rule::Freestyle).widened(rule),
        })
    }

    fn build_for_freestyle() -> Self {
        let numbering = Box::leak(Box::new(Numbering::new(REACH)));
        let shape_infos = [&*read_shapes(Rule::Freestyle, Colour::White, numbering).leak(); 2];
        let lines = line_table(numbering, shape_infos, |sight| pattern_of(numbering.of(sight)));
        let narrow_lines = Box::leak(boxed_array(LineInfo::default()));
        let examples = Box::leak(boxed_array(Sight::default()));
        for (sight, &line) in numbering.sights().zip(lines) {
            narrow_lines[sight.narrow_key()] = line;
            examples[line.pattern().index()] = sight;
        }
        let threats = threat_table(Threat::of);
        Self { numbering, lines, shape_infos, threats, narrow_lines, examples }
    }

    /// The tables of another `rule`, from freestyle's.
    fn widened(self, rule: Rule) -> Self {
        let numbering = Box::leak(Box::new(Numbering::new(WIDE_REACH)));
        let read = |colour| &*read_shapes(rule, colour, numbering).leak();
        let (mut shape_infos, mut threats) = ([read(Colour::Black); 2], self.threats);
        if rule.restricts(Colour::White) {
            (shape_infos[0], threats) = (read(Colour::White), threat_table(Threat::restricted));
        }
        let lines = line_table(numbering, shape_infos, |sight| self.narrow_line(sight).pattern());
        Self { numbering, lines, shape_infos, threats, ..self }
    }

    #[inline]
    pub fn line(&self, sight: Sight) -> LineInfo {
        self.lines[self.numbering.of(sight)]
    }

    /// [`Tables::line`] in freestyle.
    #[inline]
    pub fn narrow_line(&self, sight: Sight) -> LineInfo {
        self.narrow_lines[sight.narrow_key()]
    }

    #[inline]
    pub fn shape_info(&self, sight: Sight, colour: Colour) -> ShapeInfo {
        self.shape_infos[colour.index()][self.numbering.of(sight.seen_by(colour))]
    }

    /// The threats of white's `grades` in the low half, and of black's in the high.
    #[inline]
    pub fn threats(&self, grades: u32) -> ThreatPair {
        let [white, black] = [grades & 0xffff, grades >> 16].map(|codes| codes as usize);
        ThreatPair(self.threats[white] | self.threats[KEYS + black])
    }
}

fn line_table(
    numbering: &Numbering,
    shape_infos: [&[ShapeInfo]; 2],
    pattern: impl Fn(Sight) -> Pattern,
) -> &'static [LineInfo] {
    let line = |sight: Sight| {
        let grades = Colour::BOTH
            .map(|colour| shape_infos[colour.index()][numbering.of(sight.seen_by(colour))].grade());
        LineInfo::new(pattern(sight), grades)
    };
    numbering.sights().map(line).collect::<Vec<_>>().leak()
}
