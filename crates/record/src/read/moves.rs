//! Move lists: one game a line, as cell names, column numbers or `[row, col]` pairs.

use super::common::{missing_rules, off_board};
use super::piece::{Piece, Unread};
use crate::error::{ReadError, ReadErrorKind};
use crate::record::{Extras, Record};
use crate::text::{self, is_space, leading_cell, notation, quote, split_comment, trim};
use kinarow_core::{Cell, Move, PlayError, Rules, RulesSpec, Size};
use smallvec::SmallVec;

pub(super) fn split(unread: Unread<'_>) -> Option<Piece> {
    let line = unread.lines().next()?;
    let has_moves = line[0].is_ascii_alphanumeric()
        || !notation(split_comment(line).0).trim_start_matches(is_separator).is_empty();
    Some(if has_moves { Piece::Game(line.len()) } else { Piece::Filler(line.len()) })
}

pub(super) fn parse(line: &[u8], rules: Option<RulesSpec>) -> Result<Record, ReadError> {
    let rules = rules.ok_or_else(|| missing_rules("a move list"))?;
    let rules = rules.complete(None, None).map_err(ReadError::rules)?;
    let (code, comment) = split_comment(line);
    let code = notation(code);
    let code = code.trim_matches(is_separator);
    let moves = if code.starts_with(['[', '(']) {
        pairs(code, rules.size())?
    } else if rules.has_gravity() && !code.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        columns(code, rules)?
    } else {
        cell_names(code)?
    };
    let extras = match trim(&text::prose(comment)) {
        "" => Extras::None,
        comment => Extras::Comment(comment.into()),
    };
    Ok(Record { extras, ..Record::new(rules, moves) })
}

/// Spreadsheets add the quotes, and East Asian keyboards the wide comma.
fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"' | '，')
}

/// Cell names and passes, apart or run together.
fn cell_names(text: &str) -> Result<Vec<Move>, ReadError> {
    let mut moves = Vec::with_capacity(text.len().min(1024) / 3 + 1);
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((cell, after)) = leading_cell(rest) {
            moves.push(Move::Place(cell));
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

fn not_a_move(number: usize, rest: &str, expected: &str) -> ReadError {
    let word = quote(rest.split(is_separator).next().unwrap_or(rest));
    ReadError::syntax(format_args!("move {number}: {word} is not a move; expected {expected}"))
}

/// Column numbers from 1: apart, or all run together on a board up to nine wide.
fn columns(text: &str, rules: Rules) -> Result<Vec<Move>, ReadError> {
    let size = rules.size();
    let is_narrow = size.width() <= 9;
    let is_run_together = is_narrow && !text.contains(is_separator) && !text.contains('.');
    let mut heights = SmallVec::<[u16; 32]>::from_elem(0, size.width().into());
    let mut moves = Vec::with_capacity(text.len().min(size.area()));
    let mut rest = text;
    while !rest.is_empty() {
        let number = moves.len() + 1;
        let most = if is_run_together { 1 } else { usize::MAX };
        let digits = rest.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (written, after) = rest.split_at(digits);
        let Some(column) = text::number(written).filter(|_| !after.starts_with(['.', ')'])) else {
            let skipped = rest.strip_prefix(is_separator).or(after_move_number(rest));
            rest = skipped.ok_or_else(|| not_a_move(number, rest, "a column number from 1"))?;
            continue;
        };
        if is_narrow && digits > 1 {
            let cause = format_args!(
                "move {number}: {} is not a column; write all columns apart or all run together",
                quote(written)
            );
            return Err(ReadError::new(ReadErrorKind::Ambiguous, cause));
        }
        let col = column.wrapping_sub(1);
        let Some(height) = heights.get_mut(usize::from(col)) else {
            return Err(off_board(number, format_args!("column {}", quote(written)), size));
        };
        if *height == size.height() {
            let cause = format_args!("move {number} ({column}): {}", PlayError::ColumnFull(col));
            return Err(ReadError::new(ReadErrorKind::Illegal, cause));
        }
        moves.push(Move::Place(Cell::new(col, *height)));
        *height += 1;
        rest = after;
    }
    Ok(moves)
}

/// `[row, col]` pairs from 0 at the top left, with or without brackets around them all.
fn pairs(text: &str, size: Size) -> Result<Vec<Move>, ReadError> {
    let cut_off = || ReadError::new(ReadErrorKind::CutOff, "the list is cut off: a `]` is missing");
    let inner = trim(&text[1..]);
    let mut rest = if inner.starts_with(['[', '(', ']']) {
        inner.strip_suffix([']', ')']).ok_or_else(cut_off)?
    } else {
        text
    };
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
