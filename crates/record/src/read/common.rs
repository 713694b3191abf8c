//! What the formats have in common: sizes, and their errors.

use crate::error::{ReadError, ReadErrorKind};
use kinarow_core::Size;
use std::fmt::Display;

pub(super) fn size(width: usize, height: usize) -> Result<Size, ReadError> {
    let side = |length| u16::try_from(length).unwrap_or(u16::MAX);
    Size::new(side(width), side(height))
        .map_err(|limit| ReadError::new(ReadErrorKind::Limit, limit))
}

/// For a move whose point has no cell name, so that it is given as it was `written`.
#[cold]
pub(super) fn off_board(number: usize, written: impl Display, size: Size) -> ReadError {
    let cause = format_args!("move {number} ({written}) is off the board, which is {size}");
    ReadError::new(ReadErrorKind::Illegal, cause)
}

/// For a file that does not say which game it holds.
#[cold]
pub(super) fn missing_rules(what: impl Display) -> ReadError {
    ReadError::new(
        ReadErrorKind::MissingRules,
        format_args!("{what} does not say which game it is"),
    )
}
