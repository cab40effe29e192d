//! The network's inputs beside the line patterns, shared with the trainer.

use crate::game::{Cell, Colour, Size};
use crate::position::{FixedRule, Point, Position, SLOTS, Threat, ThreatPair};

/// 1.0 in a layer's inputs and outputs, in a score and in a policy logit. Sums of points are read
/// at this scale as they are, which divides them by 8.
pub const ONE: i32 = 256;

/// The side of a tile. A block is two tiles by two, so blocks overlap.
const TILE_SIDE: usize = 4;
const TILES_ACROSS: usize = (Size::MAX_SIDE as usize).div_ceil(TILE_SIDE);
/// The number of tiles on the largest board.
pub const TILES: usize = TILES_ACROSS * TILES_ACROSS;
/// The number of inputs that describe the whole position.
pub const GLOBAL_FEATURES: usize = 16;

/// Moves this far apart, or farther, count as unrelated.
const FAR: usize = 5;
/// One for each distance in rows and columns, and one for no earlier move.
const OFFSETS: usize = (FAR + 1) * (FAR + 1) + 1;
const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
/// The number of terms that [`MoveTerms`] chooses from.
pub const MOVE_TERMS: usize = THREAT_PAIRS + 2 * OFFSETS;

const TILE_BY_POINT: [u8; SLOTS] = {
    let mut tiles = [0; SLOTS];
    let mut index = 0;
    while index < SLOTS {
        let cell = Point::from_index(index).cell();
        tiles[index] =
            (cell.row as usize / TILE_SIDE * TILES_ACROSS + cell.col as usize / TILE_SIDE) as u8;
        index += 1;
    }
    tiles
};

/// The tile that holds `point`.
#[inline(always)]
pub const fn tile(point: Point) -> usize {
    TILE_BY_POINT[point.index()] as usize
}

/// The four tiles of each block on a board of `size`.
pub fn blocks(size: Size) -> Vec<[usize; 4]> {
    blocks_between([Cell::new(0, 0), Cell::new(size.rows() - 1, size.cols() - 1)])
}

/// The same for the rectangle with these corners.
pub(super) fn blocks_between([first, last]: [Cell; 2]) -> Vec<[usize; 4]> {
    let across = |from: u8, to: u8| usize::from(from) / TILE_SIDE..usize::from(to) / TILE_SIDE;
    across(first.row, last.row)
        .flat_map(|row| across(first.col, last.col).map(move |col| row * TILES_ACROSS + col))
        .map(|corner| [0, 1, TILES_ACROSS, TILES_ACROSS + 1].map(|step| corner + step))
        .collect()
}

/// How far along each line a close-up sees.
const CLOSE_REACH: usize = 3;
pub(super) const PLACE_STRIDE: usize = Size::MAX_SIDE as usize + CLOSE_REACH;
/// The number of places. There is room for a window from each of [`SLOTS`] places after the first
/// point's, which spares a bounds check.
pub const PLACES: usize = CLOSE_SPAN / 2 + SLOTS + 4 * (PLACE_STRIDE + 1);
/// The span of the places that a close-up sees, with the point in its middle.
pub const CLOSE_SPAN: usize = 2 * CLOSE_REACH * (PLACE_STRIDE + 1) + 1;
/// Where in that span the surroundings are.
pub const SURROUNDINGS: [usize; 8 * CLOSE_REACH] = {
    let steps = [1, PLACE_STRIDE - 1, PLACE_STRIDE, PLACE_STRIDE + 1];
    let mut places = [0; 8 * CLOSE_REACH];
    let mut i = 0;
    while i < places.len() / 2 {
        let offset = steps[i % 4] * (i / 4 + 1);
        (places[2 * i], places[2 * i + 1]) = (CLOSE_SPAN / 2 - offset, CLOSE_SPAN / 2 + offset);
        i += 1;
    }
    places
};

const PLACE_BY_POINT: [u16; SLOTS] = {
    let mut places = [0; SLOTS];
    let mut index = 0;
    while index < SLOTS {
        let cell = Point::from_index(index).cell();
        places[index] =
            (cell.row as usize * PLACE_STRIDE + cell.col as usize + CLOSE_SPAN / 2) as u16;
        index += 1;
    }
    places
};

/// A point's index in a grid with margins, where a close-up never falls off or wraps round.
#[inline(always)]
pub const fn place(point: Point) -> usize {
    PLACE_BY_POINT[point.index()] as usize
}

