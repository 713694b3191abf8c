use super::cell::Cell;
use super::size::Size;

/// One of the eight ways to turn or flip a square.
///
/// ```
/// use kinarow_core::{Cell, Rules, Symmetry};
///
/// assert_eq!(Rules::GOMOKU.symmetries().count(), 8);
/// assert!(Rules::CONNECT4.symmetries().eq([Symmetry::Identity, Symmetry::Mirror]));
/// let size = Rules::CONNECT4.size();
/// assert_eq!(Symmetry::Mirror.apply(Cell::new(0, 2), size), Some(Cell::new(6, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    #[default]
    Identity,
    /// Swaps left and right.
    Mirror,
    /// Swaps top and bottom.
    Flip,
    /// A half turn.
    HalfTurn,
    /// Reflects in the rising diagonal, which swaps columns and rows.
    Transpose,
    /// Reflects in the falling diagonal.
    AntiTranspose,
    /// A quarter turn clockwise.
    TurnRight,
    /// A quarter turn anticlockwise.
    TurnLeft,
}

impl Symmetry {
    /// All eight. The first two hold under gravity, and the first four on any rectangle.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Mirror,
        Self::Flip,
        Self::HalfTurn,
        Self::Transpose,
        Self::AntiTranspose,
        Self::TurnRight,
        Self::TurnLeft,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            other => other,
        }
    }

    /// Where `cell` goes; `None` if it is off the board, or if this symmetry needs a square and
    /// the board is not one.
    #[inline]
    pub fn apply(self, cell: Cell, size: Size) -> Option<Cell> {
        let Cell { col, row } = cell;
        let far_col = (size.width() - 1).checked_sub(col)?;
        let far_row = (size.height() - 1).checked_sub(row)?;
        Some(match self {
            Self::Identity => cell,
            Self::Mirror => Cell::new(far_col, row),
            Self::Flip => Cell::new(col, far_row),
            Self::HalfTurn => Cell::new(far_col, far_row),
            _ if size.width() != size.height() => return None,
            Self::Transpose => Cell::new(row, col),
            Self::AntiTranspose => Cell::new(far_row, far_col),
            Self::TurnRight => Cell::new(row, far_col),
            Self::TurnLeft => Cell::new(far_row, col),
        })
    }
}
