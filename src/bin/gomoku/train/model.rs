//! The numbers that training fits, and their rounding to a stored network.

use gomoku::game::{Colour, Rule};
use gomoku::internals::eval::layout::{
    BLOCK, BYTE_WEIGHT_ONE, CLOSE_MOVE, CONTEXT, FIRST, HIDDEN_WIDTH, LANES, Layer, MOVE,
    PARAMETER_ONE, PARAMETERS, PATTERN_LIMIT, PATTERN_ONE, POINT_LAYERS, POINT_PARAMETERS, SECOND,
    WINDOW_BIAS_GAIN, WINDOW_BLOCK, WINDOW_CLOSE_MOVE, WINDOW_CONTEXT, WINDOW_FIRST, WINDOW_MOVE,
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
use super::matrix::add;
use super::pattern_parts::{PatternParts, SHAPES, SHARED_PARTS, factor_out, parts_of};
use super::points::{Vector, ZERO};
use super::sample::Sample;
use super::soap::Soap;

/// The fitted numbers are those of each view in turn.
pub struct Model {
    views: usize,
    parts: Vec<PatternParts>,
    shared: Fitted,
    /// They step the hidden layers among the parameters.
    units: Vec<Soap>,
    own: Fitted,
    parameters: Fitted,
    /// The patterns' vectors, rounded as the engine will see them.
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

/// The units whose inputs rise and fall together, in one view: each with the weights of all the layers that
/// add up in it, and a bias.
fn units(view: usize) -> [Soap; 5] {
    let soap = |outputs: usize, parts: &[(Layer, usize)]| {
        let unit = |output: usize| {
            let weights = parts.iter().flat_map(|&(layer, first)| {
                layer.weights().skip(first + output).step_by(layer.outputs)
            });
            let bias = parts[0].0.biases().start + output;
            weights.chain([bias]).map(|place| view * PARAMETERS + place).collect()
        };
        Soap::new((0..outputs).map(unit))
    };
    [
        soap(GROUP, &[(BLOCK, 0), (WINDOW_BLOCK, 0)]),
        soap(HIDDEN_WIDTH, &[(FIRST, 0), (WINDOW_FIRST, 0)]),
        soap(HIDDEN_WIDTH, &[(SECOND, 0)]),
        soap(GROUP, &[(MOVE, 0), (WINDOW_MOVE, 0), (CONTEXT, 0), (WINDOW_CONTEXT, 0)]),
        soap(GROUP, &[(CLOSE_MOVE, 0), (WINDOW_CLOSE_MOVE, 0), (WINDOW_CONTEXT, GROUP)]),
    ]
}

impl Model {
    fn new(shared: Vec<f32>, own: Vec<f32>, parameters: Vec<f32>) -> Self {
        let mut model = Self {
            views: parameters.len() / PARAMETERS,
            parts: Pattern::all().map(parts_of).collect(),
            shared: Fitted::new(shared),
            units: (0..parameters.len() / PARAMETERS).flat_map(units).collect(),
            own: Fitted::new(own),
            parameters: Fitted::new(parameters),
            vectors: vec![ZERO; PATTERNS],
            stored: Vec::new(),
            gradients: Vec::new(),
        };
        model.round();
        model
    }

    /// A network that knows nothing.
    pub fn random(rule: Rule, rng: &mut impl Rng) -> Self {
        let mut shared = vec![0.0; SHARED_PARTS * LANES];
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
            vec![0.0; views * PATTERNS * LANES],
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
            let mut lanes: Vec<f32> = view.patterns.as_flattened().iter().map(scaled).collect();
            shared.extend(factor_out(rows_mut(&mut lanes)));
            own.extend(lanes);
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
            let lanes = |pattern: usize| {
                let seen = if view == 0 { pattern } else { self.parts[pattern].recoloured };
                rows(&*self.vectors[seen])[view].map(|lane| (lane * PATTERN_ONE as f32) as i8)
            };
            let patterns = (0..PATTERNS).map(lanes).collect();
            View { patterns, parameters: parameters.iter().map(stored).collect() }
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
        let blank = || Gradient { vectors: vec![ZERO; PATTERNS], parameters: vec![0.0; count] };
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
            let own = &rows(&self.own.values)[view * PATTERNS..];
            let shared = &rows(&self.shared.values)[view * SHARED_PARTS..];
            for (pattern, parts_of) in self.parts.iter().enumerate() {
                let mut row = own[pattern];
                for part in parts_of.shared {
                    add(&mut row, &shared[part]);
                }
                for lane in &mut row {
                    *lane = (*lane * one).round_ties_even().max(-limit).min(limit) / one;
                }
                for colour in (view..2).step_by(self.views) {
                    let seen = [pattern, parts_of.recoloured][colour];
                    rows_mut(&mut *self.vectors[seen])[colour] = row;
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
            let own = &mut rows_mut(&mut model.own.gradient)[view * PATTERNS..];
            let shared = &mut rows_mut(&mut model.shared.gradient)[view * SHARED_PARTS..];
            for (pattern, parts_of) in model.parts.iter().enumerate() {
                let mut row = [0.0; LANES];
                for colour in (view..2).step_by(model.views) {
                    let seen = [pattern, parts_of.recoloured][colour];
                    add(&mut row, &rows(&*gradient.vectors[seen])[colour]);
                }
                own[pattern] = row;
                for part in parts_of.shared {
                    add(&mut shared[part], &row);
                }
            }
        }
        gradient.vectors.fill(ZERO);

        // Some layers' weights must fit a byte.
        let limit = f32::from(i8::MAX) / BYTE_WEIGHT_ONE as f32;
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
