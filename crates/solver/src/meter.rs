//! Holds a running search to its limit.

use crate::limit::Limit;
use web_time::Instant;

/// A [`Limit`] whose clock is running. Every search of the solver and the engine counts its nodes
/// on one, and a search of your own can too.
///
/// ```
/// use kinarow_solver::{Limit, Meter};
///
/// let mut meter = Meter::start(Limit::new().with_nodes(100));
/// while meter.count_node().is_ok() {}
/// assert_eq!(meter.nodes(), 100);
/// ```
#[derive(Clone, Debug)]
pub struct Meter<'a> {
    limit: Limit<'a>,
    /// When the limit's time is up.
    end: Option<Instant>,
    /// When the current stage must end, and at what count of nodes.
    stage_end: Option<Instant>,
    stage_nodes: u64,
    nodes: u64,
}

/// A [`Meter`] has reached its limit, or the end of its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search has reached its limit")]
pub struct LimitReached;

impl<'a> Meter<'a> {
    const NODES_BETWEEN_CHECKS: u64 = 32;

    /// Starts the clock.
    pub fn start(limit: Limit<'a>) -> Self {
        let end = limit.time.and_then(|time| Instant::now().checked_add(time));
        Self { limit, end, stage_end: end, stage_nodes: limit.nodes.unwrap_or(u64::MAX), nodes: 0 }
    }

    /// The limit that it was started with.
    pub fn limit(&self) -> Limit<'a> {
        self.limit
    }

    /// What is left of the limit, or of the current stage.
    pub fn remaining(&self) -> Limit<'a> {
        let mut left = self.limit.with_nodes(self.nodes_left());
        left.time = self.stage_end.map(|end| end.saturating_duration_since(Instant::now()));
        left
    }

    /// The nodes counted so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a node, and now and then looks at the clock and the stop signals.
    ///
    /// # Errors
    ///
    /// [`LimitReached`], and then the node is not counted.
    #[inline]
    pub fn count_node(&mut self) -> Result<(), LimitReached> {
        if self.nodes >= self.stage_nodes {
            return Err(LimitReached);
        }
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts nodes without a check, such as those of another thread.
    #[inline]
    pub fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Looks at the nodes, the clock and the stop signals.
    ///
    /// # Errors
    ///
    /// [`LimitReached`], if the search must end.
    pub fn check(&self) -> Result<(), LimitReached> {
        let is_reached = self.nodes >= self.stage_nodes
            || self.limit.is_stopped()
            || self.stage_end.is_some_and(|end| Instant::now() >= end);
        if is_reached { Err(LimitReached) } else { Ok(()) }
    }

    /// Begins a stage of the search, which gets one in so many `parts` of the time and the nodes
    /// that are left, and `most_nodes` at most. It replaces any current stage.
    pub fn begin_stage(&mut self, parts: u32, most_nodes: u64) {
        self.end_stage();
        let share = self.remaining().divided(parts);
        self.stage_end = share.time.and_then(|time| Instant::now().checked_add(time));
        self.stage_nodes = self.nodes + share.nodes.unwrap_or(u64::MAX).min(most_nodes);
    }

    /// Allows all that is left of the limit again.
    pub fn end_stage(&mut self) {
        (self.stage_end, self.stage_nodes) = (self.end, self.limit.nodes.unwrap_or(u64::MAX));
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.stage_nodes.saturating_sub(self.nodes)
    }

    /// Runs a search that may take so many nodes at most, and counts them.
    pub(crate) fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.shorten(nodes);
        let answer = search(self);
        self.lengthen(outer);
        answer
    }

    /// Allows so many more nodes at most, until [`lengthen`](Self::lengthen) is given what this returns.
    pub(crate) fn shorten(&mut self, nodes: u64) -> u64 {
        let last = self.stage_nodes.min(self.nodes.saturating_add(nodes));
        std::mem::replace(&mut self.stage_nodes, last)
    }

    pub(crate) fn lengthen(&mut self, outer: u64) {
        self.stage_nodes = outer;
    }

    /// A meter for one thread, with the same deadline and a count of its own.
    pub(crate) fn fork(&self, nodes: u64) -> Self {
        Self { nodes: 0, stage_nodes: nodes, ..*self }
    }
}
