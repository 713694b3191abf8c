//! Why a stone cannot be placed.

use crate::geometry::{Cell, ColumnName};
use thiserror::Error;

/// Why a move was refused. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell holds a stone.
    #[error("{0} is already taken")]
    Taken(Cell),
    /// The cell is blocked.
    #[error("{0} is blocked")]
    Blocked(Cell),
    /// Under gravity, the cell below is empty.
    #[error("{0} would be floating: the cell below it is empty")]
    Floating(Cell),
    /// The board has no such column (counted from 0).
    #[error("column {} is off the board", ColumnName(*.0))]
    NoSuchColumn(u16),
    /// The column (counted from 0) has no empty cell.
    #[error("column {} is full", ColumnName(*.0))]
    ColumnFull(u16),
    /// A column was played, but stones do not fall under these rules.
    #[error("a column can be played only under gravity")]
    NoGravity,
    /// These rules have no pass.
    #[error("a pass is allowed only under renju")]
    NoPassing,
    /// It cannot be told in time whether the stone is a foul. No real game gets here.
    #[error(transparent)]
    Tangled(#[from] Tangled),
}

/// The most steps that a board spends on one point. A step is one supposed stone.
pub const MAX_STEPS: u64 = 10_000;

/// The test of a point was given up, as its threes depend on too many other threes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[error("whether {cell} is a double-three cannot be settled within the limit of {MAX_STEPS} steps")]
#[non_exhaustive]
pub struct Tangled {
    /// The point.
    pub cell: Cell,
}
