use crate::excerpt::{Excerpt, pad};
use core::fmt::{self, Write};
use core::str::FromStr;

/// A point of the board, counted from 0 at the bottom left. Cells sort by column, then row.
///
/// Its name is the column in letters (`i` is not skipped, `aa` follows `z`) and the row from 1.
///
/// ```
/// use kinarow_core::Cell;
///
/// assert_eq!("H8".parse(), Ok(Cell { col: 7, row: 7 }));
/// assert_eq!(Cell::new(26, 0).to_string(), "aa1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub col: u16,
    /// The row, from 0 at the bottom.
    pub row: u16,
}

impl Cell {
    /// The cell in column `col` and row `row`.
    #[inline]
    pub const fn new(col: u16, row: u16) -> Self {
        Self { col, row }
    }

    /// The cell `steps` along `direction`, backwards if negative; `None` past the range of `u16`,
    /// as at the left and bottom edges. [`Size::step`](crate::Size::step) minds the other two.
    #[inline]
    pub fn step(self, direction: Direction, steps: i32) -> Option<Self> {
        let (cols, rows) = direction.delta();
        let moved = |from: u16, delta: i32| {
            u16::try_from(i64::from(from) + i64::from(delta) * i64::from(steps)).ok()
        };
        Some(Self::new(moved(self.col, cols)?, moved(self.row, rows)?))
    }
}

/// The letters of a column.
pub(crate) struct ColumnName(pub(crate) u16);

impl ColumnName {
    pub(crate) fn len(&self) -> usize {
        self.prefix().map_or(1, |prefix| prefix.len() + 1)
    }

    fn prefix(&self) -> Option<Self> {
        (self.0 / 26).checked_sub(1).map(Self)
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(prefix) = self.prefix() {
            prefix.fmt(f)?;
        }
        f.write_char(char::from(b'a' + (self.0 % 26) as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Writing names is a large part of judging a file, so those of the usual boards take a short way.
        if self.col < 26 && self.row < 99 {
            let [col, row] = [self.col as u8, self.row as u8 + 1];
            let name = [b'a' + col, b'0' + if row < 10 { row } else { row / 10 }, b'0' + row % 10];
            return f
                .pad(str::from_utf8(&name[..2 + usize::from(row >= 10)]).map_err(|_| fmt::Error)?);
        }
        pad(f, format_args!("{}{}", ColumnName(self.col), u32::from(self.row) + 1))
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(name: &str) -> Result<Self, ParseCellError> {
        let bytes = name.as_bytes();
        let split = bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (letters, digits) = bytes.split_at(split);
        let digits = digits.iter().map(|&byte| char::from(byte).to_digit(10));
        match (column(letters), coordinate(digits, 10)) {
            (Some(col), Some(row)) => Ok(Self { col, row }),
            _ => Err(ParseCellError(Excerpt::of(name))),
        }
    }
}

/// The column with these letters.
#[inline]
pub(crate) fn column(letters: &[u8]) -> Option<u16> {
    let value = |byte: &u8| u32::from(byte.to_ascii_lowercase() - b'a') + 1;
    coordinate(letters.iter().map(|byte| byte.is_ascii_alphabetic().then(|| value(byte))), 26)
}

/// Reads a number that counts from 1 as a coordinate that counts from 0.
fn coordinate(mut digits: impl Iterator<Item = Option<u32>>, base: u32) -> Option<u16> {
    let number = digits.try_fold(0u32, |sum, digit| sum.checked_mul(base)?.checked_add(digit?))?;
    u16::try_from(number.checked_sub(1)?).ok()
}

/// Text that is not the name of a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a cell: expected a column in letters and a row from 1, such as h8")]
pub struct ParseCellError(Excerpt);

/// One of the four ways in which a run can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Along a row, to the right.
    Horizontal,
    /// Along a column, upwards.
    Vertical,
    /// Up and to the right.
    Rising,
    /// Down and to the right.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Rising, Self::Falling];

    /// The change of column and of row in one step.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::Horizontal => (1, 0),
            Self::Vertical => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}
