//! The ways to write a move: cell names, column numbers and `[row, col]` pairs.

use crate::error::{ReadError, ReadErrorKind, Remedy};
use crate::format::Format;
use crate::read::brackets::{cut_off, numbers_may_be_anything};
use crate::read::common::off_board;
use crate::read::context::{ColumnsFrom, Context};
use crate::text::{self, is_space, leading_cell, quote, trim};
use kinarow_core::{Cell, Move, PlayError, Rules, Size};
use smallvec::SmallVec;

/// The moves of a text that has nothing else, and no separator at either end.
pub(super) fn moves(text: &str, rules: Rules, context: &Context) -> Result<Vec<Move>, ReadError> {
    let has_letters = || text.bytes().any(|byte| byte.is_ascii_alphabetic());
    let Some(inner) = text.strip_prefix(['[', '(']).map(trim) else {
        return if rules.has_gravity() && !has_letters() {
            columns(text, rules, context)
        } else {
            cell_names(text, context.skips_i)
        };
    };
    let items = || inner.strip_suffix([']', ')']).ok_or_else(cut_off);
    if inner.starts_with(['[', '(', ']']) {
        pairs(items()?, rules.size())
    } else if has_letters() {
        cell_names(items()?, context.skips_i)
    } else if rules.has_gravity() && context.columns_from.is_some() && !inner.contains(['[', '(']) {
        columns(items()?.trim_matches(is_separator), rules, context)
    } else if inner.contains(['[', '(']) || inner.matches(',').count() == 1 {
        pairs(text, rules.size())
    } else {
        Err(numbers_may_be_anything())
    }
}

/// Spreadsheets add the quotes, and East Asian keyboards the wide comma.
pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"' | '，')
}

/// Cell names and passes, apart or run together.
pub(in crate::read) fn cell_names(text: &str, skips_i: bool) -> Result<Vec<Move>, ReadError> {
    let is_separator = |c| is_separator(c) || matches!(c, '_' | '\'');
    let mut moves = Vec::with_capacity(text.len().min(1024) / 3 + 1);
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((cell, after)) = leading_cell(rest) {
            let cell = if skips_i { without_i(cell) } else { Some(cell) };
            let no_column = || not_a_move(moves.len() + 1, rest, "one letter other than i");
            moves.push(Move::Place(cell.ok_or_else(no_column)?));
            rest = after.strip_prefix(' ').unwrap_or(after);
        } else if let Some(after) = rest.strip_prefix(is_separator).or(after_move_number(rest)) {
            rest = after;
        } else if let Some(after) = after_pass(rest) {
            moves.push(Move::Pass);
            rest = after;
        } else {
            return Err(not_a_move(moves.len() + 1, rest, "a cell such as h8, or pass"));
        }
    }
    Ok(moves)
}

/// The cell that a name means on a board lettered as in Go.
fn without_i(cell: Cell) -> Option<Cell> {
    match cell.col {
        ..=7 => Some(cell),
        9..26 => Some(Cell { col: cell.col - 1, ..cell }),
        _ => None,
    }
}

fn after_pass(text: &str) -> Option<&str> {
    text.strip_prefix("--").or_else(|| text::strip_prefix_ignoring_case(text, "pass"))
}

/// What follows a move number such as `12.`. One that no move follows is no move number: `4453.`
/// must not be read as an empty game.
fn after_move_number(text: &str) -> Option<&str> {
    fn after_number(text: &str) -> Option<&str> {
        let dots = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = dots.strip_prefix(['.', ')']).filter(|_| dots.len() < text.len())?;
        Some(rest.trim_start_matches('.').trim_start_matches(is_separator))
    }
    after_number(text).filter(|rest| !rest.is_empty() && after_number(rest).is_none())
}

pub(in crate::read) fn not_a_move(number: usize, rest: &str, expected: &str) -> ReadError {
    let word = quote(rest.split(is_separator).next().unwrap_or(rest));
    ReadError::syntax(format_args!("move {number}: {word} is not a move; expected {expected}"))
}

