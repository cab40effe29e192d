//! A network, laid out for the kernels.

use std::array::from_fn;
use std::sync::Arc;

use super::dense::{ByteDense, Dense, OutputLayer, ValueOutput};
use super::features::{STACKS, stack};
use super::layout::{
    BLOCK, CLOSE_LOGIT, CLOSE_MOVE, CLOSE_UP_WIDTH, CONTEXT, DIAGONAL_BIASES, FIRST, LANES, LOGIT,
    MOVE, ONE, PARAMETER_ONE, PATTERN_ONE, PEAKS, POINT_PARAMETERS, POINT_WIDTH, PRODUCTS, SECOND,
    SPREAD_PARAMETERS, SPREADS, STACK_END, SUMMARY_WIDTH, TERMS, VALUE, WINDOW_BIAS_GAIN,
    WINDOW_BIASES, WINDOW_BLOCK, WINDOW_CLOSE_MOVE, WINDOW_CONTEXT, WINDOW_FIRST, WINDOW_MOVE,
};
use super::windows::WINDOW_KINDS;
use super::{View, Weights};
use crate::game::Colour;
use crate::position::{FixedRule, PATTERN_SLOTS, Pattern, Position, boxed_array};
use crate::simd::Aligned;

/// A point's or a pattern's vector: white's view, then black's.
pub type Vector = Aligned<[i8; POINT_WIDTH]>;

/// The biases of the windows along rows and columns, and then of the diagonal ones, by owner and kind.
pub type WindowBiases = [Aligned<[[[i8; LANES]; 256]; 2]>; 2];

type VectorReader = ByteDense<{ POINT_WIDTH / 4 }>;
type SummaryReader = ByteDense<{ SUMMARY_WIDTH / 4 }>;

/// One stack of the layers after the points' vectors, for one side to move.
pub struct Readers {
    pub block: Dense,
    pub first: [Dense; 2],
    pub second: [Dense; 2],
    /// Networks before version 4 have neither of these.
    pub peaks: Option<[Dense; 2]>,
    pub products: Option<[Dense; 2]>,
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
    fn new(parameters: &[i16], mover: Colour, biases: Option<Arc<WindowBiases>>) -> Self {
        let term = |index| parameters[TERMS].get(index).copied().map_or(0, i32::from);
        // These read no vector, so they have no halves to exchange.
        let hidden = |layer| from_fn(|group| Dense::new(parameters, layer, group, Colour::White));
        Self {
            block: Dense::new(parameters, BLOCK, 0, mover),
            first: from_fn(|group| Dense::new(parameters, FIRST, group, mover)),
            second: hidden(SECOND),
            peaks: (parameters.len() == STACK_END).then(|| hidden(PEAKS)),
            products: (parameters.len() == STACK_END).then(|| hidden(PRODUCTS)),
            value: ValueOutput::new(parameters, VALUE, 0),
            spreads: (parameters.len() >= SPREAD_PARAMETERS)
                .then(|| from_fn(|output| ValueOutput::new(parameters, SPREADS, output))),
            context: Dense::new(parameters, CONTEXT, 0, mover),
            moves: ByteDense::new(parameters, MOVE, 0, mover),
            logit: OutputLayer::new(parameters, LOGIT),
            close_move: ByteDense::new(parameters, CLOSE_MOVE, 0, mover),
            close_logit: OutputLayer::new(parameters, CLOSE_LOGIT),
            terms: from_fn(|index| term(index) * ONE / PARAMETER_ONE),
            windows: biases.map(|biases| Box::new(WindowReaders::new(parameters, mover, biases))),
        }
    }
}

/// The windows' biases, and what the windows add to the other layers.
pub struct WindowReaders {
    /// The stacks share them.
    pub biases: Arc<WindowBiases>,
    pub block: VectorReader,
    pub first: [SummaryReader; 2],
    pub context: [SummaryReader; 2],
    pub moves: VectorReader,
    pub close_move: VectorReader,
}

impl WindowReaders {
    fn new(parameters: &[i16], mover: Colour, biases: Arc<WindowBiases>) -> Self {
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

fn window_biases(parameters: &[i16], mover: Colour) -> Arc<WindowBiases> {
    const DIVISOR: i32 = PARAMETER_ONE / (PATTERN_ONE * WINDOW_BIAS_GAIN);
    let mut biases: Box<WindowBiases> = boxed_array(Aligned([[[0; LANES]; 256]; 2]));
    let [straight, diagonal] = &mut *biases;
    for (index, &bias) in parameters[WINDOW_BIASES].iter().enumerate() {
        let (row, lane) = (index / LANES, index % LANES);
        let (owner, kind) = ([mover, mover.opponent()][row / WINDOW_KINDS], row % WINDOW_KINDS);
        let added = parameters.get(DIAGONAL_BIASES.start + index).copied().unwrap_or(0);
        for (biases, added) in [(&mut *straight, 0), (&mut *diagonal, i32::from(added))] {
            let byte = (i32::from(bias) + added + DIVISOR / 2).div_euclid(DIVISOR);
            biases[owner.index()][kind][lane] = byte.clamp(-127, 127) as i8;
        }
    }
    biases.into()
}

/// A network with one stack has it in every place.
fn stacks(view: &View, mover: Colour) -> [Arc<Readers>; STACKS] {
    let has_windows = view.parameters.len() > POINT_PARAMETERS;
    let biases = has_windows.then(|| window_biases(&view.parameters, mover));
    let stacks: Vec<_> = (0..STACKS)
        .map_while(|stack| view.of_stack(stack))
        .map(|parameters| Arc::new(Readers::new(&parameters, mover, biases.clone())))
        .collect();
    from_fn(|stack| Arc::clone(&stacks[stack % stacks.len()]))
}

fn lay_out(weights: &Weights, lanes: fn(&View, usize) -> [i8; LANES], vectors: &mut [Vector]) {
    let [white, black] = Colour::BOTH.map(|colour| weights.of(colour));
    for (pattern, vector) in Pattern::all().zip(vectors) {
        vector[..LANES].copy_from_slice(&lanes(white, pattern.index()));
        vector[LANES..].copy_from_slice(&lanes(black, pattern.recoloured().index()));
    }
}

/// A network, ready to evaluate with.
pub struct Network {
    /// The patterns' vectors, and then the same on a diagonal.
    pub(super) vectors: Box<[Vector; 2 * PATTERN_SLOTS]>,
    /// Networks before version 4 read every line alike, and leave that second half empty.
    pub(super) has_diagonals: bool,
    /// By mover and stack.
    readers: [[Arc<Readers>; STACKS]; 2],
}

impl Network {
    /// Lays `weights` out.
    pub fn new(weights: &Weights) -> Self {
        let has_diagonals = !weights.of(Colour::White).diagonals.is_empty();
        let mut vectors = boxed_array(Aligned([0; POINT_WIDTH]));
        lay_out(weights, |view, pattern| view.patterns[pattern], &mut vectors[..]);
        if has_diagonals {
            lay_out(weights, View::diagonal, &mut vectors[PATTERN_SLOTS..]);
        }
        let readers = Colour::BOTH.map(|mover| stacks(weights.of(mover), mover));
        Self { vectors, has_diagonals, readers }
    }

    #[inline(always)]
    pub(super) fn readers(&self, position: &Position<impl FixedRule>) -> &Readers {
        &self.readers[position.to_move().index()][stack(position)]
    }
}
