//! One sample's windows, forward and back. The mover's come first in every vector.

use gomoku::internals::eval::features::TILES;
use gomoku::internals::eval::layout::{
    DIAGONAL_BIASES, LANES, PATTERN_ONE, POINT_WIDTH, SUMMARY_DIVISOR, SUMMARY_WIDTH,
    WINDOW_BIAS_GAIN, WINDOW_BIASES,
};
use gomoku::internals::simd::Aligned;

use super::matrix::{add, add_scaled, clipped, rounded, take_if_highest, through_clipping};
use super::points::{CEILING, Points, Vector, ZERO};
use super::sample::{Sample, SeenWindow};

type Lanes = [f32; LANES];

const STEPS: f32 = PATTERN_ONE as f32;

pub struct Windows {
    biases: Vec<Aligned<Lanes>>,
    bias_gradients: Vec<Aligned<Lanes>>,
    outputs: Vec<Aligned<Lanes>>,
    tiles: [Vector; TILES],
    tile_gradients: [Vector; TILES],
    pub summary: [f32; SUMMARY_WIDTH],
    pub summary_gradient: [f32; SUMMARY_WIDTH],
    /// By the index of the point. Only the policy reads them, and they are empty until it asks.
    messages: Vec<Vector>,
    message_gradients: Vec<Vector>,
}

/// The `index`-th run of lanes.
#[inline(always)]
fn part(vector: &[f32], index: u8) -> &Lanes {
    &vector.as_chunks().0[usize::from(index)]
}

#[inline(always)]
fn part_mut(vector: &mut [f32], index: u8) -> &mut Lanes {
    &mut vector.as_chunks_mut().0[usize::from(index)]
}

/// The sum of the owner's lanes at a window's points. As a loop, the compiler does not vectorise it.
#[inline(always)]
fn sum_of_points(vectors: &[Vector], window: &SeenWindow) -> Lanes {
    let lanes = |nth: usize| part(&*vectors[usize::from(window.points[nth])], window.side);
    let mut sum = *lanes(0);
    add(&mut sum, lanes(1));
    add(&mut sum, lanes(2));
    add(&mut sum, lanes(3));
    sum
}

#[inline(always)]
fn add_to_points(vectors: &mut [Vector], window: &SeenWindow, lanes: &Lanes) {
    let mut add_to = |nth: usize| {
        add(part_mut(&mut *vectors[usize::from(window.points[nth])], window.side), lanes);
    };
    add_to(0);
    add_to(1);
    add_to(2);
    add_to(3);
}

/// Divides as the engine does, which drops the remainder and keeps to a byte.
#[inline(always)]
fn divided<const N: usize>(mut vector: [f32; N], divisor: f32) -> [f32; N] {
    for lane in &mut vector {
        *lane = (*lane * (STEPS / divisor)).floor() / STEPS;
    }
    clipped(vector, CEILING)
}

impl Windows {
    pub fn new(parameters: &[f32]) -> Self {
        let bias = |parameter: f32| {
            rounded(parameter * WINDOW_BIAS_GAIN as f32, STEPS).clamp(-CEILING, CEILING)
        };
        let straight = parameters[WINDOW_BIASES].as_chunks::<LANES>().0;
        let mut rows = straight.repeat(2);
        let added = parameters[DIAGONAL_BIASES].as_chunks().0;
        rows[straight.len()..].iter_mut().zip(added).for_each(|(row, added)| add(row, added));
        Self {
            biases: rows.iter().map(|row| Aligned(row.map(bias))).collect(),
            bias_gradients: vec![Aligned([0.0; LANES]); rows.len()],
            outputs: Vec::new(),
            tiles: [ZERO; TILES],
            tile_gradients: [ZERO; TILES],
            summary: [0.0; SUMMARY_WIDTH],
            summary_gradient: [0.0; SUMMARY_WIDTH],
            messages: Vec::new(),
            message_gradients: Vec::new(),
        }
    }

    pub fn add_gradient_to(&self, gradient: &mut [f32]) {
        let (straight, diagonal) = self.bias_gradients.split_at(self.bias_gradients.len() / 2);
        for (places, own) in
            [(WINDOW_BIASES, straight), (WINDOW_BIASES, diagonal), (DIAGONAL_BIASES, diagonal)]
        {
            for (row, own) in gradient[places].as_chunks_mut().0.iter_mut().zip(own) {
                add_scaled(row, WINDOW_BIAS_GAIN as f32, own);
            }
        }
    }

