//! The network's dimensions and scales, shared with the trainer.

use std::ops::Range;

pub use super::features::ONE;
use super::features::{GLOBAL_FEATURES, MOVE_TERMS, STACKS};
use super::windows::WINDOW_KINDS;
use crate::simd::GROUP;

/// The numbers in a pattern's vector, as one colour sees it.
pub const LANES: usize = 32;
/// The numbers in a point's vector: the mover's view, then the opponent's.
pub const POINT_WIDTH: usize = 2 * LANES;
/// The width of the value's hidden layers.
pub const HIDDEN_WIDTH: usize = 2 * GROUP;
/// What the policy knows of the whole board: the sum of the points, then the global features.
pub const CONTEXT_WIDTH: usize = POINT_WIDTH + GLOBAL_FEATURES;
/// What the value knows: the context, then the sum of the blocks' outputs.
pub const VALUE_WIDTH: usize = CONTEXT_WIDTH + GROUP;
/// A close-up is what the policy's second stage reads of a point: its vector,
/// half the sum of those around it, and where both are high.
pub const CLOSE_UP_WIDTH: usize = 3 * POINT_WIDTH;
/// In that last part, lane `i` of the point meets lane `i ^ PARTNER` of its surroundings.
pub const PARTNER: usize = LANES / 2;
/// The moves whose first logit is within this of the best get a close-up.
pub const CLOSE_UP_GAP: i32 = 5 * ONE / 2;
/// What the whole board's windows come to: each lane's highest output, then a share of its total.
pub const SUMMARY_WIDTH: usize = 2 * POINT_WIDTH;
/// What that total is divided by.
pub const SUMMARY_DIVISOR: u16 = 8;
/// The first hidden layer's products: each output's square, then its first half times its second.
pub const PRODUCT_WIDTH: usize = HIDDEN_WIDTH + GROUP;

/// The spread of a value, for a network that gives none.
pub const USUAL_SPREAD: i32 = ONE / 2;

/// 1.0 in a pattern's or a point's vector.
pub const PATTERN_ONE: i32 = 32;
/// The bound on a pattern's numbers, so that two of them add up within a byte.
pub const PATTERN_LIMIT: i8 = 63;
/// The largest output of a hidden layer. Sixteen of them add up within 16 bits.
pub const HIDDEN_LIMIT: i32 = 8 * ONE - 1;
/// 1.0 in a stored parameter.
pub const PARAMETER_ONE: i32 = 1024;
/// 1.0 in the weights of the layers that read bytes, once they are cut to bytes too.
pub const BYTE_WEIGHT_ONE: i32 = 64;
/// A window's bias is this many times its parameter.
pub const WINDOW_BIAS_GAIN: i32 = 4;

/// A dense layer among the parameters: a row of weights for each input, then the biases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layer {
    start: usize,
    /// The number of inputs.
    pub inputs: usize,
    /// The number of outputs.
    pub outputs: usize,
}

impl Layer {
    const fn next(self, inputs: usize, outputs: usize) -> Self {
        Self { start: self.biases().end, inputs, outputs }
    }

    /// Where the weights are.
    pub const fn weights(self) -> Range<usize> {
        self.start..self.start + self.inputs * self.outputs
    }

    /// Where the biases are.
    pub const fn biases(self) -> Range<usize> {
        self.weights().end..self.weights().end + self.outputs
    }
}

/// Reads one block of the board.
pub const BLOCK: Layer = Layer { start: 0, inputs: POINT_WIDTH, outputs: GROUP };
/// The value's first hidden layer.
pub const FIRST: Layer = BLOCK.next(VALUE_WIDTH, HIDDEN_WIDTH);
/// The value's second hidden layer.
pub const SECOND: Layer = FIRST.next(HIDDEN_WIDTH, HIDDEN_WIDTH);
/// The whole board's share of the policy's hidden layer.
pub const CONTEXT: Layer = SECOND.next(CONTEXT_WIDTH, GROUP);
/// One point's share of the policy's hidden layer.
pub const MOVE: Layer = CONTEXT.next(POINT_WIDTH, GROUP);
/// The policy's output.
pub const LOGIT: Layer = MOVE.next(GROUP, 1);
/// Reads a close-up of a likely move.
pub const CLOSE_MOVE: Layer = LOGIT.next(CLOSE_UP_WIDTH, GROUP);
/// What that adds to the move's logit.
pub const CLOSE_LOGIT: Layer = CLOSE_MOVE.next(GROUP, 1);
/// The value's output: the logit of the mover's expected result.
pub const VALUE: Layer = CLOSE_LOGIT.next(HIDDEN_WIDTH, 1);
/// Where the terms added to a move's logit are.
pub const TERMS: Range<usize> = VALUE.biases().end..VALUE.biases().end + MOVE_TERMS;
/// The number of parameters of a network that reads no windows, as those of version 1 do not.
pub const POINT_PARAMETERS: usize = TERMS.end;

