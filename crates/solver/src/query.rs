use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What to find out, and when to give up. By default: the winner and the distance, with no limit.
///
/// ```
/// use kinarow_core::{Grid, Rules};
/// use kinarow_solver::{Query, Solver};
/// use std::time::Duration;
///
/// let query = Query::new().weak().with_time(Duration::from_millis(10));
/// assert!(Solver::new().solve(&Grid::new(Rules::GOMOKU), query).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Query<'a> {
    pub(crate) weak: bool,
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    stop: Option<&'a AtomicBool>,
    stop_when: Option<Condition<'a>>,
    pub(crate) progress: Option<&'a AtomicU64>,
}

#[derive(Clone, Copy)]
struct Condition<'a>(&'a (dyn Fn() -> bool + Sync));

// It is only asked, so a panic leaves nothing of a query half done.
impl UnwindSafe for Condition<'_> {}
impl RefUnwindSafe for Condition<'_> {}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Condition")
    }
}

impl<'a> Query<'a> {
    /// The winner and the distance, however long that takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks only who wins, which is quicker. The best move then keeps the result, but need not be
    /// the fastest win or the slowest loss.
    pub fn weak(self) -> Self {
        Self { weak: true, ..self }
    }

    /// Gives up after this long.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up after about this many nodes. On one thread that happens at the same point in every
    /// run, unlike a time limit.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Gives up once another thread sets `stop`.
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Gives up once `condition` holds. The search itself asks it, many times a millisecond, so this
    /// needs no second thread. It can also show progress. Once it holds, it should go on holding.
    pub fn with_stop_when(self, condition: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop_when: Some(Condition(condition)), ..self }
    }

    /// Whether either kind of stop signal has been given.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
            || self.stop_when.is_some_and(|Condition(holds)| holds())
    }

    /// Adds the nodes to `nodes` as they are searched, for another thread to show.
    pub fn with_progress(self, nodes: &'a AtomicU64) -> Self {
        Self { progress: Some(nodes), ..self }
    }
}
