//! How cells join up: on a flat board, a cylinder or a torus.

use super::cell::{Cell, Direction};
use super::size::Size;

/// A board's size, and which of its edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub(crate) size: Size,
    /// Left with right, and top with bottom.
    pub(crate) joins: [bool; 2],
}

impl Surface {
    #[inline]
    pub(crate) const fn flat(size: Size) -> Self {
        Self { size, joins: [false; 2] }
    }

    #[inline(always)]
    pub(crate) fn step(self, from: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        if self.joins == [false; 2] {
            self.size.step(from, direction, steps)
        } else {
            self.step_over_seams(from, direction, steps)
        }
    }

    /// Out of line, so that a flat board's step stays small enough to inline.
    #[inline(never)]
    fn step_over_seams(self, from: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        let moved = |from: u16, delta: i32, side: u16, is_joined: bool| {
            let (to, side) =
                (i64::from(from) + i64::from(delta) * i64::from(steps), i64::from(side));
            if (0..side).contains(&to) {
                Some(to as u16)
            } else {
                is_joined.then(|| to.rem_euclid(side) as u16)
            }
        };
        let (cols, rows) = direction.delta();
        Some(Cell {
            col: moved(from.col, cols, self.size.width(), self.joins[0])?,
            row: moved(from.row, rows, self.size.height(), self.joins[1])?,
        })
    }

    /// The number of cells in a line of this direction, if it is a ring.
    #[inline]
    pub(crate) fn ring(self, direction: Direction) -> Option<u32> {
        let [width, height] = [self.size.width(), self.size.height()].map(u32::from);
        match (direction, self.joins) {
            (Direction::Horizontal, [true, _]) => Some(width),
            (Direction::Vertical, [_, true]) => Some(height),
            (_, [true, true]) => Some(width * height / u32::from(self.diagonal_rings())),
            _ => None,
        }
    }

    /// How many rings each diagonal direction has on a torus: the sides' greatest common divisor.
    fn diagonal_rings(self) -> u16 {
        let (mut divisor, mut rest) = (self.size.width(), self.size.height());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        divisor
    }

    /// The least cell of the ring through `cell`. A full ring is said to start there.
    pub(crate) fn ring_start(self, cell: Cell, direction: Direction) -> Cell {
        match direction {
            Direction::Horizontal => Cell { col: 0, ..cell },
            Direction::Vertical => Cell { row: 0, ..cell },
            Direction::Rising | Direction::Falling => {
                let left = self.step(cell, direction, -i32::from(cell.col)).unwrap_or(cell);
                Cell::new(0, left.row % self.diagonal_rings())
            }
        }
    }

    /// Whether a run through `cell` could cross a seam within so many steps.
    #[inline]
    pub(crate) fn is_near_seam(self, cell: Cell, steps: u16) -> bool {
        let is_near = |at: u16, side: u16| at < steps || at + steps >= side;
        self.joins[0] && is_near(cell.col, self.size.width())
            || self.joins[1] && is_near(cell.row, self.size.height())
    }
}
