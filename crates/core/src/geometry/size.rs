use super::cell::{Cell, Direction};
use crate::excerpt::pad;
use core::fmt;

/// A board's width and height, each from 1 to [`MAX_SIDE`](Self::MAX_SIDE). Prints as `WxH`.
///
/// ```
/// use kinarow_core::{Cell, Size};
///
/// let size = Size::new(7, 6)?;
/// assert_eq!(size.index(Cell::new(3, 1)), Some(10));
/// assert_eq!(size.cell(10), Some(Cell::new(3, 1)));
/// # Ok::<(), kinarow_core::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The longest side of any board.
    pub const MAX_SIDE: u16 = 4096;

    /// A board of `width` columns and `height` rows, unless one is 0 or past the limit.
    pub const fn new(width: u16, height: u16) -> Result<Self, LimitError> {
        match (width, height) {
            (1..=Self::MAX_SIDE, 1..=Self::MAX_SIDE) => Ok(Self { width, height }),
            _ => Err(LimitError::new("a board's side", Self::MAX_SIDE as u32)),
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u16 {
        self.height
    }

    /// The greater of width and height.
    #[inline]
    pub const fn longer_side(self) -> u16 {
        if self.width > self.height { self.width } else { self.height }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the cell is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.col < self.width && cell.row < self.height
    }

    /// The dense index of a cell on the board, `row * width + col`, the same on every strategy.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col))
    }

    /// The cell with this dense [`index`](Self::index).
    #[inline]
    pub fn cell(self, index: usize) -> Option<Cell> {
        let width = usize::from(self.width);
        (index < self.area()).then(|| Cell::new((index % width) as u16, (index / width) as u16))
    }

    /// The cell in column `x` and `y` rows below the top one, if that is on the board. Most file
    /// formats, protocols and arrays count so.
    #[inline]
    pub fn cell_from_top(self, x: u16, y: u16) -> Option<Cell> {
        self.contains(Cell::new(x, y)).then(|| Cell::new(x, self.height - 1 - y))
    }

    /// How many rows lie above a cell, if it is on the board.
    #[inline]
    pub fn row_from_top(self, cell: Cell) -> Option<u16> {
        self.contains(cell).then(|| self.height - 1 - cell.row)
    }

    /// Every cell, by rising [`index`](Self::index).
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell { col, row }))
    }

    /// The cell `steps` along `direction` (backwards if negative), if that is on the board.
    #[inline]
    pub fn step(self, from: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        from.step(direction, steps).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}x{}", self.width, self.height))
    }
}

/// A number outside the range from 1 to its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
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
