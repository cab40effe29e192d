//! The network in floating point: its losses on a batch, and their gradient.

use gomoku::internals::eval::layout::PARAMETERS;
use gomoku::internals::simd::{Kernels, Task};

use super::losses::Losses;
use super::points::{Points, Vector};
use super::policy::PolicyHead;
use super::sample::Sample;
use super::value::ValueHead;
use super::windows::Windows;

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
                if !sample.candidates.is_empty() {
                    let (surprise, is_first) =
                        policy.learn(sample, guess, &mut points, &mut windows);
                    losses.add_policy(surprise, is_first);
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
