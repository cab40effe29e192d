//! SPSA (simultaneous perturbation stochastic approximation) over the search's numbers.
//!
//! Each pair of games moves every number a step up or down at random for one side, and the opposite
//! way for the other. All the numbers then shift a little toward the winner's. The numbers for proofs
//! have a race in place of each pair.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use gomoku::internals::search::{ParamSet, Params};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::game_pairs::{GamePairs, Pair};
use super::proof_races::ProofRaces;
use super::rounds::next_round;
use super::variant::Variant;

/// The steps that one half point shifts a number by, at first. It falls to a third over the run.
const RATE: f64 = 0.012;

/// The half points that a race is worth if one side takes e times as long as the other, or longer.
const RACE_WORTH: f64 = 4.0;

/// A run's place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub pairs: u64,
    pub core_seconds: f64,
    #[serde(with = "StoredSet")]
    set: ParamSet,
    values: BTreeMap<String, f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ParamSet", rename_all = "snake_case")]
enum StoredSet {
    Graph,
    AlphaBeta,
    Proofs,
}

impl Tuning {
    /// A run that begins with the built-in numbers.
    pub fn new(set: ParamSet) -> Self {
        let mut tuning = Self { pairs: 0, core_seconds: 0.0, set, values: BTreeMap::new() };
        let values = tuning.listed(&Params::DEFAULT).into_iter();
        tuning.values = values.map(|(name, value)| (name.to_owned(), value.into())).collect();
        tuning
    }

    /// The name and the value of each of `params` that the run tunes.
    pub fn listed(&self, params: &Params) -> Vec<(&'static str, i32)> {
        let mut params = *params;
        params.named(self.set).into_iter().map(|(name, value)| (name, *value)).collect()
    }

    /// Refuses a run that was begun on another set, or on a search with other numbers.
    pub fn check(&self, set: ParamSet) -> Result<()> {
        let begun = match self.set {
            ParamSet::Graph => "for freestyle without --proofs",
            ParamSet::AlphaBeta => "with another --rule",
            ParamSet::Proofs => "with --proofs",
        };
        ensure!(self.set == set, "it was begun {begun}");
        ensure!(
            self.values.keys().eq(Self::new(set).values.keys()),
            "it tunes other numbers than this release has"
        );
        Ok(())
    }

    pub fn params(&self) -> Params {
        self.perturbed(&vec![0.0; self.values.len()], 0.0)
    }

    /// The numbers, each moved by `sign` times its one of `steps`. None may be zero or less.
    fn perturbed(&self, steps: &[f64], sign: f64) -> Params {
        let mut params = Params::DEFAULT;
        for ((name, value), step) in params.named(self.set).into_iter().zip(steps) {
            *value = (self.values[name] + sign * step).round().max(1.0) as i32;
        }
        params
    }

    /// Plays the next round of a run of `total` pairs, shifts the numbers, and returns the pairs.
    pub fn play_round(
        &mut self,
        base: &Variant,
        series: GamePairs,
        total: u64,
    ) -> Result<Vec<Pair>> {
        self.advance(series.seed, total, |sides, number| {
            let [up, down] = sides.map(|params| Variant { params, ..base.clone() });
            series.play([&up, &down], number).map(|pair| (pair.half_points() as f64 - 2.0, pair))
        })
    }

    /// The same with races.
    pub fn race_round(&mut self, base: &Variant, races: ProofRaces, total: u64) -> Result<()> {
        self.advance(races.seed, total, |sides, number| {
            let [up, down] = sides.map(|params| Variant { params, ..base.clone() });
            Ok((-RACE_WORTH * races.run([&up, &down], number)?.clamp(-1.0, 1.0), ()))
        })?;
        Ok(())
    }

    /// `play` gives the first side's lead in half points in the pair with that number, and what is kept of it.
    fn advance<T: Send>(
        &mut self,
        seed: u64,
        total: u64,
        play: impl Fn([Params; 2], u64) -> Result<(f64, T)> + Sync,
    ) -> Result<Vec<T>> {
        let results = next_round(self.pairs..total, |number| {
            let mut rng = ChaCha8Rng::seed_from_u64(!seed);
            rng.set_stream(number);
            let signed = |(_, step): (_, i32)| f64::from(if rng.random() { step } else { -step });
            let steps: Vec<f64> = self.listed(&Params::STEPS).into_iter().map(signed).collect();
            let (lead, pair) = play([1.0, -1.0].map(|sign| self.perturbed(&steps, sign)), number)?;
            Ok((steps, lead, pair))
        })?;
        let mut pairs = Vec::new();
        for (steps, lead, pair) in results {
            let rate = RATE / (1.0 + 2.0 * self.pairs as f64 / total as f64);
            for ((name, _), step) in self.listed(&Params::STEPS).into_iter().zip(steps) {
                self.values
                    .entry(name.to_owned())
                    .and_modify(|value| *value = (*value + rate * lead * step).max(1.0));
            }
            self.pairs += 1;
            pairs.push(pair);
        }
        Ok(pairs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_climbs_to_where_its_side_wins() {
        let (mut tuning, best) =
            (Tuning::new(ParamSet::AlphaBeta), 2 * Params::DEFAULT.alpha_beta.lmr_factor);
        let play = |sides: [Params; 2], _| {
            let [up, down] = sides.map(|params| (params.alpha_beta.lmr_factor - best).abs());
            Ok((if up < down { 1.0 } else { -1.0 }, ()))
        };
        while tuning.pairs < 1500 {
            tuning.advance(1, 1500, play).unwrap();
        }
        let tuned = tuning.params().alpha_beta;
        assert!((tuned.lmr_factor - best).abs() < best / 10, "{tuned:?}");
        let usual = Params::DEFAULT.alpha_beta.policy_pruning_base;
        assert!((tuned.policy_pruning_base - usual).abs() < usual / 3, "{tuned:?}");
    }
}
