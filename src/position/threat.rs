//! What a stone would threaten along all four lines together.

use super::shape::Grade;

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

/// How many points have each threat from [`Threat::SupportedThree`] up, packed so that a change
/// costs one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatCounts(u64);

/// Enough for every point of the largest board.
const COUNT_BITS: u32 = 9;

/// What a point adds to the counts, by its threat.
const UNITS: [u64; Threat::COUNT] = {
    let (mut units, mut threat) = ([0; _], Threat::SupportedThree as usize);
    while threat < units.len() {
        units[threat] = 1 << (COUNT_BITS as usize * (threat - Threat::SupportedThree as usize));
        threat += 1;
    }
    units
};

impl ThreatCounts {
    /// Moves one point from one threat to another.
    #[inline]
    pub(super) fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 + UNITS[new as usize] - UNITS[old as usize];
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
