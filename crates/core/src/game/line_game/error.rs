use thiserror::Error;

/// Why cells and lines make no [`LineGame`](crate::LineGame). Lines are counted from 0, as cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum LineGameError {
    /// There is no cell, or there are too many.
    #[error("a game of lines has from 1 to 65535 cells")]
    CellCount,
    /// A box's k is 0, or too large.
    #[error("k must be from 1 to 255")]
    K,
    /// The line with this number is empty, or too long.
    #[error("line {0} must have from 1 to 255 cells")]
    Length(usize),
    /// A line names a cell that the game does not have.
    #[error("line {line} has the cell {cell}, but the cells go from 0 to {last}")]
    NoSuchCell {
        /// The line's number.
        line: usize,
        /// The cell.
        cell: u32,
        /// The game's last cell.
        last: u32,
    },
    /// A line names a cell twice.
    #[error("line {line} has the cell {cell} twice")]
    RepeatedCell {
        /// The line's number.
        line: usize,
        /// The cell.
        cell: u32,
    },
    /// The lines together are too long.
    #[error("all lines together may have at most 4194304 cells")]
    TooManyLines,
}

/// Why a move of a [`LineGame`](crate::LineGame) was refused. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum LinePlayError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The game has no such cell.
    #[error("there is no cell {cell}: they go from 0 to {last}")]
    NoSuchCell {
        /// The cell.
        cell: u32,
        /// The game's last cell.
        last: u32,
    },
    /// The cell holds a stone.
    #[error("cell {0} is already taken")]
    Taken(u32),
    /// Under gravity, the cell before it on the first axis is empty.
    #[error("cell {0} would be floating: the cell below it is empty")]
    Floating(u32),
}
