//! The numbers that training fits, and their rounding to a stored network.

use std::array::from_fn;

use gomoku::game::{Colour, Rule};
use gomoku::internals::eval::features::STACKS;
use gomoku::internals::eval::layout::{
    BLOCK, CLOSE_MOVE, CONTEXT, FIRST, HIDDEN_WIDTH, LANES, Layer, MOVE, PARAMETER_ONE, PARAMETERS,
    PATTERN_LIMIT, PATTERN_ONE, PEAKS, POINT_LAYERS, POINT_PARAMETERS, PRODUCTS, SECOND,
    WINDOW_BIAS_GAIN, WINDOW_BLOCK, WINDOW_CLOSE_MOVE, WINDOW_CONTEXT, WINDOW_FIRST, WINDOW_MOVE,
    additions,
};
use gomoku::internals::eval::windows::{WINDOW_KINDS, stones_of_kind};
use gomoku::internals::eval::{View, Weights};
use gomoku::internals::position::{PATTERNS, Pattern};
use gomoku::internals::simd::{GROUP, InstructionSet, Kernels, Task};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::adam::{Fitted, StepSize};
use super::backprop::Pass;
use super::losses::Losses;
use super::matrix::{BYTE_LIMIT, add};
use super::pattern_parts::{PatternParts, SHAPES, SHARED_PARTS, factor_out, parts_of};
use super::points::{Vector, ZERO};
use super::sample::Sample;
use super::soap::Soap;

/// A view has a table of the patterns' parts, and one of what a diagonal line adds to them.
const TABLES: usize = 2;

/// The fitted numbers are those of each view in turn.
pub struct Model {
    views: usize,
    parts: Vec<PatternParts>,
    shared: Fitted,
    /// They step the hidden layers among the parameters.
    units: Vec<Soap>,
    own: Fitted,
    parameters: Fitted,
    /// The patterns' vectors, and then the same on a diagonal, rounded as the engine will see them.
    vectors: Vec<Vector>,
    /// The parameters, rounded as they will be stored. The engine rounds some of them again, and
    /// twice is not the same as once.
    stored: Vec<f32>,
    /// One for each thread.
    gradients: Vec<Gradient>,
}

/// The gradient of some samples.
#[derive(Clone)]
struct Gradient {
    vectors: Vec<Vector>,
    parameters: Vec<f32>,
}

impl Gradient {
    /// Adds up `parts` in the first, and clears the others' vectors.
    fn sum(parts: &mut [Self]) {
        if parts.len() > 1 {
            let (low, high) = parts.split_at_mut(parts.len() / 2);
            rayon::join(|| Self::sum(low), || Self::sum(high));
            let (sum, part) = (&mut low[0], &mut high[0]);
            for (sum, part) in sum.vectors.iter_mut().zip(&mut part.vectors) {
                add(&mut sum.0, &std::mem::replace(part, ZERO).0);
            }
            sum.parameters.iter_mut().zip(&part.parameters).for_each(|(sum, part)| *sum += part);
        }
    }
}

