//! What one search thread has at hand: the table, the limits, and a view of the other threads.

use crate::query::Query;
use crate::table::Table;
use crate::team::Member;
use kinarow_core::renju::Tangled;
use std::sync::atomic::Ordering::Relaxed;
use web_time::Instant;

/// The effort between two looks at the clock, in units of the cheapest node.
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

/// A query whose clock is running.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub(crate) query: Query<'a>,
    deadline: Option<Instant>,
}

impl<'a> Limits<'a> {
    pub(crate) fn start(query: Query<'a>) -> Self {
        Self { query, deadline: query.time.and_then(|time| Instant::now().checked_add(time)) }
    }

    /// One of so many parts of the time and the nodes that are left, and `most` nodes at most.
    pub(crate) fn part(self, parts: u32, most: u64) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now) / parts);
        let nodes = self.query.nodes.map_or(most, |left| most.min(left / u64::from(parts)));
        Self { query: self.query.with_nodes(nodes), deadline }
    }

    /// Takes the nodes of a finished solve off those that are left.
    pub(crate) fn spend(&mut self, nodes: u64) {
        self.query.nodes = self.query.nodes.map(|left| left.saturating_sub(nodes));
    }

    /// Tells whoever watches the progress of so many more nodes.
    pub(crate) fn report(&self, nodes: u64) {
        self.query.progress.inspect(|progress| _ = progress.fetch_add(nodes, Relaxed));
    }

    pub(crate) fn are_reached(&self) -> bool {
        self.query.is_stopped() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub(crate) struct Worker<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) team: Option<Member<'a>>,
    pub(crate) nodes: u64,
    limits: Limits<'a>,
    node_budget: u64,
    reported_nodes: u64,
    effort: usize,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        table: Table<'a>,
        team: Option<Member<'a>>,
        limits: Limits<'a>,
        node_budget: u64,
    ) -> Self {
        Self { table, team, nodes: 0, limits, node_budget, reported_nodes: 0, effort: 0 }
    }

    /// Counts a node that costs about `effort` times the cheapest, and says whether to go on.
    #[inline]
    pub(crate) fn visit(&mut self, effort: usize) -> Result<(), Halted> {
        self.nodes += 1;
        self.effort += effort;
        if self.effort < POLL_EFFORT { Ok(()) } else { self.poll() }
    }

    /// Reports the last nodes, and returns how many there were in all.
    pub(crate) fn finish(mut self) -> u64 {
        self.report();
        self.nodes
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halted> {
        self.effort = 0;
        self.report();
        let is_needless = self.team.is_some_and(Member::is_needless);
        let must_halt = is_needless || self.nodes >= self.node_budget || self.limits.are_reached();
        if must_halt { Err(Halted::Interrupted) } else { Ok(()) }
    }

    fn report(&mut self) {
        self.limits.report(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
    }
}
