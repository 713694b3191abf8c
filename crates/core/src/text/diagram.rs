use crate::board::{Board, Position, Store};
use crate::geometry::{Cell, ColumnName, Size};
use crate::stones::{Player, Run, Stones};
use arrayvec::ArrayVec;
use core::fmt;

/// Draws a board with row and column labels, top row first, and no newline at the end.
///
/// Every board's `Display` is one of these. Make your own to add marks or colours: the closure
/// gives each cell's symbol, one column wide, and its frame.
///
/// ```
/// use kinarow_core::{Diagram, Frame, Size};
///
/// let diagram = Diagram::new(Size::new(3, 1)?, |cell| match cell.col {
///     1 => ('X', Frame::Round),
///     _ => ('.', Frame::None),
/// });
/// assert_eq!(diagram.to_string(), "1  . (X) .\n   a  b  c");
/// # Ok::<(), kinarow_core::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<F> {
    size: Size,
    draw: F,
}

/// The brackets around a cell of a [`Diagram`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Frame {
    /// No brackets.
    #[default]
    None,
    /// `[X]`, for a stone of a winning line.
    Square,
    /// `(X)`, for the last move.
    Round,
}

impl<F: Fn(Cell) -> (T, Frame), T: fmt::Display> Diagram<F> {
    /// A diagram of `size` whose cells look as `draw` says.
    pub const fn new(size: Size, draw: F) -> Self {
        Self { size, draw }
    }
}

impl<F: Fn(Cell) -> (T, Frame), T: fmt::Display> fmt::Display for Diagram<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.size.width(), self.size.height());
        let margin = height.ilog10() as usize + 1;
        // Three-letter labels need a fourth column to stay apart.
        let gap = if ColumnName(width - 1).len() > 2 { " " } else { "" };
        for row in (0..height).rev() {
            write!(f, "{:margin$} ", row + 1)?;
            for col in 0..width {
                match (self.draw)(Cell { col, row }) {
                    (symbol, Frame::Square) => write!(f, "{gap}[{symbol}]"),
                    (symbol, Frame::Round) => write!(f, "{gap}({symbol})"),
                    (symbol, Frame::None) if col + 1 == width => write!(f, "{gap} {symbol}"),
                    (symbol, Frame::None) => write!(f, "{gap} {symbol} "),
                }?;
            }
            writeln!(f)?;
        }
        write!(f, "{:margin$}", "")?;
        (0..width)
            .map(ColumnName)
            .try_for_each(|name| write!(f, "{gap}{:padding$}{name}", "", padding = 3 - name.len()))
    }
}

fn symbol(stones: &impl Stones, cell: Cell) -> char {
    stones.stone(cell).map_or(if stones.is_blocked(cell) { '#' } else { '.' }, Player::symbol)
}

impl<S: Store> fmt::Display for Position<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: ArrayVec<Run, 4> = self.winning_lines().collect();
        let draw = |cell| {
            let wins = lines.iter().any(|line| line.contains(cell));
            (symbol(self, cell), if wins { Frame::Square } else { Frame::None })
        };
        Diagram::new(self.size(), draw).fmt(f)
    }
}

#[cfg(feature = "alloc")]
impl fmt::Display for crate::stones::Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram::new(self.size(), |cell| (symbol(self, cell), Frame::None)).fmt(f)
    }
}

#[cfg(feature = "alloc")]
impl fmt::Debug for crate::stones::Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Arrangement(\n{self}\n)")
    }
}
