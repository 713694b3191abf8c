//! When a search must end. The solver and the engine share this.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// When to stop searching: at the first of a time, a depth, a number of nodes and a stop signal.
///
/// ```
/// use kinarow_core::{Grid, Rules};
/// use kinarow_solver::{Limit, Solver};
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// let (board, stop) = (Grid::new(Rules::CONNECT6), AtomicBool::new(false));
/// std::thread::scope(|scope| {
///     let search = scope.spawn(|| Solver::new().solve(&board, Limit::new().with_stop(&stop)));
///     stop.store(true, Ordering::Relaxed);
///     assert!(search.join().unwrap().is_err());
/// });
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Limit<'a> {
    /// The longest that the search may take.
    pub time: Option<Duration>,
    /// The most iterations of the engine's iterative deepening. The solver has no use for it.
    pub depth: Option<u32>,
    /// About the most positions that the search may visit.
    pub nodes: Option<u64>,
    stop: Option<&'a AtomicBool>,
    stop_when: Option<Condition<'a>>,
}

#[derive(Clone, Copy)]
struct Condition<'a>(&'a (dyn Fn() -> bool + Sync));

// It is only called, so a panic leaves nothing of a limit half done.
impl UnwindSafe for Condition<'_> {}
impl RefUnwindSafe for Condition<'_> {}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Condition")
    }
}

impl<'a> Limit<'a> {
    /// No limit yet. Left like this, the solver runs until it has a proof, and the engine takes its
    /// default time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops the engine after this many iterations. Each adds about a ply to the main lines, and
    /// forcing lines run much deeper.
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Stops after about this many positions. Unlike a time, on one thread it gives the same result
    /// in every run.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops once another thread sets `stop`.
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Stops once `condition` holds. The search itself calls it, many times a millisecond, so this
    /// needs no second thread. Once it holds, it should go on holding.
    pub fn with_stop_when(self, condition: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop_when: Some(Condition(condition)), ..self }
    }

    /// Stops after this long if nothing else has been set, not even a stop signal.
    pub fn or_time(self, time: Duration) -> Self {
        match self {
            Self { time: None, depth: None, nodes: None, stop: None, stop_when: None } => {
                self.with_time(time)
            }
            _ => self,
        }
    }

    /// The same with at most this depth and, if they are given, these nodes.
    pub fn capped(self, depth: u32, nodes: Option<u64>) -> Self {
        let depth = Some(self.depth.map_or(depth, |own| own.min(depth)));
        Self { depth, nodes: self.nodes.into_iter().chain(nodes).min(), ..self }
    }

    /// One of so many equal parts of the time and the nodes.
    pub fn divided(self, parts: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts.max(1)));
        Self { time: self.time.map(|time| time / parts.max(1)), nodes, ..self }
    }

    /// Whether either kind of stop signal has been given.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
            || self.stop_when.is_some_and(|Condition(holds)| holds())
    }
}
