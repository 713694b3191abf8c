//! A test that stops a match once its answer is clear.

use kinarow_batch::Score;
use std::fmt;
use std::str::FromStr;

/// How often the test may err, each way.
const ERROR_RATE: f64 = 0.05;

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
        let log_likelihood_ratio = evidence / score.variance();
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
