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
