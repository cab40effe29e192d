//! A network, laid out for the kernels.

use std::array::from_fn;

use super::Weights;
use super::dense::{ByteDense, Dense, OutputLayer, ValueOutput};
use super::layout::{
    BLOCK, CLOSE_LOGIT, CLOSE_MOVE, CLOSE_UP_WIDTH, CONTEXT, FIRST, LANES, LOGIT, MOVE, ONE,
    PARAMETER_ONE, PARAMETERS, PATTERN_ONE, POINT_PARAMETERS, POINT_WIDTH, SECOND, SPREADS,
    SUMMARY_WIDTH, TERMS, VALUE, WINDOW_BIAS_GAIN, WINDOW_BIASES, WINDOW_BLOCK, WINDOW_CLOSE_MOVE,
    WINDOW_CONTEXT, WINDOW_FIRST, WINDOW_MOVE,
};
use super::windows::WINDOW_KINDS;
use crate::game::Colour;
use crate::position::{PATTERN_SLOTS, Pattern, boxed_array};
use crate::simd::Aligned;

/// A point's or a pattern's vector: white's view, then black's.
pub type Vector = Aligned<[i8; POINT_WIDTH]>;

type VectorReader = ByteDense<{ POINT_WIDTH / 4 }>;
type SummaryReader = ByteDense<{ SUMMARY_WIDTH / 4 }>;

/// The layers after the points' vectors, for one side to move.
pub struct Readers {
    pub block: Dense,
    pub first: [Dense; 2],
    pub second: [Dense; 2],
    pub value: ValueOutput,
    /// Networks before version 3 have none.
    pub spreads: Option<[ValueOutput; 2]>,
    pub context: Dense,
    pub moves: VectorReader,
    pub logit: OutputLayer,
    pub close_move: ByteDense<{ CLOSE_UP_WIDTH / 4 }>,
    pub close_logit: OutputLayer,
    pub terms: [i32; 256],
    /// A network of version 1 has none.
    pub windows: Option<Box<WindowReaders>>,
}

impl Readers {
    fn new(parameters: &[i16], mover: Colour) -> Self {
        let term = |index| parameters[TERMS].get(index).copied().map_or(0, i32::from);
        Self {
            block: Dense::new(parameters, BLOCK, 0, mover),
            first: from_fn(|group| Dense::new(parameters, FIRST, group, mover)),
            // It reads no vector, so it has no halves to exchange.
            second: from_fn(|group| Dense::new(parameters, SECOND, group, Colour::White)),
            value: ValueOutput::new(parameters, VALUE, 0),
            spreads: (parameters.len() == PARAMETERS)
                .then(|| from_fn(|output| ValueOutput::new(parameters, SPREADS, output))),
            context: Dense::new(parameters, CONTEXT, 0, mover),
            moves: ByteDense::new(parameters, MOVE, 0, mover),
            logit: OutputLayer::new(parameters, LOGIT),
            close_move: ByteDense::new(parameters, CLOSE_MOVE, 0, mover),
            close_logit: OutputLayer::new(parameters, CLOSE_LOGIT),
            terms: from_fn(|index| term(index) * ONE / PARAMETER_ONE),
            windows: (parameters.len() > POINT_PARAMETERS)
                .then(|| Box::new(WindowReaders::new(parameters, mover))),
        }
    }
}

/// The windows' biases, and what the windows add to the other layers.
pub struct WindowReaders {
    /// By owner and kind.
    pub biases: Aligned<[[[i8; LANES]; 256]; 2]>,
    pub block: VectorReader,
    pub first: [SummaryReader; 2],
    pub context: [SummaryReader; 2],
    pub moves: VectorReader,
    pub close_move: VectorReader,
}

impl WindowReaders {
    fn new(parameters: &[i16], mover: Colour) -> Self {
        const DIVISOR: i32 = PARAMETER_ONE / (PATTERN_ONE * WINDOW_BIAS_GAIN);
        let byte = |bias: i16| (i32::from(bias) + DIVISOR / 2).div_euclid(DIVISOR).clamp(-127, 127);
        let mut biases = Aligned([[[0; LANES]; 256]; 2]);
        let stored = parameters[WINDOW_BIASES].as_chunks::<LANES>().0.chunks(WINDOW_KINDS);
        for (owner, kinds) in [mover, mover.opponent()].into_iter().zip(stored) {
            for (bias, stored) in biases[owner.index()].iter_mut().zip(kinds) {
                *bias = stored.map(|lane| byte(lane) as i8);
            }
        }
        Self {
            biases,
            block: ByteDense::new(parameters, WINDOW_BLOCK, 0, mover),
            first: from_fn(|group| ByteDense::new(parameters, WINDOW_FIRST, group, mover)),
            context: from_fn(|group| ByteDense::new(parameters, WINDOW_CONTEXT, group, mover)),
            moves: ByteDense::new(parameters, WINDOW_MOVE, 0, mover),
            close_move: ByteDense::new(parameters, WINDOW_CLOSE_MOVE, 0, mover),
        }
    }
}

/// A network, ready to evaluate with.
pub struct Network {
    pub(super) patterns: Box<[Vector; PATTERN_SLOTS]>,
    pub(super) readers: [Box<Readers>; 2],
}

impl Network {
    /// Lays `weights` out.
    pub fn new(weights: &Weights) -> Self {
        let [white, black] = Colour::BOTH.map(|colour| &weights.of(colour).patterns);
        let mut patterns = boxed_array(Aligned([0; POINT_WIDTH]));
        for (pattern, vector) in Pattern::all().zip(patterns.iter_mut()) {
            vector[..LANES].copy_from_slice(&white[pattern.index()]);
            vector[LANES..].copy_from_slice(&black[pattern.recoloured().index()]);
        }
        let readers = |mover| Box::new(Readers::new(&weights.of(mover).parameters, mover));
        Self { patterns, readers: Colour::BOTH.map(readers) }
    }
}
