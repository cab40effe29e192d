//! The value's layers, forward and back.

use std::array::from_fn;

use gomoku::internals::eval::features::{TILES, blocks};
use gomoku::internals::eval::layout::{
    BLOCK, CONTEXT_WIDTH, FIRST, HIDDEN_WIDTH, ONE, PEAKS, POINT_WIDTH, PRODUCT_WIDTH, PRODUCTS,
    SECOND, SPREADS, SUMMARY_WIDTH, USUAL_SPREAD, VALUE, VALUE_WIDTH, WINDOW_BLOCK, WINDOW_FIRST,
};
use gomoku::internals::simd::GROUP;

use super::matrix::{Matrix, activate, add, prefix, take_if_highest, through_activation};
use super::points::Points;
use super::sample::Sample;
use super::windows::Windows;

pub struct ValueHead {
    block: Matrix<POINT_WIDTH, GROUP>,
    first: Matrix<VALUE_WIDTH, HIDDEN_WIDTH>,
    window_block: Matrix<POINT_WIDTH, GROUP>,
    window_first: Matrix<SUMMARY_WIDTH, HIDDEN_WIDTH>,
    peaks: Matrix<GROUP, HIDDEN_WIDTH>,
    second: Matrix<HIDDEN_WIDTH, HIDDEN_WIDTH>,
    products: Matrix<PRODUCT_WIDTH, HIDDEN_WIDTH>,
    value: Matrix<HIDDEN_WIDTH, 1>,
    spreads: Matrix<HIDDEN_WIDTH, 2>,
}

/// The share of positions whose target lies beyond a spread.
const BEYOND: f32 = 0.2;
/// The spreads' loss counts this much against the value's.
const SPREAD_WEIGHT: f32 = 0.05;

/// The gradient of quantile regression, for a spread of so many `doublings` and a value that was `off`.
#[inline(always)]
fn spread_error(doublings: f32, off: f32) -> f32 {
    /// The engine tells no spreads apart beyond this, and some positions have no quantile.
    const MOST_DOUBLINGS: f32 = 4.5;
    let is_beyond = off > doublings.exp2() * (USUAL_SPREAD as f32 / ONE as f32);
    let error = BEYOND - f32::from(is_beyond);
    if doublings * error.signum() < -MOST_DOUBLINGS { 0.0 } else { SPREAD_WEIGHT * error }
}

/// The two hidden outputs that make a product.
#[inline(always)]
fn factors(product: usize) -> (usize, usize) {
    if product < HIDDEN_WIDTH {
        (product, product)
    } else {
        (product % GROUP, product % GROUP + GROUP)
    }
}

impl ValueHead {
    #[inline(always)]
    pub fn new(parameters: &[f32]) -> Self {
        Self {
            block: Matrix::new(BLOCK, parameters),
            first: Matrix::new(FIRST, parameters),
            window_block: Matrix::new(WINDOW_BLOCK, parameters),
            window_first: Matrix::new(WINDOW_FIRST, parameters),
            peaks: Matrix::new(PEAKS, parameters),
            second: Matrix::new(SECOND, parameters),
            products: Matrix::new(PRODUCTS, parameters),
            value: Matrix::new(VALUE, parameters),
            spreads: Matrix::new(SPREADS, parameters),
        }
    }

    pub fn write_gradient(&self, gradient: &mut [f32]) {
        self.block.write_gradient(gradient);
        self.first.write_gradient(gradient);
        self.window_block.write_gradient(gradient);
        self.window_first.write_gradient(gradient);
        self.peaks.write_gradient(gradient);
        self.second.write_gradient(gradient);
        self.products.write_gradient(gradient);
        self.value.write_gradient(gradient);
        self.spreads.write_gradient(gradient);
    }

    /// Gathers the gradient of the cross-entropy against the target, and returns that loss and the value.
    #[inline(always)]
    pub fn learn(
        &mut self,
        sample: &Sample,
        points: &mut Points,
        windows: &mut Windows,
    ) -> (f32, f32) {
        let (mut pooled, mut peaks) = ([0.0; GROUP], [0.0_f32; GROUP]);
        let mut read_blocks = Vec::with_capacity(TILES);
        for tiles in blocks(sample.size) {
            let mut block = [0.0; POINT_WIDTH];
            for tile in tiles {
                add(&mut block, &points.tiles[tile]);
            }
            let (mut sums, of_windows) = (self.block.forward(&block), windows.block(tiles));
            add(&mut sums, &self.window_block.forward(&of_windows));
            let outputs = activate(sums);
            add(&mut pooled, &outputs);
            peaks = from_fn(|i| peaks[i].max(outputs[i]));
            read_blocks.push((tiles, block, of_windows, outputs));
        }
        let mut inputs = [0.0; VALUE_WIDTH];
        inputs[..CONTEXT_WIDTH].copy_from_slice(&points.context);
        inputs[CONTEXT_WIDTH..].copy_from_slice(&pooled);
        let mut sums = self.first.forward(&inputs);
        add(&mut sums, &self.window_first.forward(&windows.summary));
        add(&mut sums, &self.peaks.forward(&peaks));
        let first = activate(sums);
        let products = activate(from_fn(|i| first[factors(i).0] * first[factors(i).1]));
        let mut sums = self.second.forward(&first);
        add(&mut sums, &self.products.forward(&products));
        let second = activate(sums);
        let [logit] = self.value.forward(&second);

        let value = 1.0 / (1.0 + (-logit).exp());
        let mut gradient = self.value.backward(&second, &[value - sample.target]);
        let [fall, rise] = self.spreads.forward(&second);
        let off = (sample.target / (1.0 - sample.target)).ln() - logit;
        let errors = [spread_error(fall, -off), spread_error(rise, off)];
        add(&mut gradient, &self.spreads.backward(&second, &errors));
        let gradient = through_activation(gradient, &second);
        let mut to_first = self.second.backward(&first, &gradient);
        let to_products =
            through_activation(self.products.backward(&products, &gradient), &products);
        for (product, gradient) in to_products.into_iter().enumerate() {
            let (a, b) = factors(product);
            to_first[a] += gradient * first[b];
            to_first[b] += gradient * first[a];
        }
        let gradient = through_activation(to_first, &first);
        let mut to_peaks = self.peaks.backward(&peaks, &gradient);
        add(
            &mut windows.summary_gradient,
            &self.window_first.backward(&windows.summary, &gradient),
        );
        let gradient = self.first.backward(&inputs, &gradient);
        add(&mut points.context_gradient, prefix(&gradient));
        let pooled_gradient = *prefix(&gradient[CONTEXT_WIDTH..]);
        for (tiles, block, of_windows, outputs) in &read_blocks {
            let mut gradient = take_if_highest(&mut to_peaks, outputs, &peaks);
            add(&mut gradient, &pooled_gradient);
            let gradient = through_activation(gradient, outputs);
            let to_windows = self.window_block.backward(of_windows, &gradient);
            windows.add_block_gradient(*tiles, of_windows, to_windows);
            let block_gradient = self.block.backward(block, &gradient);
            for &tile in tiles {
                add(&mut points.tile_gradients[tile], &block_gradient);
            }
        }
        (logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.target * logit, value)
    }
}