/// Column numbers: apart, or all run together on a board whose columns have one digit each.
fn columns(text: &str, rules: Rules, context: &Context) -> Result<Vec<Move>, ReadError> {
    let mut drops = Drops::new(rules.size(), context, text.len());
    let is_narrow = rules.size().width() + drops.first <= 10;
    if is_narrow && !text.contains(is_separator) && !text.contains('.') {
        return drops.run_together(text);
    }
    let mut rest = text;
    while !rest.is_empty() {
        let (written, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let Some(column) = text::number(written).filter(|_| !after.starts_with(['.', ')'])) else {
            let skipped = rest.strip_prefix(is_separator).or(after_move_number(rest));
            rest = skipped.ok_or_else(|| drops.not_a_column(rest))?;
            continue;
        };
        if is_narrow && written.len() > 1 {
            let error = ReadError::ambiguous(format_args!(
                "move {}: {} is not a column; write all columns apart or all run together",
                drops.moves.len() + 1,
                quote(written)
            ));
            let may_be_scored = text.split_whitespace().count() == 2;
            return Err(if may_be_scored {
                error.cured_by(Remedy::Format(Format::Scored))
            } else {
                error
            });
        }
        drops.push(column, written)?;
        rest = after;
    }
    Ok(drops.moves)
}

/// Turns column numbers into the cells where the stones land.
pub(in crate::read) struct Drops<'a> {
    size: Size,
    /// The number of the leftmost column.
    first: u16,
    /// The cells that a stone passes over, in order.
    blocked: &'a [Cell],
    heights: SmallVec<[u16; 32]>,
    moves: Vec<Move>,
}

impl<'a> Drops<'a> {
    pub(in crate::read) fn new(size: Size, context: &'a Context, most: usize) -> Self {
        Self {
            size,
            first: context.columns_from.unwrap_or(ColumnsFrom::One) as u16,
            blocked: context.blocked(),
            heights: SmallVec::from_elem(0, size.width().into()),
            moves: Vec::with_capacity(most.min(size.area())),
        }
    }

    #[inline]
    fn push(&mut self, column: u16, written: &str) -> Result<(), ReadError> {
        let col = column.wrapping_sub(self.first);
        if let Some(height) =
            self.heights.get_mut(usize::from(col)).filter(|_| !self.blocked.is_empty())
        {
            while *height < self.size.height()
                && self.blocked.binary_search(&Cell::new(col, *height)).is_ok()
            {
                *height += 1;
            }
        }
        match self.heights.get_mut(usize::from(col)) {
            Some(height) if *height < self.size.height() => {
                self.moves.push(Move::Place(Cell::new(col, *height)));
                *height += 1;
                Ok(())
            }
            _ => Err(self.refusal(column, written)),
        }
    }

    /// One digit a move.
    pub(in crate::read) fn run_together(mut self, text: &str) -> Result<Vec<Move>, ReadError> {
        for (at, digit) in text.char_indices() {
            let column = digit.to_digit(10).ok_or_else(|| self.not_a_column(&text[at..]))?;
            self.push(column as u16, &text[at..=at])?;
        }
        Ok(self.moves)
    }

    #[cold]
    fn refusal(&self, column: u16, written: &str) -> ReadError {
        let (number, col) = (self.moves.len() + 1, column.wrapping_sub(self.first));
        if col < self.size.width() {
            let cause = format_args!("move {number} ({column}): {}", PlayError::ColumnFull(col));
            return ReadError::new(ReadErrorKind::Illegal, cause);
        }
        let error = off_board(number, format_args!("column {}", quote(written)), self.size);
        if column == 0 { error.cured_by(Remedy::ColumnsFrom) } else { error }
    }

    fn not_a_column(&self, rest: &str) -> ReadError {
        not_a_move(self.moves.len() + 1, rest, &format!("a column number from {}", self.first))
    }
}

/// `[row, col]` pairs from 0 at the top left.
fn pairs(mut rest: &str, size: Size) -> Result<Vec<Move>, ReadError> {
    let mut moves = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            return Ok(moves);
        }
        let number = moves.len() + 1;
        let not_a_pair = || not_a_move(number, rest, "[row, col], counted from 0");
        let opened = rest.strip_prefix(['[', '(']).ok_or_else(not_a_pair)?;
        let (pair, after) = opened.split_once([']', ')']).ok_or_else(cut_off)?;
        let coordinates = pair
            .split_once(',')
            .and_then(|(row, col)| Some((text::number(trim(row))?, text::number(trim(col))?)));
        let (row, col) = coordinates.ok_or_else(not_a_pair)?;
        let cell = size.cell_from_top(col, row);
        moves.push(cell.ok_or_else(|| off_board(number, quote(pair), size))?.into());
        rest = after;
    }
}
