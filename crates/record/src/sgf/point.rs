//! Points: a column and a row as letters, from the top left.

use kinarow_core::{Cell, Move, Size};

/// The longest side that letters can name.
pub(crate) const MAX_SIDE: u16 = 52;

/// Whether capitals stand for 27 to 52, and not for the same as small letters.
pub(crate) fn case_matters(size: Size) -> bool {
    size.longer_side() > 26
}

/// The column and the row from the top, which may be off the board.
#[inline]
pub(crate) fn parse(value: &[u8], size: Size) -> Option<(u16, u16)> {
    let coordinate = |letter: u8| match letter {
        b'a'..=b'z' => Some(u16::from(letter - b'a')),
        b'A'..=b'Z' => Some(u16::from(letter - b'A') + if case_matters(size) { 26 } else { 0 }),
        _ => None,
    };
    let &[col, row] = value else { return None };
    Some((coordinate(col)?, coordinate(row)?))
}

/// The move that a value of `B` or `W` stands for, if it is on the board.
#[inline]
pub(crate) fn parse_move(value: &[u8], size: Size) -> Option<Move> {
    if value.is_empty() || value.eq_ignore_ascii_case(b"tt") && size.longer_side() <= 19 {
        return Some(Move::Pass);
    }
    let (col, row) = parse(value, size)?;
    size.cell_from_top(col, row).map(Move::Place)
}

/// The letters of a cell on a board with sides up to [`MAX_SIDE`].
pub(crate) fn letters(cell: Cell, size: Size) -> [char; 2] {
    [cell.col, size.height() - 1 - cell.row].map(|coordinate| match coordinate as u8 {
        small @ ..26 => char::from(b'a' + small),
        capital => char::from(b'A' + capital - 26),
    })
}