/// Where the bias of each kind of window is: the mover's, then the opponent's.
pub const WINDOW_BIASES: Range<usize> = TERMS.end..TERMS.end + 2 * WINDOW_KINDS * LANES;
/// What a block's windows add to [`BLOCK`].
pub const WINDOW_BLOCK: Layer =
    Layer { start: WINDOW_BIASES.end, inputs: POINT_WIDTH, outputs: GROUP };
/// What the summary of the windows adds to [`FIRST`].
pub const WINDOW_FIRST: Layer = WINDOW_BLOCK.next(SUMMARY_WIDTH, HIDDEN_WIDTH);
/// What it adds to [`MOVE`], and then to [`CLOSE_MOVE`].
pub const WINDOW_CONTEXT: Layer = WINDOW_FIRST.next(SUMMARY_WIDTH, 2 * GROUP);
/// What a move's own windows add to [`MOVE`].
pub const WINDOW_MOVE: Layer = WINDOW_CONTEXT.next(POINT_WIDTH, GROUP);
/// What they add to [`CLOSE_MOVE`].
pub const WINDOW_CLOSE_MOVE: Layer = WINDOW_MOVE.next(POINT_WIDTH, GROUP);
/// The number of parameters of a network that gives no spreads, as those of version 2 do not.
pub const WINDOW_PARAMETERS: usize = WINDOW_CLOSE_MOVE.biases().end;

/// The value's other outputs: how far a search may lower it, and how far raise it. Each is in doublings
/// of [`USUAL_SPREAD`].
pub const SPREADS: Layer = WINDOW_CLOSE_MOVE.next(HIDDEN_WIDTH, 2);
/// The number of parameters of a network with one stack of layers, as those of version 3 have.
pub const SPREAD_PARAMETERS: usize = SPREADS.biases().end;

/// What the highest of the blocks' outputs add to [`FIRST`].
pub const PEAKS: Layer = SPREADS.next(GROUP, HIDDEN_WIDTH);
/// What the products of that layer's outputs add to [`SECOND`].
pub const PRODUCTS: Layer = PEAKS.next(PRODUCT_WIDTH, HIDDEN_WIDTH);
/// Where the first stack's layers end.
pub const STACK_END: usize = PRODUCTS.biases().end;
/// What a diagonal window adds to each of [`WINDOW_BIASES`].
pub const DIAGONAL_BIASES: Range<usize> =
    STACK_END..STACK_END + WINDOW_BIASES.end - WINDOW_BIASES.start;
/// The tables among the first stack's layers, which all stacks share.
const SHARED: Range<usize> = TERMS.start..WINDOW_BIASES.end;
const STACK_SIZE: usize = STACK_END - (SHARED.end - SHARED.start);
/// The number of parameters, apart from the patterns' vectors.
pub const PARAMETERS: usize = DIAGONAL_BIASES.end + (STACKS - 1) * STACK_SIZE;

/// A later stack is stored as what it adds to the first. This gives the place of each of the first's
/// parameters, and the place of what `stack` adds to it.
pub fn additions(stack: usize) -> impl Iterator<Item = (usize, usize)> {
    let start = |later: usize| DIAGONAL_BIASES.end + later * STACK_SIZE;
    let added = start(stack.saturating_sub(1))..start(stack);
    (0..SHARED.start).chain(SHARED.end..STACK_END).zip(added)
}

/// The layers that a network has even if it reads no windows.
pub const POINT_LAYERS: [Layer; 9] =
    [BLOCK, FIRST, SECOND, CONTEXT, MOVE, LOGIT, CLOSE_MOVE, CLOSE_LOGIT, VALUE];
/// The layers whose weights are cut to bytes.
pub const BYTE_LAYERS: [Layer; 7] =
    [MOVE, CLOSE_MOVE, WINDOW_BLOCK, WINDOW_FIRST, WINDOW_CONTEXT, WINDOW_MOVE, WINDOW_CLOSE_MOVE];
