//! The errors of the operations on boards.

use crate::cell::{Cell, ColumnName};
use crate::player::Player;
use crate::renju::Tangled;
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

/// The [`Undo`](crate::Undo) token does not belong to the board's last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Error)]
#[error("that is not the last move made on this board")]
#[non_exhaustive]
pub struct UndoError;

/// Why stones are no position. The first cause that applies is given, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The stones were laid out for a board of another size.
    #[error("the stones are on a board of another size")]
    WrongSize,
    /// No turn order gives these counts, and the side to move was not stated.
    #[error("the stone counts fit no turn order: {first} X and {second} O")]
    Counts {
        /// The first player's stones.
        first: usize,
        /// The second player's stones.
        second: usize,
    },
    /// Under gravity, this stone has an empty cell below it.
    #[error("the stone on {0} is floating: the cell below it is empty")]
    Floating(Cell),
    /// Each side has completed a run.
    #[error("both sides have won: each has completed a run")]
    BothWon,
    /// This side completed a run, yet the other side moved last.
    #[error("{} completed a run but did not move last", .0.symbol())]
    PlayedOn(Player),
    /// Whichever stone came last, the game was over before it.
    #[error("no single stone can have been the last: the game was over before it")]
    NoLastMove,
}

/// A number outside the range from 1 to its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[error("{what} must be from 1 to {max}")]
pub struct LimitError {
    what: &'static str,
    max: u32,
}

impl LimitError {
    pub(crate) const fn new(what: &'static str, max: u32) -> Self {
        Self { what, max }
    }
}

/// A strategy does not serve the rules that it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[error("strategy `{strategy}` serves only {serves}")]
pub struct Unsupported {
    strategy: &'static str,
    serves: &'static str,
}

impl Unsupported {
    /// The refusal of the named strategy, which `serves` only, say, "sides up to 8".
    pub const fn new(strategy: &'static str, serves: &'static str) -> Self {
        Self { strategy, serves }
    }
}
