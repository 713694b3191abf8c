//! One line of the race.

use kinarow_bench::Rounds;
use std::time::Instant;

const ROUNDS: usize = 31;

/// Does one round of work, checks its answers, and returns nanoseconds for each unit.
pub(crate) type Runner = Box<dyn FnMut() -> f64>;

/// A runner that does `units` of work in each call.
pub(crate) fn runner(units: usize, mut work: impl FnMut() + 'static) -> Runner {
    Box::new(move || time(units, &mut work))
}

/// The nanoseconds that each of the work's `units` takes.
#[inline(never)]
pub(crate) fn time(units: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / units as f64
}

/// Every rival, in every fair way to call it. The fastest counts.
pub(crate) type Rivals = Vec<(&'static str, Runner)>;

pub(crate) struct Heat {
    pub(crate) name: &'static str,
    /// The ratio that must be reached, if there is one.
    target: Option<f64>,
    /// Makes the workload, so it is called only if the heat is run.
    line_up: Box<dyn FnOnce() -> (Runner, Rivals)>,
}

impl Heat {
    pub(crate) const HEADER: &str = "| Work | ns | Against | ns | Ratio | Quartiles | Target |\n| --- | ---: | --- | ---: | ---: | ---: | ---: |";

    pub(crate) fn new(
        name: &'static str,
        target: Option<f64>,
        line_up: impl FnOnce() -> (Runner, Rivals) + 'static,
    ) -> Self {
        Self { name, target, line_up: Box::new(line_up) }
    }

    pub(crate) fn run(self) -> String {
        let (ours, rivals) = (self.line_up)();
        let (names, mut runners): (Vec<_>, Vec<_>) =
            [(self.name, ours)].into_iter().chain(rivals).unzip();
        let rounds = Rounds::interleave(ROUNDS, &mut runners);
        let (best, ratio) = (1..names.len())
            .map(|rival| (rival, rounds.ratio(rival, 0)))
            .min_by(|a, b| a.1.median.total_cmp(&b.1.median))
            .expect("a heat has a rival");
        let target = match self.target {
            Some(target) if ratio.median < target => format!("{target}×, **missed**"),
            Some(target) => format!("{target}×"),
            None => String::new(),
        };
        let [ours, theirs, median, low, high] =
            [rounds.cost(0).median, rounds.cost(best).median, ratio.median, ratio.low, ratio.high]
                .map(kinarow_benches::figure);
        format!(
            "| {} | {ours} | {} | {theirs} | **{median}×** | {low}–{high} | {target} |",
            self.name, names[best]
        )
    }
}
