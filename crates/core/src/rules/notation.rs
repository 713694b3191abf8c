//! Moves as people type them.

use super::value::Rules;
use crate::excerpt::Excerpt;
use crate::geometry::{Cell, column};
use crate::stones::{Move, PlayError};
use core::fmt;

/// Why typed text is no move on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseMoveError(Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Syntax { text: Excerpt, has_gravity: bool },
    NoSuchColumn { text: Excerpt, width: u16 },
    Refused(PlayError),
}

/// `landing` gives the cell on which a stone dropped into a column comes to rest.
pub(crate) fn parse_move(
    rules: Rules,
    text: &str,
    landing: impl FnOnce(u16) -> Result<Cell, PlayError>,
) -> Result<Move, ParseMoveError> {
    let (text, has_gravity, width) = (text.trim(), rules.has_gravity(), rules.size().width());
    if let Ok(mv) = text.parse() {
        return Ok(mv);
    }
    let cause = match column_from_one(text).filter(|_| has_gravity) {
        None => Cause::Syntax { text: Excerpt::of(text), has_gravity },
        Some(number) if !(1..=width).contains(&number) => {
            Cause::NoSuchColumn { text: Excerpt::of(text), width }
        }
        Some(number) => match landing(number - 1) {
            Ok(cell) => return Ok(cell.into()),
            Err(refusal) => Cause::Refused(refusal),
        },
    };
    Err(ParseMoveError(cause))
}

/// A column's number, given as that or as its letters. A huge number saturates.
fn column_from_one(text: &str) -> Option<u16> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(text.parse().unwrap_or(u16::MAX))
    } else {
        column(text.as_bytes()).map(|col| col.saturating_add(1))
    }
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Syntax { text, has_gravity: true } => {
                write!(f, "{text} is not a move: expected a column, such as 1 or a")
            }
            Cause::Syntax { text, has_gravity: false } => {
                write!(f, "{text} is not a move: expected a cell, such as a1")
            }
            Cause::NoSuchColumn { text, width } => {
                write!(f, "there is no column {}: the board has {width}", text.as_str())
            }
            Cause::Refused(refusal) => refusal.fmt(f),
        }
    }
}

impl core::error::Error for ParseMoveError {}
