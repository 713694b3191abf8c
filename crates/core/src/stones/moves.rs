use crate::geometry::{Cell, ParseCellError};
use core::fmt;
use core::str::FromStr;

/// A recorded move: one stone, or a pass. Written as the cell's name, or as `pass` (also read: `--`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A stone on this cell.
    Place(Cell),
    /// No stone; renju alone allows it.
    Pass,
}

impl Move {
    /// The cell, unless this is a pass.
    #[inline]
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell) => Some(cell),
            Self::Pass => None,
        }
    }
}

impl From<Cell> for Move {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::Place(cell)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => cell.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        if text.eq_ignore_ascii_case("pass") || text == "--" {
            Ok(Self::Pass)
        } else {
            text.parse().map(Self::Place)
        }
    }
}
