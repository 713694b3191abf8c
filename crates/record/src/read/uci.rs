//! The rows of the UCI tic-tac-toe set: nine of `x`, `o` and `b` for blank, and whether X has won.

use super::context::Context;
use super::head::Head;
use super::picture::{Cells, Content};
use super::piece::{Piece, Unread};
use super::titles;
use crate::error::ReadError;
use crate::format::Format;
use crate::record::Record;
use crate::text::{decode, is_space, look_up, quote, split_comment, trim};
use kinarow_core::{Outcome, Player};

const CELLS: [(&str, Content); 3] = [
    ("x", Content::Stone(Player::First)),
    ("o", Content::Stone(Player::Second)),
    ("b", Content::Empty),
];

/// A game that X has not won may be drawn or lost, so that is no claim.
const CLASSES: [(&str, bool); 4] =
    [("positive", true), ("negative", false), ("true", true), ("false", false)];

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = trim(line).trim_end_matches([',', ';']).split([',', ';', '\t']);
    fields.map(|field| field.trim_matches(|c| is_space(c) || matches!(c, '"' | '\'')))
}

/// The cells, and whether X is said to have won.
fn row(line: &str) -> Option<(Vec<Content>, bool)> {
    let mut fields = fields(line);
    let cells = (0..9).map(|_| look_up(&CELLS, fields.next()?)).collect::<Option<_>>()?;
    let has_won = fields.next().map_or(Some(false), |class| look_up(&CLASSES, class))?;
    fields.next().is_none().then_some((cells, has_won))
}

pub(super) fn shows(line: &str, _: &Head<'_>) -> bool {
    // With tabs and no class, it is the row of a picture.
    row(line).is_some() && (!line.contains('\t') || fields(line).count() == 10)
}

pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let line = unread.lines().next()?;
    let code = decode(split_comment(line).0);
    let is_row = look_up(&CELLS, fields(&code).next()?).is_some()
        || fields(&code).filter(|field| look_up(&CELLS, field).is_some()).count() > 3;
    // A header's names say nothing: the cells come in one order.
    Some(match is_row {
        true => Piece::Game(line.len()),
        false if fields(&code).count() >= 9 => Piece::Filler(line.len()),
        false => titles::skip(line, Format::Board, context),
    })
}

pub(super) fn parse(line: &[u8], context: &Context) -> Result<Record, ReadError> {
    let code = decode(split_comment(line).0);
    let (cells, has_won) = row(&code).ok_or_else(|| {
        let expected = "nine of x, o and b, and then positive or negative";
        ReadError::syntax(format_args!("{} is not {expected}", quote(&code)))
    })?;
    let record = Cells::of_rows(cells.chunks(3))?.into_record(None, context)?;
    Ok(Record { claim: has_won.then_some(Outcome::Win(Player::First)), ..record })
}
