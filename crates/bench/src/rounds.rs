/// The timings of contenders that took turns. A machine's speed drifts, but much less within one
/// round, so the ratios of a round can be trusted where the times cannot.
///
/// ```
/// use kinarow_bench::Rounds;
///
/// let rounds = Rounds::interleave(15, &mut [|| 6.0, || 2.0]);
/// assert_eq!(rounds.ratio(0, 1).median, 3.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rounds {
    /// By contender, then by round.
    costs: Vec<Vec<f64>>,
}

/// The middle of some samples: their median, and the quartiles on each side of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The lower quartile.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub high: f64,
}

impl Rounds {
    /// Calls every contender in turn, for one round of warming up and then `count` more, at least
    /// one. Each call returns what it cost, in any one unit.
    pub fn interleave(count: usize, contenders: &mut [impl FnMut() -> f64]) -> Self {
        let mut costs = vec![Vec::new(); contenders.len()];
        for round in 0..=count.max(1) {
            for (costs, contender) in costs.iter_mut().zip(&mut *contenders) {
                let cost = contender();
                costs.extend((round > 0).then_some(cost));
            }
        }
        Self { costs }
    }

    /// The cost of the contender with this index.
    ///
    /// # Panics
    ///
    /// If there is no such contender.
    pub fn cost(&self, contender: usize) -> Spread {
        Spread::of(self.costs[contender].clone())
    }

    /// The cost of one contender over that of another, round by round.
    ///
    /// # Panics
    ///
    /// If there is no such contender.
    pub fn ratio(&self, over: usize, under: usize) -> Spread {
        Spread::of(self.costs[over].iter().zip(&self.costs[under]).map(|(a, b)| a / b).collect())
    }
}

impl Spread {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
        Self { low, median, high }
    }
}
