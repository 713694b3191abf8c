//! Connect Four test sets: on each line the columns, one digit a move, and a score.

use super::context::{ColumnsFrom, Context};
use super::head::{self, Head};
use super::moves::Drops;
use super::piece::{Piece, Unread};
use crate::error::{ReadError, ReadErrorKind};
use crate::record::{Extras, Record};
use crate::text::{self, decode, is_space, quote, split_comment};
use kinarow_core::Rules;

fn columns_and_score(line: &str) -> Option<(&str, i32)> {
    let mut words =
        line.split(|c| is_space(c) || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty());
    let (columns, score) = (words.next()?, words.next()?.parse().ok()?);
    (text::number(columns).is_some() && words.next().is_none()).then_some((columns, score))
}

/// Some line must show that its last number is no column, as that of `6 2` or `445566 7` may be. If
/// that is not the first line, all those before it must have columns and a score.
pub(super) fn fits(head: &Head<'_>) -> bool {
    let rules = head.context.own_rules().unwrap_or(Rules::CONNECT4);
    let size = rules.size();
    let leftmost = head.context.columns_from.unwrap_or(ColumnsFrom::One) as i32;
    let is_column = |number| (leftmost..leftmost + i32::from(size.width())).contains(&number);
    let settles = |line: &str| {
        let (columns, score) = columns_and_score(line)?;
        let is_one_move = columns.len() <= size.width().ilog10() as usize + 1;
        let is_score = score.unsigned_abs() as usize <= size.area().div_ceil(2);
        is_score.then_some(score < 0 || !is_column(score) && !is_one_move)
    };
    rules.has_gravity() && head::codes(head.text).map_while(|line| settles(&line)).any(|does| does)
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
    let moves = Drops::new(rules.size(), context, columns.len()).run_together(columns)?;
    let extras = Extras::comment(&format!("score {score} {}", text::trim(&text::decode(comment))));
    Ok(Record { extras, ..Record::new(rules, moves) })
}
