//! What pairs of games say about strength. The two games of an opening are not independent, so a
//! pair is one sample.

use std::fmt;
use std::str::FromStr;

/// For 95% of a normal distribution.
const DEVIATIONS: f64 = 1.96;
/// How often the sequential test may err, each way.
const ERROR_RATE: f64 = 0.05;

/// How many pairs gave the first program 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Score(pub(crate) [u32; 5]);

impl Score {
    pub(crate) fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first program's share of the points.
    pub(crate) fn mean(self) -> f64 {
        self.average(|share| share)
    }

    /// The 95% interval of the mean.
    pub(crate) fn interval(self) -> [f64; 2] {
        let padded = self.padded();
        let margin = DEVIATIONS * (padded.variance() / f64::from(padded.pairs())).sqrt();
        // Padding pulls the mean towards a half, which may only widen the interval.
        let (mean, pulled) = (self.mean(), padded.mean());
        [(mean.min(pulled) - margin).max(0.0), (mean.max(pulled) + margin).min(1.0)]
    }

    /// With two more pairs lost and two won, as in Agresti and Coull's interval. Else a few pairs
    /// that agree would have no variance, and seem certain.
    fn padded(mut self) -> Self {
        self.0[0] += 2;
        self.0[4] += 2;
        self
    }

    fn variance(self) -> f64 {
        self.average(|share| share * share) - self.mean().powi(2)
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        let terms = (0..).zip(self.0).map(|(halves, n)| f64::from(n) * of(f64::from(halves) / 4.0));
        terms.sum::<f64>() / f64::from(self.pairs())
    }
}

/// Wald's sequential test between two true scores, in the normal approximation.
#[derive(Clone, Copy)]
pub(crate) struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// Whether the score is the high one rather than the low one, once that is clear.
    pub(crate) fn decide(self, score: Score) -> Option<bool> {
        let above_middle = score.mean() - self.low.midpoint(self.high);
        let evidence = f64::from(score.pairs()) * (self.high - self.low) * above_middle;
        let log_likelihood_ratio = evidence / score.padded().variance();
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        (log_likelihood_ratio.abs() >= bound).then_some(above_middle > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = |text: &str| text.trim().parse().ok().map(|percent: f64| percent / 100.0);
        (text.split_once(','))
            .and_then(|(low, high)| Some(Self { low: share(low)?, high: share(high)? }))
            .filter(|test| 0.0 <= test.low && test.low < test.high && test.high <= 1.0)
            .ok_or("expected two rising percentages, such as 50,55")
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% against {:.1}%", 100.0 * self.high, 100.0 * self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds a pair whose opening favours one colour.
    fn play(score: &mut Score, strength: f64, rng: &mut fastrand::Rng) {
        let wins = [-0.2, 0.2].map(|bias| usize::from(rng.f64() < strength + bias));
        score.0[2 * (wins[0] + wins[1])] += 1;
    }

    #[test]
    fn the_interval_holds_the_true_score_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (strength, pairs) in [(0.5, 3), (0.8, 12), (0.5, 100), (0.7, 100)] {
            let hits = (0..2000).filter(|_| {
                let mut score = Score::default();
                (0..pairs).for_each(|_| play(&mut score, strength, &mut rng));
                let [low, high] = score.interval();
                (low..=high).contains(&strength)
            });
            assert!(hits.count() >= 1880, "{strength} in {pairs} pairs");
        }
        assert_eq!(Score([0, 0, 0, 0, 12]).interval().map(|p| (100.0 * p).round()), [71.0, 100.0]);
    }

    #[test]
    fn the_sequential_test_errs_5_times_in_100() {
        let (test, mut rng) = ("50,55".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
        for (strength, truth) in [(0.5, false), (0.55, true)] {
            let errors = (0..1000).filter(|_| {
                let mut score = Score::default();
                while test.decide(score).is_none() {
                    play(&mut score, strength, &mut rng);
                }
                test.decide(score) != Some(truth)
            });
            assert!((20..70).contains(&errors.count()));
        }
    }
}
