//! The network's value of a position.

use super::accumulator::{Accumulator, Sum};
use super::evaluation::{Evaluation, Spread};
use super::layout::{
    CONTEXT_WIDTH, HIDDEN_LIMIT, HIDDEN_WIDTH, ONE, PARAMETER_ONE, POINT_WIDTH, PRODUCT_WIDTH,
    VALUE_WIDTH,
};
use super::network::{Network, Readers, Vector};
use super::window_layer::WindowLayer;
use crate::position::{FixedRule, Position};
use crate::simd::{Aligned, GROUP, Kernels, Task};

/// A block's tiles, and room for the sums of their points and of their windows.
pub struct Block {
    tiles: [usize; 4],
    points: Sum,
    windows: Vector,
}

impl Block {
    pub fn new(tiles: [usize; 4]) -> Self {
        Self { tiles, points: Aligned([0; POINT_WIDTH]), windows: Aligned([0; POINT_WIDTH]) }
    }

    #[inline(always)]
    fn read(&self, kernels: impl Kernels, readers: &Readers) -> [i16; GROUP] {
        let windows = readers.windows.as_deref().map(|readers| &readers.block);
        let mut added = [0; GROUP];
        // Much of a large board is out of every stone's sight.
        if self.points.iter().fold(0, |any, lane| any | lane) == 0
            && self.windows.iter().fold(0, |any, lane| any | lane) == 0
        {
            if let Some(layer) = windows {
                added = layer.add_bias(added);
            }
            return readers.block.apply(kernels, &[], added);
        }
        if let Some(layer) = windows {
            added = layer.sums(kernels, &*self.windows);
        }
        readers.block.apply(kernels, &self.points, added)
    }
}

#[inline(always)]
fn products(hidden: &[i16; HIDDEN_WIDTH]) -> [i16; PRODUCT_WIDTH] {
    let product = |a: usize, b: usize| {
        ((i32::from(hidden[a]) * i32::from(hidden[b])) >> ONE.ilog2()).min(HIDDEN_LIMIT) as i16
    };
    let mut products = [0; PRODUCT_WIDTH];
    for (i, square) in products[..HIDDEN_WIDTH].iter_mut().enumerate() {
        *square = product(i, i);
    }
    for (i, mixed) in products[HIDDEN_WIDTH..].iter_mut().enumerate() {
        *mixed = product(i, GROUP + i);
    }
    products
}

pub struct Value<'a, R> {
    pub network: &'a Network,
    pub accumulator: &'a mut Accumulator,
    pub windows: &'a mut WindowLayer,
    pub blocks: &'a mut [Block],
    pub position: &'a Position<R>,
}

impl<R: FixedRule> Task for Value<'_, R> {
    type Output = Evaluation;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> Evaluation {
        let Self { network, accumulator, windows, blocks, position } = self;
        accumulator.catch_up(network, position);
        let readers = network.readers(position);

        let mut inputs = [0; VALUE_WIDTH];
        accumulator.describe(position, &mut inputs);
        // All the blocks are summed before any is read, so that no read waits for a store.
        for block in blocks.iter_mut() {
            block.points.0 = accumulator.block(block.tiles);
        }
        let mut added = [[0; GROUP]; 2];
        if let Some(readers) = &readers.windows {
            windows.catch_up(readers, accumulator, position);
            for block in blocks.iter_mut() {
                block.windows.0 = windows.block(block.tiles);
            }
            for (added, layer) in added.iter_mut().zip(&readers.first) {
                *added = layer.sums(kernels, windows.summary());
            }
        }
        let (mut pooled, mut peaks) = ([0_i16; GROUP], [0_i16; GROUP]);
        for block in blocks.iter() {
            let outputs = block.read(kernels, readers);
            for i in 0..GROUP {
                pooled[i] = pooled[i].saturating_add(outputs[i]);
                peaks[i] = peaks[i].max(outputs[i]);
            }
        }
        inputs[CONTEXT_WIDTH..].copy_from_slice(&pooled);
        if let Some(layers) = &readers.peaks {
            for (added, layer) in added.iter_mut().zip(layers) {
                *added = layer.add_coarsely(kernels, &peaks, *added);
            }
        }

        let mut hidden = [0; HIDDEN_WIDTH];
        for (group, outputs) in hidden.as_chunks_mut().0.iter_mut().enumerate() {
            *outputs = readers.first[group].apply(kernels, &inputs, added[group]);
        }
        let mut sums = [[0; GROUP]; 2];
        if let Some(layers) = &readers.products {
            let products = products(&hidden);
            for (sums, layer) in sums.iter_mut().zip(layers) {
                *sums = layer.sums(kernels, &products);
            }
        }
        for (sums, layer) in sums.iter_mut().zip(&readers.second) {
            let own = layer.sums(kernels, &hidden);
            for i in 0..GROUP {
                sums[i] = sums[i].wrapping_add(own[i]) >> PARAMETER_ONE.ilog2();
            }
        }
        let value = readers.value.apply(kernels, sums);
        match &readers.spreads {
            Some([fall, rise]) => Evaluation {
                value,
                fall: Spread::of_doublings(fall.apply(kernels, sums)),
                rise: Spread::of_doublings(rise.apply(kernels, sums)),
            },
            None => Evaluation { value, ..Evaluation::EVEN },
        }
    }
}