#[inline(always)]
fn rows(values: &[f32]) -> &[[f32; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
fn rows_mut(values: &mut [f32]) -> &mut [[f32; LANES]] {
    values.as_chunks_mut().0
}

/// Colours that play by different rules each get a view.
fn views_under(rule: Rule) -> usize {
    if rule.restricts(Colour::White) { 2 } else { 1 }
}

/// Brings the parameters of an earlier version up to date. New layers begin with no say, and the windows
/// with biases that leave each lane active in some and not in others.
fn add_missing_layers(parameters: &mut Vec<f32>) {
    if parameters.len() == POINT_PARAMETERS {
        for kind in (0..2 * WINDOW_KINDS).map(|row| row % WINDOW_KINDS) {
            let typical = -(1.0 + stones_of_kind(kind) as f32) / (4 * WINDOW_BIAS_GAIN) as f32;
            parameters.extend((0..LANES).map(|lane| typical * (0.5 + (lane % 8) as f32 / 7.0)));
        }
    }
    parameters.resize(PARAMETERS, 0.0);
}

/// The units whose inputs rise and fall together, in one stack of one view: each with the weights of all the
/// layers that add up in it, and a bias.
fn units(view: usize, stack: usize) -> [Soap; 5] {
    let mut places: Vec<usize> = (0..PARAMETERS).collect();
    additions(stack).for_each(|(place, added)| places[place] = added);
    let soap = |outputs: usize, parts: &[(Layer, usize)]| {
        let unit = |output: usize| {
            let weights = parts.iter().flat_map(|&(layer, first)| {
                layer.weights().skip(first + output).step_by(layer.outputs)
            });
            let bias = parts[0].0.biases().start + output;
            weights.chain([bias]).map(|place| view * PARAMETERS + places[place]).collect()
        };
        Soap::new((0..outputs).map(unit))
    };
    [
        soap(GROUP, &[(BLOCK, 0), (WINDOW_BLOCK, 0)]),
        soap(HIDDEN_WIDTH, &[(FIRST, 0), (WINDOW_FIRST, 0), (PEAKS, 0)]),
        soap(HIDDEN_WIDTH, &[(SECOND, 0), (PRODUCTS, 0)]),
        soap(GROUP, &[(MOVE, 0), (WINDOW_MOVE, 0), (CONTEXT, 0), (WINDOW_CONTEXT, 0)]),
        soap(GROUP, &[(CLOSE_MOVE, 0), (WINDOW_CLOSE_MOVE, 0), (WINDOW_CONTEXT, GROUP)]),
    ]
}

impl Model {
    fn new(shared: Vec<f32>, own: Vec<f32>, parameters: Vec<f32>) -> Self {
        let views = parameters.len() / PARAMETERS;
        let mut model = Self {
            views,
            parts: Pattern::all().map(parts_of).collect(),
            shared: Fitted::new(shared),
            units: (0..views * STACKS).flat_map(|nth| units(nth / STACKS, nth % STACKS)).collect(),
            own: Fitted::new(own),
            parameters: Fitted::new(parameters),
            vectors: vec![ZERO; TABLES * PATTERNS],
            stored: Vec::new(),
            gradients: Vec::new(),
        };
        model.round();
        model
    }

    /// A network that knows nothing.
    pub fn random(rule: Rule, rng: &mut impl Rng) -> Self {
        let mut shared = vec![0.0; TABLES * SHARED_PARTS * LANES];
        shared[..2 * SHAPES * LANES].fill_with(|| rng.random_range(-0.1..0.1));
        let mut parameters = vec![0.0; POINT_PARAMETERS];
        for layer in POINT_LAYERS {
            let bound = (2.0 / layer.inputs as f32).sqrt();
            parameters[layer.weights()].fill_with(|| rng.random_range(-bound..bound));
        }
        add_missing_layers(&mut parameters);
        let views = views_under(rule);
        Self::new(
            shared.repeat(views),
            vec![0.0; views * TABLES * PATTERNS * LANES],
            parameters.repeat(views),
        )
    }

    /// A stored network, to train further under `rule`. What its patterns share is factored out
    /// again, so that decay does not wear it away.
    pub fn from_weights(rule: Rule, weights: &Weights) -> Self {
        let (mut shared, mut own, mut parameters) = (Vec::new(), Vec::new(), Vec::new());
        for &colour in &Colour::BOTH[..views_under(rule)] {
            let view = weights.of(colour);
            let scaled = |&weight: &i8| f32::from(weight) / PATTERN_ONE as f32;
            for table in [&view.patterns, &view.diagonals] {
                let mut lanes: Vec<f32> = table.as_flattened().iter().map(scaled).collect();
                lanes.resize(PATTERNS * LANES, 0.0);
                shared.extend(factor_out(rows_mut(&mut lanes)));
                own.extend(lanes);
            }
            let mut rest =
                view.parameters.iter().map(|&p| f32::from(p) / PARAMETER_ONE as f32).collect();
            add_missing_layers(&mut rest);
            parameters.extend(rest);
        }
        Self::new(shared, own, parameters)
    }

    pub fn to_weights(&self) -> Weights {
        let stored = |parameter: &f32| (parameter * PARAMETER_ONE as f32) as i16;
        let view = |(view, parameters): (usize, &[f32])| {
            let lanes = |table: usize, pattern: usize| {
                let seen = if view == 0 { pattern } else { self.parts[pattern].recoloured };
                let lanes = rows(&*self.vectors[table * PATTERNS + seen])[view];
                lanes.map(|lane| (lane * PATTERN_ONE as f32) as i8)
            };
            let added = |pattern: usize| {
                let [straight, diagonal] = [0, 1].map(|table| lanes(table, pattern));
                from_fn(|lane| diagonal[lane] - straight[lane])
            };
            View {
                patterns: (0..PATTERNS).map(|pattern| lanes(0, pattern)).collect(),
                diagonals: (0..PATTERNS).map(added).collect(),
                parameters: parameters.iter().map(stored).collect(),
            }
        };
        Weights { views: self.stored.chunks(PARAMETERS).enumerate().map(view).collect() }
    }

    pub fn losses(&self, samples: &[Sample]) -> Losses {
        let (patterns, parameters) = (&self.vectors, &self.stored);
        let pass = |samples| Pass { samples, patterns, parameters, gradient: None };
        samples.par_chunks(1024).map(|samples| InstructionSet::best().run(pass(samples))).sum()
    }

    /// Takes one step down the gradient of `samples`, and returns their losses before it.
    pub fn learn(&mut self, samples: &[Sample], rate: f32) -> Losses {
        /// With fewer samples than this, a thread's gradient costs more to add up than it saves.
        const LEAST_SHARE: usize = 64;
        let share = samples.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE);
        let count = self.parameters.values.len();
        let blank =
            || Gradient { vectors: vec![ZERO; TABLES * PATTERNS], parameters: vec![0.0; count] };
        self.gradients.resize_with(samples.len().div_ceil(share).max(1), blank);

        let (patterns, parameters) = (&self.vectors, &self.stored);
        let shares = samples.par_chunks(share).zip(&mut self.gradients);
        let losses = shares.map(|(samples, own)| {
            let gradient = Some((&mut own.vectors[..], &mut own.parameters[..]));
            InstructionSet::best().run(Pass { samples, patterns, parameters, gradient })
        });
        let losses = losses.sum();
        Gradient::sum(&mut self.gradients);
        InstructionSet::best().run(Update { model: self, rate });
        losses
    }

    #[inline(always)]
    fn round(&mut self) {
        let steps = PARAMETER_ONE as f32;
        self.stored.clone_from(&self.parameters.values);
        for parameter in &mut self.stored {
            *parameter = (*parameter * steps).round_ties_even() / steps;
        }
        let (one, limit) = (PATTERN_ONE as f32, f32::from(PATTERN_LIMIT));
        for view in 0..self.views {
            let own = &rows(&self.own.values)[view * TABLES * PATTERNS..];
            let shared = &rows(&self.shared.values)[view * TABLES * SHARED_PARTS..];
            for (pattern, parts_of) in self.parts.iter().enumerate() {
                let mut sum = [0.0; LANES];
                for table in 0..TABLES {
                    add(&mut sum, &own[table * PATTERNS + pattern]);
                    for part in parts_of.shared {
                        add(&mut sum, &shared[table * SHARED_PARTS + part]);
                    }
                    let mut row = sum;
                    for lane in &mut row {
                        *lane = (*lane * one).round_ties_even().max(-limit).min(limit) / one;
                    }
                    for colour in (view..2).step_by(self.views) {
                        let seen = [pattern, parts_of.recoloured][colour];
                        rows_mut(&mut *self.vectors[table * PATTERNS + seen])[colour] = row;
                    }
                }
            }
        }
    }
}

struct Update<'a> {
    model: &'a mut Model,
    rate: f32,
}

