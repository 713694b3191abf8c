//! Boards of numbers, top row first: 0 is empty, 1 the first player, and 2 or -1 the second.
//!
//! ```text
//! [[ 1 -1  0]
//!  [ 0  1  0]      [1, 2, 0, 0, 1, 0, 0, 0, 2]
//!  [ 0  0 -1]]
//! ```

use super::brackets::{self, inside, items};
use super::common;
use super::context::Context;
use super::head::Head;
use super::picture::{Cells, Content};
use super::rules::own_size;
use crate::error::{ReadError, Remedy};
use crate::format::Format;
use crate::record::Record;
use crate::text::{is_space, look_up, quote, trim};
use kinarow_core::{Player, Size};

/// Enough of a file to show the start of its first board.
const SIGHT_BYTES: usize = 64 << 10;

const CELLS: [(&str, Content); 5] = [
    ("0", Content::Empty),
    ("1", Content::Stone(Player::First)),
    ("2", Content::Stone(Player::Second)),
    ("-1", Content::Stone(Player::Second)),
    ("-0", Content::Empty),
];

pub(super) fn fits(head: &Head<'_>) -> bool {
    head.first_line().contains('[')
        && is_board(&brackets::bare(&head.text[..head.text.len().min(SIGHT_BYTES)]), head.context)
}

/// Rows of two numbers are `[row, col]` pairs instead, and a short flat list may be moves.
pub(super) fn is_board(text: &str, context: &Context) -> bool {
    let Some(opened) = text.strip_prefix('[').map(trim) else { return false };
    let (first, after) = opened.split_once(']').unwrap_or((opened, ""));
    let row = items(first.trim_start_matches(|c| c == '[' || is_space(c)));
    let is_long = if opened.starts_with('[') {
        row.clone().count() > 2 && !trim(after).starts_with(']')
    } else {
        own_size(context.rules).is_some_and(|size| size.area() == row.clone().count())
            || context.own_rules().is_none_or(|rules| !rules.has_gravity())
                && row.clone().count() > 3
    };
    is_long && row.clone().all(|item| look_up(&CELLS, item).is_some())
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    cells(&brackets::bare(text), context)?.into_record(None, context)
}

pub(super) fn cells(text: &str, context: &Context) -> Result<Cells, ReadError> {
    let mut rest = trim(inside(text)?);
    if rest.contains('2') && rest.contains("-1") {
        return Err(ReadError::ambiguous("the board has both 2 and -1 for the second player"));
    } else if !rest.starts_with('[') {
        return flat(row(rest)?, context);
    }
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let (written, after) = rest.split_at(rest.find(']').ok_or_else(brackets::cut_off)? + 1);
        rows.push(row(inside(written)?)?);
        if rows.len() > Size::MAX_SIDE.into() {
            common::size(1, rows.len())?;
        }
        rest = after.trim_start_matches(|c| c == ',' || is_space(c));
    }
    Cells::of_rows(rows.iter().map(Vec::as_slice))
}

fn row(list: &str) -> Result<Vec<Content>, ReadError> {
    let not_a_cell = |item| {
        ReadError::syntax(format_args!("{} is not a cell; expected 0, 1, and 2 or -1", quote(item)))
    };
    items(list).map(|item| look_up(&CELLS, item).ok_or_else(|| not_a_cell(item))).collect()
}

/// Only the rules can say how long the rows of a flat list are.
pub(super) fn flat(cells: Vec<Content>, context: &Context) -> Result<Cells, ReadError> {
    let count = cells.len();
    match own_size(context.rules) {
        Some(size) if size.area() == count => Cells::of_rows(cells.chunks(size.width().into())),
        Some(size) if context.rules.is_some() => {
            let cause = format_args!("there are {count} cells, and {size} has {}", size.area());
            Err(ReadError::ambiguous(cause).cured_by(Remedy::Format(Format::Actions)))
        }
        _ => Err(common::missing_rules(format_args!("a list of {count} cells"))),
    }
}
