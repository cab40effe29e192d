//! The network in floating point: its losses on a batch, and their gradient.

use gomoku::internals::eval::layout::PARAMETERS;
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
    /// Each pattern's vector: white's view, then black's.
    pub patterns: &'a [Vector],
    /// Those of each view in turn.
    pub parameters: &'a [f32],
    /// Where to add the patterns' gradient and write the parameters', if they are wanted.
    pub gradient: Option<(&'a mut [Vector], &'a mut [f32])>,
}

impl Task for Pass<'_> {
    type Output = Losses;

    #[inline(always)]
    fn run(mut self, _: impl Kernels) -> Losses {
        let views = self.parameters.len() / PARAMETERS;
        let mut losses = Losses::default();
        let mut points = Points::new();
        for (view, parameters) in self.parameters.chunks(PARAMETERS).enumerate() {
            let mut windows = Windows::new(parameters);
            let mut value = ValueHead::new(parameters);
            let mut policy = PolicyHead::new(parameters);
            for sample in self.samples.iter().filter(|sample| sample.mover.index() % views == view)
            {
                points.forward(sample, self.patterns);
                windows.forward(sample, &points);
                let (loss, guess) = value.learn(sample, &mut points, &mut windows);
                losses.add_value(loss);
                let weight = weight(sample.searched - guess);
                let chance = if self.gradient.is_some() { (weight / LIGHT).min(1.0) } else { 1.0 };
                if !sample.candidates.is_empty() && sample.lot < chance {
                    let (surprise, is_first) =
                        policy.learn(sample, weight / chance, &mut points, &mut windows);
                    losses.add_policy(surprise, is_first, 1.0 / chance);
                }
                if let Some((patterns_gradient, _)) = &mut self.gradient {
                    windows.backward(sample, &mut points);
                    points.backward(sample, patterns_gradient);
                }
            }
            if let Some((_, gradient)) = &mut self.gradient {
                let gradient = &mut gradient[view * PARAMETERS..];
                windows.write_gradient(gradient);
                value.write_gradient(gradient);
                policy.write_gradient(gradient);
            }
        }
        losses
    }
}
