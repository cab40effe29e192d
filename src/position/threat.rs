//! What a stone would threaten along all four lines together.

use super::shape::Grade;
use crate::game::Colour;
use crate::simd::Aligned;

/// What a stone on a point would threaten, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// The point is occupied, or no five of this colour can ever pass through it.
    #[default]
    Dead,
    /// Nothing that forces a reply.
    Quiet,
    /// An open three.
    Three,
    /// An open three, with a closed three or an open two on another line.
    SupportedThree,
    /// Two open threes. For renju's first player, it is [`Threat::SUSPECT`].
    DoubleThree,
    /// A simple four.
    Four,
    /// A simple four, with a closed three or an open two on another line.
    SupportedFour,
    /// A simple four and an open three.
    FourThree,
    /// An open four, or two simple ones: more fives than one stone can stop.
    WinningFour,
    /// A line that wins by the rule.
    Five,
}

impl Threat {
    /// How many classes there are.
    pub const COUNT: usize = Self::Five as usize + 1;

    /// The class of every point that may be forbidden to renju's first player, whatever else a stone
    /// there would make. That side has no other use for it, and may play every point of another.
    pub const SUSPECT: Self = Self::DoubleThree;

    pub(super) const ALL: [Self; Self::COUNT] = [
        Self::Dead,
        Self::Quiet,
        Self::Three,
        Self::SupportedThree,
        Self::DoubleThree,
        Self::Four,
        Self::SupportedFour,
        Self::FourThree,
        Self::WinningFour,
        Self::Five,
    ];

    /// [`Threat::of`] for renju's first player.
    pub(super) fn restricted(grades: [Grade; 4]) -> Self {
        let fours = grades.into_iter().filter(|&grade| grade >= Grade::SimpleFour).count();
        let threes = grades.into_iter().filter(|&grade| grade == Grade::OpenThree).count();
        match Self::of(grades) {
            Self::Five => Self::Five,
            _ if grades.contains(&Grade::Foul) || fours > 1 || threes > 1 => Self::SUSPECT,
            threat => threat,
        }
    }

    /// The threat of the shapes in four directions.
    pub(super) fn of(grades: [Grade; 4]) -> Self {
        let count = |wanted: Grade| grades.into_iter().filter(|&grade| grade == wanted).count();
        let supported = grades.contains(&Grade::Support);
        match (count(Grade::SimpleFour), count(Grade::OpenThree)) {
            _ if grades.contains(&Grade::Five) => Self::Five,
            _ if grades.contains(&Grade::OpenFour) => Self::WinningFour,
            (2.., _) => Self::WinningFour,
            (1, 1..) => Self::FourThree,
            (1, 0) if supported => Self::SupportedFour,
            (1, 0) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) if supported => Self::SupportedThree,
            (0, 1) => Self::Three,
            _ if grades == [Grade::Dead; 4] => Self::Dead,
            _ => Self::Quiet,
        }
    }
}

/// Both colours' threats on a point: white's in the low half of a byte, and black's in the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatPair(pub u8);

impl ThreatPair {
    /// The pair in which the other colour's is dead.
    pub const fn only(colour: Colour, threat: Threat) -> Self {
        Self((threat as u8) << (4 * colour.index()))
    }

    /// The bits that hold one colour's.
    #[inline]
    pub(super) const fn mask(colour: Colour) -> u8 {
        15 << (4 * colour.index())
    }

    /// One colour's.
    #[inline]
    pub fn of(self, colour: Colour) -> Threat {
        Threat::ALL[usize::from(self.number(colour))]
    }

    /// The same as a number.
    #[inline]
    pub const fn number(self, colour: Colour) -> u8 {
        self.0 >> (4 * colour.index()) & 15
    }
}

/// How many points have each threat from [`Threat::SupportedThree`] up, packed so that a change
/// costs one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatCounts(u64);

/// Enough for every point of the largest board.
const COUNT_BITS: u32 = 9;

/// What a point adds to each colour's counts, by its pair of threats.
static UNITS: Aligned<[[u64; 2]; 256]> = {
    const fn unit(pair: usize, colour: Colour) -> u64 {
        let threat = ThreatPair(pair as u8).number(colour) as u32;
        match threat.checked_sub(Threat::SupportedThree as u32) {
            Some(field) if threat < Threat::COUNT as u32 => 1 << (COUNT_BITS * field),
            _ => 0,
        }
    }
    let (mut units, mut pair) = ([[0; 2]; 256], 0);
    while pair < units.len() {
        units[pair] = [unit(pair, Colour::White), unit(pair, Colour::Black)];
        pair += 1;
    }
    Aligned(units)
};

impl ThreatCounts {
    /// Moves one point from one pair of threats to another, in both colours' counts.
    #[inline]
    pub(super) fn replace(both: &mut [Self; 2], old: ThreatPair, new: ThreatPair) {
        let [old, new] = [old, new].map(|pair| UNITS[usize::from(pair.0)]);
        *both = [0, 1].map(|colour| Self(both[colour].0 + new[colour] - old[colour]));
    }

    #[inline]
    fn shifted_to(self, threat: Threat) -> u64 {
        self.0 >> (COUNT_BITS * (threat as u32 - Threat::SupportedThree as u32))
    }

    /// The number of points with exactly this threat.
    #[inline]
    pub fn of(self, threat: Threat) -> u32 {
        self.shifted_to(threat) as u32 % (1 << COUNT_BITS)
    }

    /// Whether any point has this threat or a stronger one.
    #[inline]
    pub fn reach(self, threat: Threat) -> bool {
        self.shifted_to(threat) != 0
    }
}
