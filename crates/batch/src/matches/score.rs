//! What pairs of games say about strength.

use kinarow_core::{Outcome, Player};

/// For 95% of a normal distribution.
const DEVIATIONS: f64 = 1.96;

/// How many pairs of games gave a player 0, ½, 1, 1½ and 2 points. The two games of an opening are
/// not independent, so a pair is one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score(pub [u32; 5]);

impl Score {
    /// Counts a pair: the game in which the player began, and then the other.
    pub fn add(&mut self, outcomes: [Outcome; 2]) {
        let halves = |side: Player| {
            outcomes[side].winner().map_or(1, |winner| 2 * usize::from(winner == side))
        };
        self.0[halves(Player::First) + halves(Player::Second)] += 1;
    }

    /// The number of pairs.
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The player's share of the points.
    pub fn mean(self) -> f64 {
        self.average(|share| share)
    }

    /// The 95% interval of the mean.
    pub fn interval(self) -> [f64; 2] {
        let padded = self.padded();
        let margin = DEVIATIONS * (self.variance() / f64::from(padded.pairs())).sqrt();
        // Padding pulls the mean towards a half, which may only widen the interval.
        let (mean, pulled) = (self.mean(), padded.mean());
        [(mean.min(pulled) - margin).max(0.0), (mean.max(pulled) + margin).min(1.0)]
    }

    /// The variance of a pair's share of the points, which a short match does not underrate.
    pub fn variance(self) -> f64 {
        let padded = self.padded();
        padded.average(|share| share * share) - padded.mean().powi(2)
    }

    /// The difference of Elo ratings that gives this mean. So that it is finite, a match without a
    /// point for one side counts as if one game was drawn.
    pub fn elo(self) -> f64 {
        let half_point = 0.25 / f64::from(self.pairs());
        let mean = self.mean().max(half_point).min(1.0 - half_point);
        400.0 * (mean / (1.0 - mean)).log10()
    }

    /// With two more pairs lost and two won, as in Agresti and Coull's interval. Else a few pairs
    /// that agree would have no variance, and seem certain.
    fn padded(mut self) -> Self {
        self.0[0] += 2;
        self.0[4] += 2;
        self
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        let terms = (0..).zip(self.0).map(|(halves, n)| f64::from(n) * of(f64::from(halves) / 4.0));
        terms.sum::<f64>() / f64::from(self.pairs())
    }
}
