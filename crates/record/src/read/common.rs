//! What the formats have in common: sizes, rows from the top, and whose rules count.

use crate::error::{ReadError, ReadErrorKind};
use kinarow_core::{Rules, RulesSpec, Size};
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

/// The rules of a file that has rules of its `own`, and may state a size. The `given` ones win, and
/// the file's fill their gaps.
pub(crate) fn choose_rules(
    given: Option<RulesSpec>,
    own: Rules,
    stated: Option<Size>,
) -> Result<Rules, ReadError> {
    let Some(given) = given else { return Ok(own.with_size(stated.unwrap_or(own.size()))) };
    let complete = |size| given.complete(size, Some(own.k()));
    let rules = complete(stated).or_else(|_| complete(stated.or(Some(own.size()))));
    rules.map_err(ReadError::rules)
}

/// For a file that does not say which game it holds.
#[cold]
pub(super) fn missing_rules(what: impl Display) -> ReadError {
    ReadError::new(
        ReadErrorKind::MissingRules,
        format_args!("{what} does not say which game it is"),
    )
}
