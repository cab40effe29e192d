//! One sample's point vectors, the mover's view first, and the gradient that reaches them.

use gomoku::game::Colour;
use gomoku::internals::eval::features::{CLOSE_SPAN, PLACES, SURROUNDINGS, TILES};
use gomoku::internals::eval::layout::{
    CLOSE_UP_WIDTH, CONTEXT_WIDTH, LANES, ONE, PARTNER, PATTERN_ONE, POINT_WIDTH,
};
use gomoku::internals::simd::Aligned;

use super::matrix::{add, clipped, prefix};
use super::sample::Sample;

pub type Vector = Aligned<[f32; POINT_WIDTH]>;
pub type CloseUp = Aligned<[f32; CLOSE_UP_WIDTH]>;
pub const ZERO: Vector = Aligned([0.0; POINT_WIDTH]);

/// What a sum of points is multiplied by, on its way into a layer.
const POOL_SCALE: f32 = PATTERN_ONE as f32 / ONE as f32;
pub const CEILING: f32 = i8::MAX as f32 / PATTERN_ONE as f32;

pub struct Points {
    /// For each place, the index of its vector. The first vector is zero, for all the unseen.
    indices: [u16; PLACES],
    pub vectors: Vec<Vector>,
    pub gradients: Vec<Vector>,
    pub tiles: [Vector; TILES],
    pub tile_gradients: [Vector; TILES],
    pub context: [f32; CONTEXT_WIDTH],
    pub context_gradient: [f32; CONTEXT_WIDTH],
}

/// Puts the mover's view first, or back.
#[inline(always)]
fn viewed(vector: [f32; POINT_WIDTH], mover: Colour) -> [f32; POINT_WIDTH] {
    let mut turned = vector;
    if mover == Colour::Black {
        turned[..LANES].copy_from_slice(&vector[LANES..]);
        turned[LANES..].copy_from_slice(&vector[..LANES]);
    }
    turned
}

/// Exchanges each lane with its partner.
#[inline(always)]
fn partners(vector: &[f32; POINT_WIDTH]) -> [f32; POINT_WIDTH] {
    let mut turned = *vector;
    for start in (0..POINT_WIDTH).step_by(PARTNER) {
        turned[start..][..PARTNER].copy_from_slice(&vector[start ^ PARTNER..][..PARTNER]);
    }
    turned
}

/// The three parts of a close-up.
#[inline(always)]
fn parts(close_up: &[f32; CLOSE_UP_WIDTH]) -> [[f32; POINT_WIDTH]; 3] {
    let parts = close_up.as_chunks().0;
    [parts[0], parts[1], parts[2]]
}

impl Points {
    pub fn new() -> Self {
        Self {
            indices: [0; PLACES],
            vectors: Vec::new(),
            gradients: Vec::new(),
            tiles: [ZERO; TILES],
            tile_gradients: [ZERO; TILES],
            context: [0.0; CONTEXT_WIDTH],
            context_gradient: [0.0; CONTEXT_WIDTH],
        }
    }

    /// Takes up `sample`, with no gradient yet.
    #[inline(always)]
    pub fn forward(&mut self, sample: &Sample, patterns: &[Vector]) {
        self.indices.fill(0);
        self.tiles.fill(ZERO);
        self.vectors.clear();
        self.vectors.push(ZERO);
        for point in &sample.points {
            let mut sum = [0.0; POINT_WIDTH];
            for pattern in point.patterns {
                add(&mut sum, &patterns[usize::from(pattern)]);
            }
            let vector = viewed(clipped(sum, CEILING), sample.mover);
            add(&mut self.tiles[usize::from(point.tile)], &vector);
            self.indices[usize::from(point.place)] = self.vectors.len() as u16;
            self.vectors.push(Aligned(vector));
        }
        let mut total = [0.0; POINT_WIDTH];
        for tile in &mut self.tiles {
            tile.iter_mut().for_each(|lane| *lane *= POOL_SCALE);
            add(&mut total, tile);
        }
        self.context[..POINT_WIDTH].copy_from_slice(&total);
        self.context[POINT_WIDTH..].copy_from_slice(&sample.global_features);

        self.gradients.clear();
        self.gradients.resize(self.vectors.len(), ZERO);
        self.tile_gradients.fill(ZERO);
        self.context_gradient.fill(0.0);
    }

    #[inline(always)]
    pub fn index(&self, place: u16) -> usize {
        self.indices[usize::from(place)].into()
    }

    #[inline(always)]
    pub fn at(&self, place: u16) -> &[f32; POINT_WIDTH] {
        &self.vectors[self.index(place)]
    }

    #[inline(always)]
    pub fn add_gradient(&mut self, place: u16, gradient: &[f32; POINT_WIDTH]) {
        let index = self.index(place);
        if index != 0 {
            add(&mut self.gradients[index], gradient);
        }
    }

    #[inline(always)]
    pub fn close_up(&self, place: u16) -> CloseUp {
        let own = *self.at(place);
        let mut around = [0.0; POINT_WIDTH];
        for offset in SURROUNDINGS {
            add(&mut around, self.at(place + offset as u16 - CLOSE_SPAN as u16 / 2));
        }
        for lane in &mut around {
            *lane = (*lane / 2.0).clamp(0.0, CEILING);
        }
        let mut both = partners(&around);
        for i in 0..POINT_WIDTH {
            both[i] = if own[i] < both[i] { own[i] } else { both[i] };
        }
        Aligned(*prefix([own, around, both].as_flattened()))
    }

    #[inline(always)]
    pub fn add_close_up_gradient(
        &mut self,
        place: u16,
        close_up: &CloseUp,
        gradient: &[f32; CLOSE_UP_WIDTH],
    ) {
        let [own, around, _] = parts(close_up);
        let [mut to_own, mut to_around, mut to_both] = parts(gradient);
        let partner = partners(&around);
        for i in 0..POINT_WIDTH {
            let share = if own[i] < partner[i] { to_both[i] } else { 0.0 };
            to_own[i] += share;
            to_both[i] -= share;
        }
        add(&mut to_around, &partners(&to_both));
        for i in 0..POINT_WIDTH {
            to_around[i] = if around[i] < CEILING { to_around[i] / 2.0 } else { 0.0 };
        }
        self.add_gradient(place, &to_own);
        for offset in SURROUNDINGS {
            self.add_gradient(place + offset as u16 - CLOSE_SPAN as u16 / 2, &to_around);
        }
    }

    /// Passes the gradient on to the patterns.
    #[inline(always)]
    pub fn backward(&mut self, sample: &Sample, patterns_gradient: &mut [Vector]) {
        for tile in &mut self.tile_gradients {
            add(tile, prefix(&self.context_gradient));
        }
        for ((point, vector), own) in
            sample.points.iter().zip(&self.vectors[1..]).zip(&self.gradients[1..])
        {
            let pooled = &self.tile_gradients[usize::from(point.tile)];
            let mut gradient = [0.0; POINT_WIDTH];
            for i in 0..POINT_WIDTH {
                let through = pooled[i].mul_add(POOL_SCALE, own[i]);
                gradient[i] = if vector[i] > 0.0 && vector[i] < CEILING { through } else { 0.0 };
            }
            let gradient = viewed(gradient, sample.mover);
            for pattern in point.patterns {
                add(&mut patterns_gradient[usize::from(pattern)], &gradient);
            }
        }
    }
}