    /// Takes up `sample`, with no gradient yet.
    #[inline(always)]
    pub fn forward(&mut self, sample: &Sample, points: &Points) {
        self.messages.clear();
        self.message_gradients.clear();
        self.outputs.clear();
        self.tiles.fill(ZERO);
        self.tile_gradients.fill(ZERO);
        self.summary_gradient.fill(0.0);
        let (mut highest, mut total) = ([0.0; POINT_WIDTH], [0.0; POINT_WIDTH]);
        for window in &sample.windows {
            let mut sum = self.biases[usize::from(window.bias)].0;
            add(&mut sum, &sum_of_points(&points.vectors, window));
            let output = clipped(sum, CEILING);
            let mut top = *part(&highest, window.side);
            for i in 0..LANES {
                top[i] = if output[i] > top[i] { output[i] } else { top[i] };
            }
            *part_mut(&mut highest, window.side) = top;
            add(part_mut(&mut total, window.side), &output);
            add(part_mut(&mut *self.tiles[usize::from(window.tile)], window.side), &output);
            self.outputs.push(Aligned(output));
        }
        self.summary[..POINT_WIDTH].copy_from_slice(&highest);
        self.summary[POINT_WIDTH..].copy_from_slice(&divided(total, SUMMARY_DIVISOR.into()));
    }

    /// Gives each point half the sum of its windows.
    #[inline(always)]
    pub fn spread(&mut self, sample: &Sample) {
        for vectors in [&mut self.messages, &mut self.message_gradients] {
            vectors.resize(sample.points.len() + 1, ZERO);
        }
        for (window, output) in sample.windows.iter().zip(&self.outputs) {
            add_to_points(&mut self.messages, window, &divided(output.0, 2.0));
        }
        self.messages[0] = ZERO;
    }

    #[inline(always)]
    pub fn block(&self, tiles: [usize; 4]) -> [f32; POINT_WIDTH] {
        let mut sum = [0.0; POINT_WIDTH];
        for tile in tiles {
            add(&mut sum, &self.tiles[tile]);
        }
        divided(sum, 2.0)
    }

    #[inline(always)]
    pub fn add_block_gradient(
        &mut self,
        tiles: [usize; 4],
        block: &[f32; POINT_WIDTH],
        gradient: [f32; POINT_WIDTH],
    ) {
        let gradient = below_ceiling(gradient, block);
        for tile in tiles {
            add_scaled(&mut self.tile_gradients[tile], 0.5, &gradient);
        }
    }

    #[inline(always)]
    pub fn message(&self, index: usize) -> [f32; POINT_WIDTH] {
        clipped(self.messages[index].0, CEILING)
    }

    #[inline(always)]
    pub fn add_message_gradient(&mut self, index: usize, gradient: [f32; POINT_WIDTH]) {
        if index != 0 {
            let gradient = below_ceiling(gradient, &self.messages[index]);
            add_scaled(&mut self.message_gradients[index], 0.5, &gradient);
        }
    }

    /// Passes the gradient on to the biases and the points.
    #[inline(always)]
    pub fn backward(&mut self, sample: &Sample, points: &mut Points) {
        let mut to_highest = self.summary_gradient;
        let to_total = below_ceiling(self.summary_gradient, &self.summary);
        for (window, output) in sample.windows.iter().zip(&self.outputs) {
            let side = window.side;
            let mut gradient = *part(&*self.tile_gradients[usize::from(window.tile)], side);
            add_scaled(&mut gradient, 1.0 / f32::from(SUMMARY_DIVISOR), part(&to_total, 2 + side));
            let left = part_mut(&mut to_highest, side);
            add(&mut gradient, &take_if_highest(left, output, part(&self.summary, side)));
            if !self.message_gradients.is_empty() {
                add(&mut gradient, &sum_of_points(&self.message_gradients, window));
            }
            let gradient = through_clipping(gradient, output, CEILING);
            add(&mut self.bias_gradients[usize::from(window.bias)], &gradient);
            add_to_points(&mut points.gradients, window, &gradient);
        }
    }
}

/// The gradient of a sum that cannot be negative, from the one after it is cut off at the ceiling.
#[inline(always)]
fn below_ceiling<const N: usize>(mut gradient: [f32; N], sums: &[f32; N]) -> [f32; N] {
    for i in 0..N {
        gradient[i] = if sums[i] < CEILING { gradient[i] } else { 0.0 };
    }
    gradient
}
