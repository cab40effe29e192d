//! The network in floating point: its losses on a batch, and their gradient.
#![allow(clippy::inline_always)]

use gomoku::eval::features::{TILES, blocks};
use gomoku::eval::layout::{
    BLOCK, CONTEXT, CONTEXT_WIDTH, FIRST, HIDDEN_WIDTH, LANES, LOGIT, MOVE, ONE, PATTERN_ONE,
    POINT_WIDTH, SECOND, TERMS, VALUE, VALUE_WIDTH,
};
use gomoku::game::Colour;
use gomoku::simd::{Aligned, GROUP, Kernels, Task};

use super::fit::Losses;
use super::matrix::{Matrix, activate, add, through_activation};
use super::sample::Sample;

pub type Vector = Aligned<[f32; POINT_WIDTH]>;
const ZERO: Vector = Aligned([0.0; POINT_WIDTH]);

/// What a sum of points is multiplied by, on its way into a layer.
const POOL_SCALE: f32 = PATTERN_ONE as f32 / ONE as f32;
const POINT_CEILING: f32 = i8::MAX as f32 / PATTERN_ONE as f32;
/// The policy's loss counts this much against the value's. They share the patterns' vectors.
const POLICY_WEIGHT: f32 = 0.2;
/// A move less likely than this is too costly to learn from for what it teaches.
const NEGLIGIBLE: f32 = 0.002;

/// One pass over some samples.
pub struct Pass<'a> {
    pub samples: &'a [Sample],
    /// Each pattern's vector: white's view, then black's.
    pub patterns: &'a [Vector],
    pub parameters: &'a [f32],
    /// Where to add the patterns' gradient and write the parameters', if they are wanted.
    pub gradient: Option<(&'a mut [Vector], &'a mut [f32])>,
}

struct Layers<'a> {
    block: Matrix<POINT_WIDTH, GROUP>,
    first: Matrix<VALUE_WIDTH, HIDDEN_WIDTH>,
    second: Matrix<HIDDEN_WIDTH, HIDDEN_WIDTH>,
    value: Matrix<HIDDEN_WIDTH, 1>,
    context: Matrix<CONTEXT_WIDTH, GROUP>,
    moves: Matrix<POINT_WIDTH, GROUP>,
    logit: Matrix<GROUP, 1>,
    terms: &'a [f32],
    terms_gradient: Vec<f32>,
}

/// One sample's point vectors, the mover's view first, and the gradient that reaches them.
struct Points {
    vectors: Vec<Vector>,
    tiles: [Vector; TILES],
    context: [f32; CONTEXT_WIDTH],
    gradients: Vec<Vector>,
    tile_gradients: [Vector; TILES],
    context_gradient: [f32; CONTEXT_WIDTH],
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

#[inline(always)]
fn prefix<const N: usize>(vector: &[f32]) -> &[f32; N] {
    vector.first_chunk().expect("the vector is long enough")
}

impl Points {
    #[inline(always)]
    fn forward(sample: &Sample, patterns: &[Vector]) -> Self {
        let mut tiles = [ZERO; TILES];
        let mut vectors = Vec::with_capacity(sample.points.len());
        for point in &sample.points {
            let mut sum = [0.0; POINT_WIDTH];
            for pattern in point.patterns {
                add(&mut sum, &patterns[usize::from(pattern)]);
            }
            for lane in &mut sum {
                *lane = lane.clamp(0.0, POINT_CEILING);
            }
            let vector = viewed(sum, sample.mover);
            add(&mut tiles[usize::from(point.tile)], &vector);
            vectors.push(Aligned(vector));
        }
        let mut total = [0.0; POINT_WIDTH];
        for tile in &mut tiles {
            tile.iter_mut().for_each(|lane| *lane *= POOL_SCALE);
            add(&mut total, tile);
        }
        let mut context = [0.0; CONTEXT_WIDTH];
        context[..POINT_WIDTH].copy_from_slice(&total);
        context[POINT_WIDTH..].copy_from_slice(&sample.facts);
        let gradients = vec![ZERO; vectors.len()];
        Self {
            vectors,
            tiles,
            context,
            gradients,
            tile_gradients: [ZERO; TILES],
            context_gradient: [0.0; CONTEXT_WIDTH],
        }
    }

    #[inline(always)]
    fn backward(&mut self, sample: &Sample, patterns_gradient: &mut [Vector]) {
        for tile in &mut self.tile_gradients {
            add(tile, prefix(&self.context_gradient));
        }
        for ((point, vector), own) in sample.points.iter().zip(&self.vectors).zip(&self.gradients) {
            let pooled = &self.tile_gradients[usize::from(point.tile)];
            let mut gradient = [0.0; POINT_WIDTH];
            for i in 0..POINT_WIDTH {
                let passes = vector[i] > 0.0 && vector[i] < POINT_CEILING;
                let through = pooled[i].mul_add(POOL_SCALE, own[i]);
                gradient[i] = if passes { through } else { 0.0 };
            }
            let gradient = viewed(gradient, sample.mover);
            for pattern in point.patterns {
                add(&mut patterns_gradient[usize::from(pattern)], &gradient);
            }
        }
    }
}

impl<'a> Layers<'a> {
    fn new(parameters: &'a [f32]) -> Self {
        Self {
            block: Matrix::new(BLOCK, parameters),
            first: Matrix::new(FIRST, parameters),
            second: Matrix::new(SECOND, parameters),
            value: Matrix::new(VALUE, parameters),
            context: Matrix::new(CONTEXT, parameters),
            moves: Matrix::new(MOVE, parameters),
            logit: Matrix::new(LOGIT, parameters),
            terms: &parameters[TERMS],
            terms_gradient: vec![0.0; TERMS.len()],
        }
    }

