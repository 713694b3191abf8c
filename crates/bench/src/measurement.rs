use crate::rounds::Rounds;
use crate::tiers::Tiers;
use crate::timers::{self, Timer};
use crate::workload::Workload;
use kinarow_bitboard::{AnyBoard, Strategy};
use kinarow_core::Rules;

const ROUNDS: usize = 15;

/// On longer sides a scan after every move would take minutes.
const LONGEST_SCANNED_SIDE: u16 = 64;

/// What is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// Making and dropping an empty board.
    Construction,
    /// A checked move, with the outcome asked after it. `scan` is left out above 64×64.
    Play,
    /// Judging a whole position, with no last move.
    WholePosition,
}

/// What one job costs on this machine, for each strategy that serves some rules.
///
/// ```
/// use kinarow_bench::{Job, Measurement, Strategy, Workload};
///
/// let workload = Workload::of_games("9x9,k=5".parse()?, 20, 1);
/// let play = Measurement::take(Job::Play, &workload);
/// assert!(play.cost(Strategy::Lines).is_some());
/// assert!(play.cost(Strategy::Masks).is_none());
/// println!("{} is fastest here", play.fastest());
/// # Ok::<(), kinarow_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    rules: Rules,
    costs: Vec<(Strategy, f64)>,
    counters: Option<f64>,
}

impl Measurement {
    /// Times the strategies in 15 interleaved rounds over the workload, and checks every answer.
    /// With 100,000 moves or more, the branch predictor cannot learn the games.
    pub fn take(job: Job, workload: &Workload) -> Self {
        let rules = workload.rules();
        let too_slow = |strategy| {
            job == Job::Play
                && strategy == Strategy::Scan
                && rules.size().longer_side() > LONGEST_SCANNED_SIDE
        };
        let (strategies, mut timers): (Vec<Strategy>, Vec<Timer<'_>>) = Strategy::ALL
            .iter()
            .filter(|&&strategy| !too_slow(strategy))
            .filter_map(|&strategy| {
                let board = AnyBoard::new(rules, strategy).ok()?;
                let timer = match job {
                    Job::Construction => timers::construction(rules, strategy),
                    Job::Play => timers::play(workload, board),
                    Job::WholePosition => timers::whole(workload, board),
                };
                Some((strategy, timer))
            })
            .unzip();
        if job == Job::Play {
            timers.extend(timers::play_counters(workload));
        }
        let rounds = Rounds::interleave(ROUNDS, &mut timers);
        // Ratios to one contender cancel the drift that separate medians would keep.
        let mut costs =
            (0..timers.len()).map(|index| rounds.ratio(index, 0).median * rounds.cost(0).median);
        Self {
            rules,
            costs: strategies.into_iter().zip(&mut costs).collect(),
            counters: costs.next(),
        }
    }

    /// The rules that were measured.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Each strategy that was timed, with its nanoseconds a board, move or position.
    pub fn costs(&self) -> impl Iterator<Item = (Strategy, f64)> {
        self.costs.iter().copied()
    }

    /// One strategy's nanoseconds, if it was timed.
    pub fn cost(&self, strategy: Strategy) -> Option<f64> {
        self.costs().find(|&(own, _)| own == strategy).map(|(_, cost)| cost)
    }

    /// The nanoseconds a move of [`Counters`](kinarow_core::counters::Counters), which is timed on
    /// plain n in a row on n×n. It is no board, so it is never picked.
    pub fn counters_cost(&self) -> Option<f64> {
        self.counters
    }

    /// The strategy that cost least.
    pub fn fastest(&self) -> Strategy {
        self.costs()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Strategy::Grid, |(strategy, _)| strategy)
    }

    /// What the strategy that these tiers pick cost, over what the fastest did: 1 at best.
    pub fn regret(&self, tiers: Tiers) -> f64 {
        let cost = |strategy| self.cost(strategy).unwrap_or(f64::NAN);
        cost(tiers.strategy(self.rules)) / cost(self.fastest())
    }
}

impl Tiers {
    /// The boundaries that suit these measurements best. Of equally good ones, the default wins.
    pub fn fitted_to(measurements: &[Measurement]) -> Self {
        let sides =
            || measurements.iter().map(|measurement| measurement.rules.size().longer_side());
        let ends = |default| [default, 0].into_iter().chain(sides());
        let loss = |tiers| {
            measurements.iter().map(|measurement| measurement.regret(tiers).ln()).sum::<f64>()
        };
        ends(Self::DEFAULT.small)
            .flat_map(|small| ends(Self::DEFAULT.medium).map(move |medium| Self { small, medium }))
            .map(|tiers| (tiers, loss(tiers)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Self::DEFAULT, |(tiers, _)| tiers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(rules: &str, [masks, lines, planes]: [f64; 3]) -> Measurement {
        let costs =
            vec![(Strategy::Masks, masks), (Strategy::Lines, lines), (Strategy::Planes, planes)];
        Measurement { rules: rules.parse().unwrap(), costs, counters: None }
    }

    #[test]
    fn fitted_tiers_follow_the_fastest_strategy() {
        let machine = [
            measured("4x4", [1.0, 2.0, 3.0]),
            measured("7x7,k=5", [1.0, 2.0, 3.0]),
            measured("8x8,k=5", [3.0, 2.0, 3.0]),
            measured("40x40,k=5", [9.0, 4.0, 3.0]),
        ];
        assert_eq!(Tiers::fitted_to(&machine), Tiers { small: 7, medium: 8 });
        assert_eq!(machine[1].regret(Tiers::DEFAULT), 2.0);
        assert_eq!(Tiers::fitted_to(&machine[..1]), Tiers::DEFAULT);
    }
}
