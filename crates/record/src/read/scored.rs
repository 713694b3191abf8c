//! Connect Four test sets: on each line the columns, one digit a move, and a score.

use super::context::Context;
use super::head::{self, Head};
use super::moves::Drops;
use super::piece::{Piece, Unread};
use crate::error::{ReadError, ReadErrorKind, Remedy};
use crate::record::{Extras, Record};
use crate::text::{self, decode, is_space, quote, split_comment};
use kinarow_core::Rules;

fn columns_and_score(line: &str) -> Option<(&str, i32)> {
    let mut words =
        line.split(|c| is_space(c) || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty());
    let (columns, score) = (words.next()?, words.next()?.parse().ok()?);
    (text::number(columns).is_some() && words.next().is_none()).then_some((columns, score))
}

/// The first line must be one that cannot be two columns, as `6 2` can.
pub(super) fn fits(head: &Head<'_>) -> bool {
    let rules = head.context.own_rules().unwrap_or(Rules::CONNECT4);
    let size = rules.size();
    columns_and_score(head.first_line()).is_some_and(|(columns, score)| {
        let is_column = columns.len() <= size.width().ilog10() as usize + 1;
        let is_score = score.unsigned_abs() as usize <= size.area().div_ceil(2);
        rules.has_gravity() && is_score && (score < 0 || !is_column)
    })
}

/// Of a set that counts from 0, the lines with no 0 would be read one column to the left.
pub(super) fn check_columns(head: &Head<'_>) -> Result<(), ReadError> {
    head.context.whole_rules("a list of columns")?;
    let has_zero =
        |line: &str| columns_and_score(line).is_some_and(|(columns, _)| columns.contains('0'));
    if head.context.columns_from.is_none() && head::codes(head.text).any(|line| has_zero(&line)) {
        let cause = "the file has a column 0, and columns count from 1 unless told otherwise";
        return Err(ReadError::ambiguous(cause).cured_by(Remedy::ColumnsFrom));
    }
    Ok(())
}

pub(super) fn split(unread: Unread<'_>, _: &mut Context) -> Option<Piece> {
    unread.line_as_game()
}

pub(super) fn parse(line: &[u8], context: &Context) -> Result<Record, ReadError> {
    let rules = context.whole_rules("a list of columns")?;
    if !rules.has_gravity() {
        let cause = format_args!("a scored line has columns, and {rules} has no gravity");
        return Err(ReadError::new(ReadErrorKind::Rules, cause));
    }
    let (code, comment) = split_comment(line);
    let code = decode(code);
    let (columns, score) = columns_and_score(&code).ok_or_else(|| {
        ReadError::syntax(format_args!(
            "{} is not columns and a score, such as `4453 -2`",
            quote(&code)
        ))
    })?;
    let moves =
        Drops::new(rules.size(), context.columns_from, columns.len()).run_together(columns)?;
    let extras = Extras::comment(&format!("score {score} {}", text::trim(&text::decode(comment))));
    Ok(Record { extras, ..Record::new(rules, moves) })
}
