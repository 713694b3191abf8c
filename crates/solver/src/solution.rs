use crate::score::Score;
use crate::worker::Halted;
use kinarow_core::renju::Tangled;
use kinarow_core::{Move, Outcome};
use std::fmt;

/// The proven value of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution<M = Move> {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The stones still to be placed, when the winner hurries and the loser delays. A draw counts
    /// as played out to a full board. `None` if the query was [weak](crate::Query::weak), or if only
    /// the winner was proved within the limit.
    pub plies: Option<u32>,
    /// A move that keeps this value; `None` if the game is over.
    pub best: Option<M>,
    /// The positions that were searched. Two solves of one position can differ in this and in
    /// `best`, so compare their `outcome` and `plies`.
    pub nodes: u64,
    /// The value of each legal move, if the query [asked for them](crate::Query::all_moves), in the
    /// order of `Board::legal_cells` and then renju's pass. At the limit the list ends in an error.
    pub all_moves: Vec<Result<MoveValue<M>, Unknown>>,
}

impl<M> Solution<M> {
    pub(crate) fn new(outcome: Outcome, plies: Option<u32>, best: Option<M>) -> Self {
        Self { outcome, plies, best, nodes: 0, all_moves: Vec::new() }
    }
}

/// The proven value of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MoveValue<M = Move> {
    /// The move.
    pub mv: M,
    /// How the game ends with best play after it.
    pub outcome: Outcome,
    /// As [`Solution::plies`], counting this move's own stone.
    pub plies: Option<u32>,
}

impl<M> MoveValue<M> {
    /// The value of a move that places so many `stones` on a board with so many `empty` cells.
    pub(crate) fn new(
        mv: M,
        stones: u32,
        after: &Solution<M>,
        is_weak: bool,
        empty: Score,
    ) -> Result<Self, Halted> {
        let plies = match (after.plies, after.outcome.winner()) {
            (None, _) if is_weak => None,
            (None, _) => return Err(Halted::Interrupted),
            (Some(plies), Some(_)) => Some(plies + stones),
            (Some(_), None) => Some(empty as u32),
        };
        Ok(Self { mv, outcome: after.outcome, plies })
    }
}

/// There is no proof: the [`Limit`](crate::Limit) was reached first, or a foul could not be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unknown {
    /// The positions that were searched.
    pub nodes: u64,
    /// The point that stopped the search, if it was not the limit.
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
