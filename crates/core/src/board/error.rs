//! The errors of the operations on boards.

use crate::geometry::Cell;
use crate::stones::{PlayError, Player};
use thiserror::Error;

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
    /// A cell to be blocked is off the board, or holds a stone.
    #[error("a cell cannot be blocked: {0}")]
    NotVacant(PlayError),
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
    /// The board is a fixed one such as `TicTacToe`, which has no room for blocked cells. An `AnyBoard` has.
    #[error("this type of board does not serve blocked cells")]
    BlockedCells,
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
