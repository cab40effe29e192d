//! The network in floating point: its losses on a batch, and their gradient.

use gomoku::internals::eval::features::STACKS;
use gomoku::internals::eval::layout::{PARAMETERS, STACK_END, additions};
use gomoku::internals::simd::{Kernels, Task};

use super::losses::Losses;
use super::points::{Points, Vector};
use super::policy::{PolicyHead, weight};
use super::sample::Sample;
use super::value::ValueHead;
use super::windows::Windows;

/// The policy is dear, and most positions count for little in it. So it learns from only a share of
/// those that weigh less than this, and each of them stands for the ones that were passed over.
const LIGHT: f32 = 0.25;

/// One pass over some samples.
pub struct Pass<'a> {
    pub samples: &'a [Sample],
    /// Each pattern's vector, by its number in a sample: white's view, then black's.
    pub patterns: &'a [Vector],
    /// Those of each view in turn.
    pub parameters: &'a [f32],
    /// Where to add the patterns' gradient and write the parameters', if they are wanted.
    pub gradient: Option<(&'a mut [Vector], &'a mut [f32])>,
}

impl Pass<'_> {
    /// Goes over the samples that one stack of one view reads.
    #[inline(always)]
    fn run_stack(&mut self, view: usize, stack: usize, windows: &mut Windows, losses: &mut Losses) {
        let views = self.parameters.len() / PARAMETERS;
        let of_view = &self.parameters[view * PARAMETERS..];
        let mut parameters = of_view[..STACK_END].to_vec();
        additions(stack).for_each(|(place, added)| parameters[place] += of_view[added]);
        let mut points = Points::new();
        let mut value = ValueHead::new(&parameters);
        let mut policy = PolicyHead::new(&parameters);
        let is_read =
            |sample: &&Sample| (sample.mover.index() % views, sample.stack) == (view, stack);
        for sample in self.samples.iter().filter(is_read) {
            points.forward(sample, self.patterns);
            windows.forward(sample, &points);
            let (loss, guess) = value.learn(sample, &mut points, windows);
            losses.add_value(loss);
            let weight = weight(sample.searched - guess);
            let chance = if self.gradient.is_some() { (weight / LIGHT).min(1.0) } else { 1.0 };
            if !sample.candidates.is_empty() && sample.lot < chance {
                let (surprise, is_first) =
                    policy.learn(sample, weight / chance, &mut points, windows);
                losses.add_policy(surprise, is_first, 1.0 / chance);
            }
            if let Some((patterns_gradient, _)) = &mut self.gradient {
                windows.backward(sample, &mut points);
                points.backward(sample, patterns_gradient);
            }
        }
        if let Some((_, gradient)) = &mut self.gradient {
            let (gradient, mut own) = (&mut gradient[view * PARAMETERS..], vec![0.0; STACK_END]);
            value.write_gradient(&mut own);
            policy.write_gradient(&mut own);
            gradient.iter_mut().zip(&own).for_each(|(sum, own)| *sum += own);
            additions(stack).for_each(|(place, added)| gradient[added] = own[place]);
        }
    }
}

impl Task for Pass<'_> {
    type Output = Losses;

    #[inline(always)]
    fn run(mut self, _: impl Kernels) -> Losses {
        let mut losses = Losses::default();
        if let Some((_, gradient)) = &mut self.gradient {
            gradient.fill(0.0);
        }
        for (view, parameters) in self.parameters.chunks(PARAMETERS).enumerate() {
            let mut windows = Windows::new(parameters);
            for stack in 0..STACKS {
                self.run_stack(view, stack, &mut windows, &mut losses);
            }
            if let Some((_, gradient)) = &mut self.gradient {
                windows.add_gradient_to(&mut gradient[view * PARAMETERS..]);
            }
        }
        losses
    }
}

#[cfg(test)]
mod tests {
    use gomoku::internals::eval::layout::{BLOCK, FIRST, PEAKS, PRODUCTS, SECOND, SPREADS, VALUE};
    use gomoku::internals::position::PATTERNS;
    use gomoku::internals::simd::{Aligned, InstructionSet};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::points::ZERO;
    use super::super::tests::samples;
    use super::*;

    /// The place of the gradient's largest entry, where the loss's rounding matters least.
    fn steepest(gradient: &[f32], places: impl Iterator<Item = usize>) -> usize {
        places.max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap()
    }

    fn assert_is_slope(gradient: f32, loss: impl Fn(f32) -> f64, place: usize) {
        // A longer step crosses the bends of too many units, and a shorter one is lost in rounding.
        const STEP: f32 = 0.0002;
        let slope = (loss(STEP) - loss(-STEP)) / f64::from(2.0 * STEP);
        let ratio = f64::from(gradient) / slope;
        assert!((ratio - 1.0).abs() < 0.02, "{gradient} for {slope}, at {place}");
    }

    #[test]
    fn the_gradient_of_the_value_is_the_slope_of_its_loss() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut random = |bound: f32| rng.random_range(-bound..bound);
        let patterns: Vec<Vector> =
            (0..2 * PATTERNS).map(|_| Aligned(ZERO.map(|_| random(0.1)))).collect();
        let mut parameters: Vec<f32> = (0..PARAMETERS).map(|_| random(0.15)).collect();
        // The spreads have a loss of their own, which must not reach the other layers here.
        parameters[SPREADS.weights()].fill(0.0);
        for (place, added) in (1..STACKS).flat_map(additions) {
            if SPREADS.weights().contains(&place) {
                parameters[added] = 0.0;
            }
        }
        let mut samples = samples(6);
        // The windows' pools move in steps, and the policy has a loss of its own too.
        for sample in &mut samples {
            sample.windows.clear();
            sample.candidates.clear();
        }
        let samples = &samples;
        let run = |patterns: &[Vector], parameters: &[f32]| {
            let pass = Pass { samples, patterns, parameters, gradient: None };
            InstructionSet::best().run(pass).mean_value() * samples.len() as f64
        };
        let (mut to_patterns, mut gradient) = (vec![ZERO; patterns.len()], vec![0.0; PARAMETERS]);
        InstructionSet::best().run(Pass {
            samples,
            patterns: &patterns,
            parameters: &parameters,
            gradient: Some((&mut to_patterns, &mut gradient)),
        });

        // The other layers round their weights, so that a small step does not move the loss.
        for layer in [BLOCK, FIRST, PEAKS, SECOND, PRODUCTS, VALUE] {
            let later = (1..STACKS).map(|stack| {
                let of_layer =
                    additions(stack).filter(|(place, _)| layer.weights().contains(place));
                steepest(&gradient, of_layer.map(|(_, added)| added))
            });
            for place in later.chain([steepest(&gradient, layer.weights())]) {
                let loss = |step: f32| {
                    let mut moved = parameters.clone();
                    moved[place] += step;
                    run(&patterns, &moved)
                };
                assert_is_slope(gradient[place], loss, place);
            }
        }
        let first_lanes: Vec<f32> = to_patterns.iter().map(|vector| vector[0]).collect();
        for table in [0..PATTERNS, PATTERNS..2 * PATTERNS] {
            let pattern = steepest(&first_lanes, table);
            let loss = |step: f32| {
                let mut moved = patterns.clone();
                moved[pattern][0] += step;
                run(&moved, &parameters)
            };
            assert_is_slope(first_lanes[pattern], loss, pattern);
        }
    }
}