impl Task for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Kernels) {
        let Self { model, rate } = self;
        let gradient = &mut model.gradients[0];
        model.parameters.gradient.copy_from_slice(&gradient.parameters);
        for view in 0..model.views {
            let own = &mut rows_mut(&mut model.own.gradient)[view * TABLES * PATTERNS..];
            let shared = &mut rows_mut(&mut model.shared.gradient)[view * TABLES * SHARED_PARTS..];
            for (pattern, parts_of) in model.parts.iter().enumerate() {
                // The first table's parts are in the diagonals' vectors too.
                let mut row = [0.0; LANES];
                for table in (0..TABLES).rev() {
                    for colour in (view..2).step_by(model.views) {
                        let seen = [pattern, parts_of.recoloured][colour];
                        add(&mut row, &rows(&*gradient.vectors[table * PATTERNS + seen])[colour]);
                    }
                    own[table * PATTERNS + pattern] = row;
                    for part in parts_of.shared {
                        add(&mut shared[table * SHARED_PARTS + part], &row);
                    }
                }
            }
        }
        gradient.vectors.fill(ZERO);

        // A later stack's addition can take a weight from one end of a byte's range to the other.
        let limit = 2.0 * BYTE_LIMIT;
        for units in &mut model.units {
            let step = StepSize { rate: 2.0 * rate, decay: 0.0, damping: 1e-3, limit };
            units.step(&mut model.parameters, step);
        }
        model.parameters.step(StepSize { rate, decay: 0.02, damping: 1e-4, limit });
        model.shared.step(StepSize { rate, decay: 0.02, damping: 0.03, limit });
        model.own.step(StepSize { rate, decay: 0.3, damping: 0.1, limit });
        model.round();
    }
}
