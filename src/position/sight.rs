//! What a point sees along one line, and the numbers by which tables look that up.

use crate::game::Colour;

/// How far along a line a stone matters to freestyle, and to the network.
pub const REACH: u32 = 4;
/// The same under the other rules, where it matters what lies beyond the end of a five.
pub const WIDE_REACH: u32 = 5;
/// A cell holds 0 if it is empty, a [`stone_code`], or this beyond the edge.
pub const WALL: u8 = 3;

/// The lower bit of each of the eleven cells.
const LOW_BITS: u32 = 0x15_5555;
const CENTRE: u32 = 3 << (2 * WIDE_REACH);
const SIDE_KEYS: usize = 1 << (2 * WIDE_REACH);

pub const fn stone_code(colour: Colour) -> u8 {
    colour as u8 + 1
}

/// The eleven cells around a point, two bits each, from the far low end. Higher bits mean nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sight(pub(super) u32);

/// Cells of a [`Sight`], a bit each. It yields the steps from the middle to each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps(u16);

impl Steps {
    pub fn insert(&mut self, steps: i32) {
        self.0 |= 1 << (steps + WIDE_REACH as i32);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = i32> {
        set_bits(self.0.into()).map(|bit| bit as i32 - WIDE_REACH as i32)
    }
}

#[inline]
fn set_bits(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}

#[inline]
fn shift(steps: i32) -> i32 {
    2 * (steps + WIDE_REACH as i32)
}

/// The reverse of that.
#[inline]
pub(super) fn steps_at(shift: u32) -> i32 {
    (shift / 2) as i32 - WIDE_REACH as i32
}

impl Sight {
    /// The four cells on each side, as an index.
    #[inline]
    pub fn narrow_key(self) -> usize {
        (self.0 >> 2 & 0xff | self.0 >> 4 & 0xff00) as usize
    }

    /// What the cell `steps` from the middle holds.
    pub fn at(self, steps: i32) -> u8 {
        (self.0 >> shift(steps) & 3) as u8
    }

    /// The same, with `code` on an empty cell.
    #[inline]
    pub fn with(self, steps: i32, code: u8) -> Self {
        Self(self.0 | u32::from(code) << shift(steps))
    }

    /// The same, with white and black exchanged.
    #[inline]
    pub fn recoloured(self) -> Self {
        Self((self.0 & LOW_BITS) << 1 | self.0 >> 1 & LOW_BITS)
    }

    /// The same, with the stones of `colour` as white's.
    #[inline]
    pub fn seen_by(self, colour: Colour) -> Self {
        if colour == Colour::White { self } else { self.recoloured() }
    }

    /// The steps to each empty cell within `reach`, but the middle.
    #[inline]
    pub fn empty_steps(self, reach: u32) -> impl Iterator<Item = i32> {
        self.empty_shifts(reach).map(steps_at)
    }

    /// Where the bits of those cells are.
    #[inline]
    pub(super) fn empty_shifts(self, reach: u32) -> impl Iterator<Item = u32> {
        let unseen = 2 * (WIDE_REACH - reach);
        let within = LOW_BITS >> (2 * unseen) << unseen & !CENTRE;
        set_bits(!(self.0 | self.0 >> 1) & within)
    }
}

/// Numbers the sights that differ within some reach, with no gaps.
///
/// A side is some cells and then the wall. Sides are numbered by their length, and then as numbers in
/// base 3 whose lowest digit is the nearest cell.
pub struct Numbering {
    reach: u32,
    /// What the low side and the high side each add to a sight's number.
    terms: [Box<[u32; SIDE_KEYS]>; 2],
}

impl Numbering {
    pub fn new(reach: u32) -> Self {
        let term = |sign: i32, scale: u32| {
            let number = |key: u32| {
                let sight = Sight(key | key << (2 * WIDE_REACH + 2));
                let cells = (1..=reach as i32).map(|steps| sight.at(sign * steps));
                let digits = cells.take_while(|&code| code != WALL).zip(0..);
                digits.map(|(code, place)| (1 + u32::from(code)) * 3_u32.pow(place)).sum::<u32>()
            };
            Box::new(std::array::from_fn(|key| scale * number(key as u32)))
        };
        Self { reach, terms: [term(-1, Self::sides(reach)), term(1, 1)] }
    }

    /// How many things one side can hold.
    pub const fn sides(reach: u32) -> u32 {
        3_u32.pow(reach + 1) / 2
    }

    /// How many numbers there are.
    pub fn count(&self) -> usize {
        Self::sides(self.reach).pow(2) as usize
    }

    #[inline]
    pub fn of(&self, sight: Sight) -> usize {
        let (low, high) = (sight.0 as usize, sight.0 as usize >> (2 * WIDE_REACH + 2));
        (self.terms[0][low % SIDE_KEYS] + self.terms[1][high % SIDE_KEYS]) as usize
    }

    /// One sight for each number, in order. It has walls beyond the reach.
    pub fn sights(&self) -> impl Iterator<Item = Sight> {
        let sides = |sign: i32| {
            let side = move |length: u32, digits: u32| {
                let code = |i| if i < length { (digits / 3_u32.pow(i) % 3) as u8 } else { WALL };
                let add = |sight: Sight, i| sight.with(sign * (i as i32 + 1), code(i));
                (0..WIDE_REACH).fold(Sight(0), add).0
            };
            let of_length = move |length| (0..3_u32.pow(length)).map(move |d| side(length, d));
            (0..=self.reach).flat_map(of_length).collect::<Vec<u32>>()
        };
        let (low, high) = (sides(-1), sides(1));
        (0..self.count()).map(move |n| Sight(low[n / high.len()] | high[n % high.len()]))
    }
}
