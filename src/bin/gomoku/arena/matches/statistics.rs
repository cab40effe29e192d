//! Elo and the sequential test, over pairs of games from one opening.
//!
//! The two games of a pair are not independent, since an opening may favour a colour. So the
//! sample is the pairs, each worth 0, ½, 1, 1½ or 2 points.

/// The 97.5th percentile of the normal distribution.
pub const Z_95: f64 = 1.959_964;
/// The sequential test's chance of each kind of wrong answer.
const ERROR_RATE: f64 = 0.05;

/// How many pairs gave the first side 0 to 4 half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

/// A difference in strength. It is infinite if one side took every point.
#[derive(Clone, Copy, Debug)]
pub struct Elo {
    pub difference: f64,
    /// Half the width of the 95% interval; none while every pair has had the same result.
    pub margin: Option<f64>,
}

impl Pairs {
    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first side's share of the points.
    pub fn score(self) -> Option<f64> {
        (self.count() > 0).then(|| moments(self.0.map(f64::from)).0)
    }

    pub fn elo(self) -> Option<Elo> {
        let score = self.score()?;
        let variance = moments(self.0.map(f64::from)).1;
        let error = (variance / f64::from(self.count())).sqrt();
        let elo_per_score = 400.0 / std::f64::consts::LN_10 / (score * (1.0 - score));
        Some(Elo {
            difference: 400.0 * (score / (1.0 - score)).log10(),
            margin: (variance > 0.0).then_some(Z_95 * error * elo_per_score),
        })
    }
}

/// The mean and the variance of a pair's score, from 0 to 1.
fn moments(counts: [f64; 5]) -> (f64, f64) {
    let total: f64 = counts.iter().sum();
    let expect = |value: &dyn Fn(f64) -> f64| {
        (0..5).map(|half_points| counts[half_points] * value(half_points as f64 / 4.0)).sum::<f64>()
            / total
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

/// A sequential probability ratio test between two differences in Elo.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

/// Which of a test's two differences the games support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Low,
    High,
}

impl Sprt {
    /// The log-likelihood ratio, or its negative, that decides the test.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of `high` over `low`, in the normal approximation.
    pub fn ratio(self, pairs: Pairs) -> f64 {
        let Some(score) = pairs.score() else { return 0.0 };
        // Half a pair more of each kind keeps a few like results from looking certain.
        let variance = moments(pairs.0.map(|count| f64::from(count) + 0.5)).1;
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        f64::from(pairs.count()) * (high - low) * (2.0 * score - low - high) / (2.0 * variance)
    }

    pub fn decide(self, pairs: Pairs) -> Option<Decision> {
        let ratio = self.ratio(pairs);
        let leader = if ratio > 0.0 { Decision::High } else { Decision::Low };
        (ratio.abs() >= Self::bound()).then_some(leader)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        // Scores of ½ and 1, fifty times each: the standard error is 0.025.
        let elo = Pairs([0, 0, 50, 0, 50]).elo().unwrap();
        assert!((elo.difference - 190.85).abs() < 0.01, "{elo:?}");
        assert!((elo.margin.unwrap() - 45.40).abs() < 0.01, "{elo:?}");
    }

    #[test]
    fn like_results_give_no_margin() {
        assert!(Pairs::default().elo().is_none());
        let sweep = Pairs([0, 0, 0, 0, 7]).elo().unwrap();
        assert!(sweep.difference.is_infinite() && sweep.margin.is_none());
        assert!(Pairs([0, 0, 7, 0, 0]).elo().unwrap().margin.is_none());
    }

    #[test]
    fn the_sequential_test_keeps_its_error_rate() {
        let test = Sprt { low: 0.0, high: 50.0 };
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (win_chance, right) in [(0.5, Decision::Low), (0.5715, Decision::High)] {
            let mut run = || {
                let mut pairs = Pairs::default();
                loop {
                    let wins = (0..2).filter(|_| random.random_bool(win_chance)).count();
                    pairs.0[2 * wins] += 1;
                    if let Some(decision) = test.decide(pairs) {
                        return decision;
                    }
                }
            };
            let wrong = (0..1000).filter(|_| run() != right).count();
            assert!((15..=70).contains(&wrong), "{wrong} wrong in 1000");
        }
    }
}
