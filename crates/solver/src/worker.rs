//! What one search thread has at hand: the table, its meter, and a view of the other threads.

use crate::abdada::ThreadView;
use crate::meter::{LimitReached, Meter};
use crate::table::TranspositionTable;
use kinarow_core::renju::Tangled;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The effort between two checks of the meter, in units of the cheapest node.
const POLL_EFFORT: usize = 1024;

/// A search ended with no answer. Nothing that it left unfinished is in the table.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halted {
    /// By a limit, or by another thread.
    Interrupted,
    /// The board would not say whether a move is a foul, so trying again is no use.
    Tangled(Tangled),
    /// The question needs a deeper stack than there is.
    TooDeep,
}

impl From<LimitReached> for Halted {
    fn from(_: LimitReached) -> Self {
        Self::Interrupted
    }
}

pub(crate) struct Worker<'a> {
    pub(crate) table: TranspositionTable<'a>,
    pub(crate) threads: Option<ThreadView<'a>>,
    meter: Meter<'a>,
    /// The caller's count of nodes, and how many of this worker's it holds.
    progress: Option<&'a AtomicU64>,
    reported_nodes: u64,
    effort: usize,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        table: TranspositionTable<'a>,
        threads: Option<ThreadView<'a>>,
        meter: Meter<'a>,
        progress: Option<&'a AtomicU64>,
    ) -> Self {
        Self { table, threads, meter, progress, reported_nodes: 0, effort: 0 }
    }

    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Counts a node that costs about `effort` times the cheapest, and says whether to go on.
    #[inline]
    pub(crate) fn visit(&mut self, effort: usize) -> Result<(), Halted> {
        self.meter.add_nodes(1);
        self.effort += effort;
        if self.effort < POLL_EFFORT { Ok(()) } else { self.poll() }
    }

    /// Notes that a node has cost more, so that the next check comes sooner.
    #[inline]
    pub(crate) fn add_effort(&mut self, effort: usize) {
        self.effort += effort;
    }

    /// Says whether to go on.
    pub(crate) fn check(&self) -> Result<(), Halted> {
        Ok(self.meter.check()?)
    }

    /// Runs a search that may take about so many nodes at most.
    pub(crate) fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.meter.shorten(nodes);
        let answer = search(self);
        self.meter.lengthen(outer);
        answer
    }

    /// Reports the last nodes, and returns how many there were in all.
    pub(crate) fn finish(mut self) -> u64 {
        self.report();
        self.nodes()
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halted> {
        self.effort = 0;
        self.report();
        if self.threads.is_some_and(ThreadView::is_needless) {
            return Err(Halted::Interrupted);
        }
        self.check()
    }

    fn report(&mut self) {
        let fresh = self.nodes() - self.reported_nodes;
        self.progress.inspect(|progress| _ = progress.fetch_add(fresh, Relaxed));
        self.reported_nodes += fresh;
    }
}
