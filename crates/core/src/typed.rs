//! Moves as people type them.

use crate::board::Board;
use crate::cell::Cell;
use crate::error::PlayError;
use crate::excerpt::Excerpt;
use crate::moves::Move;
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

pub(crate) fn parse(board: &impl Board, text: &str) -> Result<Move, ParseMoveError> {
    let (text, has_gravity, width) =
        (text.trim(), board.rules().has_gravity(), board.size().width());
    if let Ok(mv) = text.parse() {
        return Ok(mv);
    }
    let cause = match column_from_one(text).filter(|_| has_gravity) {
        None => Cause::Syntax { text: Excerpt::of(text), has_gravity },
        Some(column) if !(1..=width).contains(&column) => {
            Cause::NoSuchColumn { text: Excerpt::of(text), width }
        }
        Some(column) => match landing(board, column - 1) {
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
        crate::cell::column(text.as_bytes()).map(|col| col.saturating_add(1))
    }
}

/// [`Board::landing`], with the cause that [`Board::drop_in`] would give if there is none.
pub(crate) fn landing(board: &impl Board, col: u16) -> Result<Cell, PlayError> {
    match board.landing(col) {
        _ if board.outcome().is_some() => Err(PlayError::GameOver),
        Some(cell) => Ok(cell),
        None if !board.rules().has_gravity() => Err(PlayError::NoGravity),
        None if col >= board.size().width() => Err(PlayError::NoSuchColumn(col)),
        None => Err(PlayError::ColumnFull(col)),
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
