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

/// A space may slip into one game's columns, but not into the same place of so many games in a row.
const LINES_THAT_SETTLE: usize = 3;

/// The last number of `6 2` or `445566 7` may be a column. So the file's first lines must all have columns
/// and a score, until one has a score that is no column, or several have columns run together.
pub(super) fn fits(head: &Head<'_>) -> bool {
    let rules = head.context.own_rules().unwrap_or(Rules::CONNECT4);
    let size = rules.size();
    let leftmost = head.context.columns_from.unwrap_or(ColumnsFrom::One) as i32;
    let is_column = |number| (leftmost..leftmost + i32::from(size.width())).contains(&number);
    let mut run_together = 0;
    let mut settles = |line: &str| {
        let (columns, score) = columns_and_score(line)?;
        let is_one_move = columns.len() <= size.width().ilog10() as usize + 1;
        let is_score = score.unsigned_abs() as usize <= size.area().div_ceil(2);
        run_together += usize::from(!is_one_move);
        let is_no_column = score < 0 || !is_column(score) && !is_one_move;
        is_score.then_some(is_no_column || run_together >= LINES_THAT_SETTLE)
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
