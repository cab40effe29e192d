//! How far the network is from what it should answer.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// Losses, summed over samples.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Losses {
    value: f64,
    values: u64,
    policy: f64,
    policies: f64,
    ranked_first: f64,
}

impl Losses {
    pub(super) fn add_value(&mut self, loss: f32) {
        self.value += f64::from(loss);
        self.values += 1;
    }

    /// For a sample that stands for `count` of its like.
    pub(super) fn add_policy(&mut self, loss: f32, is_first: bool, count: f32) {
        self.policy += f64::from(count * loss);
        self.policies += f64::from(count);
        self.ranked_first += f64::from(count * f32::from(is_first));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.value += other.value;
        self.values += other.values;
        self.policy += other.policy;
        self.policies += other.policies;
        self.ranked_first += other.ranked_first;
    }

    pub fn mean_value(&self) -> f64 {
        self.value / self.values.max(1) as f64
    }

    pub fn mean_policy(&self) -> f64 {
        self.policy / self.policies.max(1.0)
    }
}

impl Sum for Losses {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum.merge(part));
        sum
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = 100.0 * self.ranked_first / self.policies.max(1.0);
        let (value, policy, count) = (self.mean_value(), self.mean_policy(), self.values);
        write!(f, "value {value:.4}, policy {policy:.3}, first choice {first:.1}% of {count}")
    }
}
