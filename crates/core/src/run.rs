use crate::cell::{Cell, Direction};
use crate::player::Player;

/// An unbroken line of one side's stones, taken whole. [`Stones::run`](crate::Stones::run) finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub(crate) player: Player,
    pub(crate) direction: Direction,
    pub(crate) start: Cell,
    pub(crate) length: u16,
    pub(crate) beyond: [Beyond; 2],
}

/// What lies past one end of a [`Run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Beyond {
    /// The edge of the board.
    Edge,
    /// This empty cell.
    Empty(Cell),
    /// An opposing stone on this cell.
    Opponent(Cell),
}

impl Run {
    /// Whose stones these are.
    pub const fn player(self) -> Player {
        self.player
    }

    /// How the run lies.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The number of stones, at least 1.
    pub const fn length(self) -> u16 {
        self.length
    }

    /// What lies before the first cell, and after the last.
    pub const fn beyond(self) -> [Beyond; 2] {
        self.beyond
    }

    /// Whether an opposing stone sits at both ends. The edge does not block.
    pub const fn is_blocked(self) -> bool {
        matches!(self.beyond, [Beyond::Opponent(_), Beyond::Opponent(_)])
    }

    /// The cells, by rising column and then row.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..i32::from(self.length)).filter_map(move |steps| self.start.step(self.direction, steps))
    }

    /// Whether the cell is one of the run's.
    pub fn contains(self, cell: Cell) -> bool {
        let steps = cell.col.abs_diff(self.start.col).max(cell.row.abs_diff(self.start.row));
        steps < self.length && self.start.step(self.direction, steps.into()) == Some(cell)
    }
}
