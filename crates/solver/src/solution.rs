use kinarow_core::{Move, Outcome};

/// The proven value of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The stones still to be placed, when the winner hurries and the loser delays. A draw counts
    /// as played out to a full board. `None` if the query was [weak](crate::Query::weak).
    pub plies: Option<u32>,
    /// A move that keeps this value; `None` if the game is over.
    pub best: Option<Move>,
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

/// A limit of the [`Query`](crate::Query) was reached before there was a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search was stopped after {nodes} nodes, before it had a proof")]
#[non_exhaustive]
pub struct Unknown {
    /// The positions that were searched.
    pub nodes: u64,
}