    fn write_gradient(&self, gradient: &mut [f32]) {
        self.block.write_gradient(gradient);
        self.first.write_gradient(gradient);
        self.second.write_gradient(gradient);
        self.value.write_gradient(gradient);
        self.context.write_gradient(gradient);
        self.moves.write_gradient(gradient);
        self.logit.write_gradient(gradient);
        gradient[TERMS].copy_from_slice(&self.terms_gradient);
    }

    /// Returns the cross-entropy of the value against the target.
    #[inline(always)]
    fn learn_value(&mut self, sample: &Sample, points: &mut Points) -> f32 {
        let mut read_blocks = Vec::with_capacity(TILES);
        let mut pooled = [0.0; GROUP];
        for tiles in blocks(sample.size) {
            let mut block = [0.0; POINT_WIDTH];
            for tile in tiles {
                add(&mut block, &points.tiles[tile]);
            }
            let outputs = activate(self.block.forward(&block));
            add(&mut pooled, &outputs);
            read_blocks.push((tiles, block, outputs));
        }
        let mut inputs = [0.0; VALUE_WIDTH];
        inputs[..CONTEXT_WIDTH].copy_from_slice(&points.context);
        inputs[CONTEXT_WIDTH..].copy_from_slice(&pooled);
        let first = activate(self.first.forward(&inputs));
        let second = activate(self.second.forward(&first));
        let [logit] = self.value.forward(&second);

        let error = 1.0 / (1.0 + (-logit).exp()) - sample.target;
        let gradient = through_activation(self.value.backward(&second, &[error]), &second);
        let gradient = through_activation(self.second.backward(&first, &gradient), &first);
        let gradient = self.first.backward(&inputs, &gradient);
        add(&mut points.context_gradient, prefix(&gradient));
        for (tiles, block, outputs) in &read_blocks {
            let through = through_activation(*prefix(&gradient[CONTEXT_WIDTH..]), outputs);
            let block_gradient = self.block.backward(block, &through);
            for &tile in tiles {
                add(&mut points.tile_gradients[tile], &block_gradient);
            }
        }
        logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.target * logit
    }

    /// Returns the surprise at the search's move, and whether it was ranked first.
    #[inline(always)]
    fn learn_policy(&mut self, sample: &Sample, points: &mut Points) -> (f32, bool) {
        let context = self.context.forward(&points.context);
        let mut hiddens = Vec::with_capacity(sample.candidates.len());
        let mut odds = Vec::with_capacity(sample.candidates.len());
        for candidate in &sample.candidates {
            let vector = candidate.point.map_or(&ZERO, |point| &points.vectors[usize::from(point)]);
            let mut sums = self.moves.forward(vector);
            add(&mut sums, &context);
            let hidden = activate(sums);
            let terms: f32 =
                candidate.terms.iter().map(|&term| self.terms[usize::from(term)]).sum();
            odds.push(self.logit.forward(&hidden)[0] + terms);
            hiddens.push(hidden);
        }
        let highest = odds.iter().copied().fold(f32::MIN, f32::max);
        let shortfall = highest - odds[0];
        for logit in &mut odds {
            *logit = (*logit - highest).exp();
        }
        let total: f32 = odds.iter().sum();

        // The moves left out must not take their share of the push away from the search's move.
        let is_kept = |index: usize| index == 0 || odds[index] >= NEGLIGIBLE * total;
        let kept: f32 =
            (0..odds.len()).filter(|&index| is_kept(index)).map(|index| odds[index]).sum();
        let mut context_gradient = [0.0; GROUP];
        for (index, (candidate, hidden)) in sample.candidates.iter().zip(&hiddens).enumerate() {
            if !is_kept(index) {
                continue;
            }
            let error = POLICY_WEIGHT * (odds[index] / kept - f32::from(index == 0));
            candidate
                .terms
                .iter()
                .for_each(|&term| self.terms_gradient[usize::from(term)] += error);
            let gradient = through_activation(self.logit.backward(hidden, &[error]), hidden);
            add(&mut context_gradient, &gradient);
            if let Some(point) = candidate.point.map(usize::from) {
                points.gradients[point].0 = self.moves.backward(&points.vectors[point], &gradient);
            }
        }
        add(
            &mut points.context_gradient,
            &self.context.backward(&points.context, &context_gradient),
        );
        (shortfall + total.ln(), shortfall <= 0.0)
    }
}

impl Task for Pass<'_> {
    type Output = Losses;

    #[inline(always)]
    fn run(mut self, _: impl Kernels) -> Losses {
        let mut layers = Layers::new(self.parameters);
        let mut losses = Losses::default();
        for sample in self.samples {
            let mut points = Points::forward(sample, self.patterns);
            losses.add_value(layers.learn_value(sample, &mut points));
            if !sample.candidates.is_empty() {
                let (surprise, is_first) = layers.learn_policy(sample, &mut points);
                losses.add_policy(surprise, is_first);
            }
            if let Some((patterns_gradient, _)) = &mut self.gradient {
                points.backward(sample, patterns_gradient);
            }
        }
        if let Some((_, gradient)) = self.gradient {
            layers.write_gradient(gradient);
        }
        losses
    }
}
