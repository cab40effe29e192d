//! The NNUE accumulator: each point's vector and each tile's sum of them. It is updated lazily, and
//! only for the points that the changed stones touch.

use super::features::{CLOSE_SPAN, PLACES, SURROUNDINGS, TILES, global_features, place, tile};
use super::layout::{CONTEXT_WIDTH, PARTNER, POINT_WIDTH};
use super::network::{Network, Vector};
use super::windows::LiveWindows;
use crate::game::Colour;
use crate::position::{FixedRule, PATTERN_SLOTS, Point, PointSet, Position, boxed_array};
use crate::simd::Aligned;

pub type Sum = Aligned<[i16; POINT_WIDTH]>;

pub struct Accumulator {
    /// The stones that the rest is up to date with.
    stones: [PointSet; 2],
    /// The points whose vectors may be other than zero.
    active: PointSet,
    points: Box<[Vector; PLACES]>,
    tiles: [Sum; TILES],
    windows: LiveWindows,
    /// The stones that the windows are up to date with. Not every network reads them.
    window_stones: [PointSet; 2],
}

#[inline(always)]
fn set(
    points: &mut [Vector; PLACES],
    tiles: &mut [Sum; TILES],
    point: Point,
    vector: &[i8; POINT_WIDTH],
) {
    let old = std::mem::replace(&mut points[place(point)].0, *vector);
    let tile = &mut tiles[tile(point)];
    let mut sum = tile.0;
    for i in 0..POINT_WIDTH {
        sum[i] = sum[i].wrapping_add(vector[i].wrapping_sub(old[i]).into());
    }
    tile.0 = sum;
}

impl Accumulator {
    /// The vectors of an empty board, which has these windows.
    pub fn new(windows: LiveWindows) -> Self {
        Self {
            stones: [PointSet::EMPTY; 2],
            active: PointSet::EMPTY,
            points: boxed_array(Aligned([0; POINT_WIDTH])),
            tiles: [Aligned([0; POINT_WIDTH]); TILES],
            windows,
            window_stones: [PointSet::EMPTY; 2],
        }
    }

    /// The live windows, and the vectors by place.
    #[inline(always)]
    pub fn windows(&mut self) -> (&LiveWindows, &[Vector; PLACES]) {
        // A loop for each colour is quicker than one for both.
        for stone in (self.stones[0] ^ self.window_stones[0]).in_bulk() {
            self.windows.toggle(stone, Colour::White);
        }
        for stone in (self.stones[1] ^ self.window_stones[1]).in_bulk() {
            self.windows.toggle(stone, Colour::Black);
        }
        self.window_stones = self.stones;
        (&self.windows, &self.points)
    }

    #[inline(always)]
    pub fn of(&self, point: Point) -> &[i8; POINT_WIDTH] {
        &self.points[place(point)]
    }

    /// The sum of four tiles.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [usize; 4]) -> [i16; POINT_WIDTH] {
        let (a, b, c, d) = (self.tiles[a], self.tiles[b], self.tiles[c], self.tiles[d]);
        let mut block = [0; POINT_WIDTH];
        for i in 0..POINT_WIDTH {
            block[i] = a[i].wrapping_add(b[i]).wrapping_add(c[i]).wrapping_add(d[i]);
        }
        block
    }

    #[inline(always)]
    pub fn close_up(&self, point: Point) -> Aligned<[[i8; POINT_WIDTH]; 3]> {
        let span = &self.points[place(point) - CLOSE_SPAN / 2..][..CLOSE_SPAN];
        let mut sum = [0_u8; POINT_WIDTH];
        for place in SURROUNDINGS {
            for i in 0..POINT_WIDTH {
                sum[i] = sum[i].saturating_add(span[place][i] as u8);
            }
        }
        let [own, mut around, mut both] = [span[CLOSE_SPAN / 2].0; 3];
        for i in 0..POINT_WIDTH {
            around[i] = (sum[i] / 2) as i8;
        }
        for i in 0..POINT_WIDTH {
            both[i] = own[i].min(around[i ^ PARTNER]);
        }
        Aligned([own, around, both])
    }

    #[inline(always)]
    pub fn catch_up(&mut self, network: &Network, position: &Position<impl FixedRule>) {
        let stones = [position.stones(Colour::White), position.stones(Colour::Black)];
        let stones = [position.seen(stones[0]), position.seen(stones[1])];
        let mut stale = PointSet::EMPTY;
        for stone in ((stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1])).in_bulk() {
            stale = stale | stone.star();
        }
        self.stones = stones;
        // Occupied points, and those with no stone in sight, have the zero vector.
        let active = position.points_in_sight();
        let (points, tiles) = (&mut *self.points, &mut self.tiles);
        for point in ((stale & self.active) - active).in_bulk() {
            set(points, tiles, point, &[0; POINT_WIDTH]);
        }
        self.active = active;
        if network.has_diagonals {
            self.reread::<PATTERN_SLOTS>(network, position, stale & active);
        } else {
            self.reread::<0>(network, position, stale & active);
        }
    }

    /// Sums the vectors of `stale` afresh. Those of the diagonals begin at `DIAGONALS`: as a variable,
    /// that would cost the search 5% of its speed.
    #[inline(always)]
    fn reread<const DIAGONALS: usize>(
        &mut self,
        network: &Network,
        position: &Position<impl FixedRule>,
        stale: PointSet,
    ) {
        let (vectors, points, tiles) = (&*network.vectors, &mut *self.points, &mut self.tiles);
        for point in stale.in_bulk() {
            let [a, b, c, d] = position.patterns(point);
            let (a, b) = (&vectors[a.index()], &vectors[b.index()]);
            let (c, d) = (&vectors[DIAGONALS + c.index()], &vectors[DIAGONALS + d.index()]);
            let mut vector = [0; POINT_WIDTH];
            for i in 0..POINT_WIDTH {
                vector[i] = a[i].wrapping_add(b[i]).saturating_add(c[i].wrapping_add(d[i])).max(0);
            }
            set(points, tiles, point, &vector);
        }
    }

    /// Writes the context at the start of `inputs`.
    #[inline(always)]
    pub fn describe(&self, position: &Position<impl FixedRule>, inputs: &mut [i16]) {
        let mut total = [0_i16; POINT_WIDTH];
        for tile in &self.tiles {
            for i in 0..POINT_WIDTH {
                total[i] = total[i].saturating_add(tile[i]);
            }
        }
        inputs[..POINT_WIDTH].copy_from_slice(&total);
        inputs[POINT_WIDTH..CONTEXT_WIDTH].copy_from_slice(&global_features(position));
    }
}
