use crate::worker::Halted;
use kinarow_core::renju::Tangled;
use kinarow_core::{Move, Outcome};
use std::fmt;

/// The proven value of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution<M = Move> {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The stones still to be placed, when the winner hurries and the loser delays. A draw counts
    /// as played out to a full board. `None` if the query was [weak](crate::Query::weak).
    pub plies: Option<u32>,
    /// A move that keeps this value; `None` if the game is over.
    pub best: Option<M>,
    /// The positions that were searched. Two solves of one position can differ in this and in
    /// `best`, so compare their `outcome` and `plies`.
    pub nodes: u64,
}

/// The proven value of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub mv: Move,
    /// How the game ends with best play after it.
    pub outcome: Outcome,
    /// As [`Solution::plies`], counting this move's own stone.
    pub plies: Option<u32>,
    /// The positions that were searched for this move.
    pub nodes: u64,
}

/// There is no proof: a limit of the [`Query`](crate::Query) was reached first, or the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unknown {
    /// The positions that were searched.
    pub nodes: u64,
    /// The point that stopped the search, if it was no limit of the query's.
    pub tangled: Option<Tangled>,
}

impl Unknown {
    pub(crate) fn new(cause: Halted, nodes: u64) -> Self {
        match cause {
            Halted::Interrupted | Halted::TooDeep => Self { nodes, tangled: None },
            Halted::Tangled(point) => Self { nodes, tangled: Some(point) },
        }
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the search was stopped after {} nodes, before it had a proof", self.nodes)?;
        self.tangled.map_or(Ok(()), |point| write!(f, ": {point}"))
    }
}

impl std::error::Error for Unknown {}