/// How many strong threats each side has, and how much room is left, in units of [`ONE`].
#[inline(always)]
pub fn global_features(position: &Position<impl FixedRule>) -> [i16; GLOBAL_FEATURES] {
    const COUNTED: [Threat; 6] = [
        Threat::SupportedThree,
        Threat::DoubleThree,
        Threat::Four,
        Threat::SupportedFour,
        Threat::FourThree,
        Threat::WinningFour,
    ];
    // A digit for each count, from the right. The first threat of a kind says the most.
    const BY_COUNT: u32 = 0xba98_7640;

    let mut global_features = [0; GLOBAL_FEATURES];
    for (side, colour) in
        [position.to_move(), position.to_move().opponent()].into_iter().enumerate()
    {
        for (kind, threat) in COUNTED.into_iter().enumerate() {
            let count = position.counts(colour).of(threat).min(7);
            global_features[side * COUNTED.len() + kind] =
                ((BY_COUNT >> (4 * count) & 15) as i32 * ONE / 8) as i16;
        }
    }
    let (size, empty) = position.seen_room();
    let (rows, cols, empty) = (i32::from(size.rows()), i32::from(size.cols()), empty as i32);
    global_features[12] = ((rows.min(cols).min(15) - 10) * ONE / 4) as i16;
    global_features[13] = ((rows.max(cols) - 14) * ONE / 8) as i16;
    global_features[14] = ((empty.min(256) - 128) * ONE / 128) as i16;
    global_features[15] = ((rows * cols - empty).min(128) * ONE / 64) as i16;
    global_features
}

/// How many stacks of layers a network has.
pub const STACKS: usize = 3;

/// The stack that reads a position, by what the mover faces: no quick win, a four-three, or a winning four.
#[inline(always)]
pub fn stack(position: &Position<impl FixedRule>) -> usize {
    let threats = position.counts(position.to_move().opponent());
    usize::from(threats.reach(Threat::FourThree)) + usize::from(threats.reach(Threat::WinningFour))
}

/// Rows this far apart on a grid let the difference of two places stand for one offset.
const GRID: usize = 2 * Size::MAX_SIDE as usize;
const GRID_CENTRE: usize = (GRID + 1) * Size::MAX_SIDE as usize;
/// Where the differences from a move that was never made fall.
const GRID_NOWHERE: usize = GRID * GRID;

static OFFSET_BY_DIFFERENCE: [u8; 4096] = {
    let mut offsets = [OFFSETS as u8 - 1; 4096];
    let mut place = 0;
    while place < GRID_NOWHERE {
        let (rows, cols) = ((place / GRID).abs_diff(GRID / 2), (place % GRID).abs_diff(GRID / 2));
        let (rows, cols) =
            (if rows < FAR { rows } else { FAR }, if cols < FAR { cols } else { FAR });
        offsets[place] = (rows * (FAR + 1) + cols) as u8;
        place += 1;
    }
    offsets
};

#[inline(always)]
fn grid_place(point: Point) -> usize {
    point.index() + usize::from(point.cell().row) * (GRID - Size::MAX_SIDE as usize)
}

/// By the mover, and the byte of a pair of threats.
static TERM_BY_THREATS: [[u8; 256]; 2] = {
    let (mut terms, mut pair) = ([[0; _]; 2], 0);
    while pair < terms[0].len() {
        let threats = ThreatPair(pair as u8);
        let (white, black) = (threats.number(Colour::White), threats.number(Colour::Black));
        terms[0][pair] = white * Threat::COUNT as u8 + black;
        terms[1][pair] = black * Threat::COUNT as u8 + white;
        pair += 1;
    }
    terms
};

/// Picks the terms for a move's logit: its threats for both sides, and its distance from each of
/// the last two moves.
pub struct MoveTerms<'a, R> {
    position: &'a Position<R>,
    by_threats: &'a [u8; 256],
    origins: [usize; 2],
}

impl<'a, R: FixedRule> MoveTerms<'a, R> {
    /// The terms for moves in `position`.
    #[inline(always)]
    pub fn new(position: &'a Position<R>) -> Self {
        let origin = |earlier: Option<Point>| {
            earlier.map_or(GRID_NOWHERE, |point| GRID_CENTRE - grid_place(point))
        };
        let by_threats = &TERM_BY_THREATS[position.to_move().index()];
        Self { position, by_threats, origins: position.recent_moves().map(origin) }
    }

    /// Three numbers below [`MOVE_TERMS`].
    #[inline(always)]
    pub fn of(&self, point: Point) -> [u8; 3] {
        let offset = |origin| {
            OFFSET_BY_DIFFERENCE[(origin + grid_place(point)) % OFFSET_BY_DIFFERENCE.len()]
        };
        [
            self.by_threats[usize::from(self.position.threats(point).0)],
            THREAT_PAIRS as u8 + offset(self.origins[0]),
            (THREAT_PAIRS + OFFSETS) as u8 + offset(self.origins[1]),
        ]
    }
}
