//! When a search must end.

use kinarow_solver::Query;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use web_time::Instant;

/// When to stop searching: at the first limit reached, or sooner if the move is clear. However tight
/// the limit, there is a move. With none, a search may run for ever.
///
/// ```
/// use kinarow_core::{Grid, Rules};
/// use kinarow_engine::{Engine, Limit};
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// let (board, stop) = (Grid::new(Rules::CONNECT6), AtomicBool::new(false));
/// std::thread::scope(|scope| {
///     let search = scope.spawn(|| Engine::new().search(&board, Limit::new().with_stop(&stop)));
///     stop.store(true, Ordering::Relaxed);
///     assert!(search.join().unwrap().is_ok());
/// });
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Limit<'a> {
    time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// It holds only the stop signals.
    signals: Query<'a>,
}

impl<'a> Limit<'a> {
    /// No limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long. Two steps cannot be cut short: looking for wins in one, which takes a
    /// few microseconds for each stone on the board, and building the five-in-a-row tables, once for
    /// each rule.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after this many rounds of deepening. A round adds about a stone to the main lines; at
    /// five in a row, forcing lines run much deeper.
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Stops after about this many positions. Unlike a time, it gives the same result on every run.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops once another thread sets `stop`.
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { signals: self.signals.with_stop(stop), ..self }
    }

    /// Stops once `condition` holds. The search itself asks it, many times a millisecond, so this
    /// needs no second thread. Once it holds, it should go on holding.
    pub fn with_stop_when(self, condition: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { signals: self.signals.with_stop_when(condition), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.signals.is_stopped()
    }

    /// One of so many equal parts of the time and the nodes.
    pub(crate) fn divided(self, parts: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        Self { time: self.time.map(|time| time / parts), nodes, ..self }
    }

    pub(crate) fn capped(self, depth: u32, nodes: Option<u64>) -> Self {
        let depth = Some(self.depth.map_or(depth, |own| own.min(depth)));
        Self { depth, nodes: self.nodes.into_iter().chain(nodes).min(), ..self }
    }
}

/// The budget, or the share of it now allowed, has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

/// A [`Limit`] being used up.
pub(crate) struct Budget<'a> {
    limit: Limit<'a>,
    start: Instant,
    deadline: Option<Instant>,
    allowed_nodes: u64,
    pub(crate) nodes: u64,
}

impl<'a> Budget<'a> {
    /// What a first stage may take when neither time nor nodes are limited.
    const OPEN_ENDED_SHARE: u64 = 200_000;
    const NODES_BETWEEN_CHECKS: u64 = 32;

    pub(crate) fn start(limit: Limit<'a>) -> Self {
        let mut budget =
            Self { limit, start: Instant::now(), deadline: None, allowed_nodes: 0, nodes: 0 };
        budget.allow_all();
        budget
    }

    /// Runs a first stage of the search on one part in `parts` of what is left.
    pub(crate) fn allow_part(&mut self, parts: u32) {
        self.allow_all();
        self.deadline = self.time_left().and_then(|left| Instant::now().checked_add(left / parts));
        self.allowed_nodes = match self.limit {
            Limit { time: None, nodes: None, .. } => self.nodes + Self::OPEN_ENDED_SHARE,
            _ => self.nodes + self.nodes_left() / u64::from(parts),
        };
    }

    pub(crate) fn allow_all(&mut self) {
        self.deadline = self.limit.time.and_then(|time| self.start.checked_add(time));
        self.allowed_nodes = self.limit.nodes.unwrap_or(u64::MAX);
    }

    pub(crate) fn depth(&self) -> u32 {
        self.limit.depth.unwrap_or(u32::MAX)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.allowed_nodes.saturating_sub(self.nodes)
    }

    /// A query of the solver that may use up what is now allowed.
    pub(crate) fn query(&self) -> Query<'a> {
        let query = self.limit.signals.with_nodes(self.nodes_left());
        self.time_left().map_or(query, |time| query.with_time(time))
    }

    /// Counts a node, and now and then looks at the clock.
    #[inline]
    pub(crate) fn count_node(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.allowed_nodes {
            return Err(Spent);
        }
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Looks at the clock and the stop signal.
    pub(crate) fn check(&self) -> Result<(), Spent> {
        let is_stopped = self.limit.is_stopped();
        if is_stopped || self.time_left() == Some(Duration::ZERO) { Err(Spent) } else { Ok(()) }
    }
}
