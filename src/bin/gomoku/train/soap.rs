//! SOAP: Adam, in the eigenbasis of the covariance of a layer's gradient (Vyas and others, 2024).
//!
//! A layer's inputs are sums that rise and fall together. Plain Adam then moves all of a unit's weights
//! one way at once, which is slow to tell the inputs apart, and kills many units for good.

use super::adam::{Fitted, StepSize};

/// The covariance takes in one step in so many, and the basis follows it once in so many.
const COVARIANCE_EVERY: i32 = 4;
const BASIS_EVERY: i32 = 50;
const COVARIANCE_MEMORY: f32 = 0.99;
/// The steps that only find the first basis.
const WARM_UP: i32 = 10;

#[inline(always)]
fn add_scaled(sum: &mut [f32], scale: f32, vector: &[f32]) {
    for (sum, lane) in sum.iter_mut().zip(vector) {
        *sum = scale.mul_add(*lane, *sum);
    }
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        for i in 0..16 {
            sums[i] = a[i].mul_add(b[i], sums[i]);
        }
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Fits some vectors of one width, such as the weights of each of a layer's outputs.
pub struct Soap {
    /// Where the vectors' numbers are among the fitted ones, a vector at a time.
    places: Vec<usize>,
    width: usize,
    covariance: Vec<f32>,
    /// Orthonormal rows, those along which the gradient varies most first.
    basis: Vec<f32>,
    /// Its values are the last step, and all its numbers are in the basis.
    adam: Fitted,
    steps: i32,
}

impl Soap {
    pub fn new(vectors: impl Iterator<Item = Vec<usize>>) -> Self {
        let vectors: Vec<_> = vectors.collect();
        let (width, places) = (vectors[0].len(), vectors.concat());
        let identity = (0..width * width).map(|index| f32::from(index % (width + 1) == 0));
        Self {
            adam: Fitted::new(vec![0.0; places.len()]),
            places,
            width,
            covariance: vec![0.0; width * width],
            basis: identity.collect(),
            steps: 0,
        }
    }

    /// Moves its share of `fitted` against the gradient, and clears that. Decay and the limit are left
    /// to the step of `fitted` itself.
    #[inline(always)]
    pub fn step(&mut self, fitted: &mut Fitted, step: StepSize) {
        let width = self.width;
        let take = |&place: &usize| std::mem::take(&mut fitted.gradient[place]);
        let gradient: Vec<f32> = self.places.iter().map(take).collect();
        self.steps += 1;
        if self.steps <= WARM_UP || self.steps % COVARIANCE_EVERY == 0 {
            for (index, row) in self.covariance.chunks_mut(width).enumerate() {
                // The addend keeps an idle input's row from sinking into denormal numbers.
                for lane in &mut *row {
                    *lane = *lane * COVARIANCE_MEMORY + 1e-20;
                }
                for vector in gradient.chunks(width) {
                    add_scaled(row, vector[index], vector);
                }
            }
        }
        if self.steps <= WARM_UP || self.steps % BASIS_EVERY == 0 {
            self.follow_covariance();
        }
        if self.steps <= WARM_UP {
            return;
        }
        for (turned, vector) in self.adam.gradient.chunks_mut(width).zip(gradient.chunks(width)) {
            for (turned, axis) in turned.iter_mut().zip(self.basis.chunks(width)) {
                *turned = dot(axis, vector);
            }
        }
        self.adam.values.fill(0.0);
        self.adam.step(step);
        let mut change = vec![0.0; width];
        for (turned, places) in self.adam.values.chunks(width).zip(self.places.chunks(width)) {
            change.fill(0.0);
            for (&turned, axis) in turned.iter().zip(self.basis.chunks(width)) {
                add_scaled(&mut change, turned, axis);
            }
            places.iter().zip(&change).for_each(|(&place, change)| fitted.values[place] += change);
        }
    }

    /// One round of orthogonal iteration. It turns each axis a little, so Adam's moments stay near right.
    #[inline(always)]
    fn follow_covariance(&mut self) {
        let width = self.width;
        let trace = self.covariance.iter().step_by(width + 1).sum::<f32>();
        let mut image = vec![0.0; width];
        for index in 0..width {
            let (earlier, later) = self.basis.split_at_mut(index * width);
            let axis = &mut later[..width];
            // An axis along which nothing varies stays as it is.
            image.iter_mut().zip(&*axis).for_each(|(image, lane)| *image = 1e-6 * lane);
            for (lane, row) in axis.iter().zip(self.covariance.chunks(width)) {
                add_scaled(&mut image, lane / trace, row);
            }
            // Rounding leaves too much after one pass.
            for other in earlier.chunks(width).chain(earlier.chunks(width)) {
                let along = dot(&image, other);
                add_scaled(&mut image, -along, other);
            }
            let length = dot(&image, &image).sqrt().max(1e-18);
            for (lane, image) in axis.iter_mut().zip(&image) {
                *lane = if image.abs() > 1e-10 * length { image / length } else { 0.0 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Least squares over inputs that are nearly one input, so that the loss is a narrow valley.
    #[test]
    fn it_follows_a_valley_that_adam_crawls_along() {
        const WIDTH: usize = 20;
        let left_after = |mut soap: Option<Soap>| {
            let mut fitted = Fitted::new((0..WIDTH).map(|i| [0.5, -0.5][i % 2]).collect());
            for count in 0..600 {
                // A shared part, and the noise of a batch, are far larger than each input's own.
                let shared = fitted.values.iter().sum::<f32>() + (count as f32).sin();
                for (slope, value) in fitted.gradient.iter_mut().zip(&fitted.values) {
                    *slope = shared + 0.01 * value;
                }
                let step = StepSize { rate: 0.01, decay: 0.0, damping: 1e-4, limit: 2.0 };
                match &mut soap {
                    Some(soap) => soap.step(&mut fitted, step),
                    None => fitted.step(step),
                }
            }
            (fitted.values[0] - fitted.values[1]).abs()
        };
        let (adam, soap) =
            (left_after(None), left_after(Some(Soap::new([(0..WIDTH).collect()].into_iter()))));
        assert!(adam > 0.5 && soap < 0.1, "{adam} and {soap}");
    }
}
