//! Move lists: a game a line, or over several if its moves are numbered, and perhaps its result.

mod notation;
mod numbered;

use super::context::Context;
use super::piece::{Piece, Unread};
use super::{leftover, rules};
use crate::claim;
use crate::error::ReadError;
use crate::record::{Extras, Record};
use crate::text::{self, leading_cell, split_comment, trim};
use kinarow_core::{Move, Rules};
use notation::is_separator;
pub(super) use notation::{Drops, cell_names, not_a_move};

/// What stands before the moves in a link of Gomoku Calculator's.
const ROUTE: &str = "/#/";

pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let line = unread.lines().next()?;
    if !line[0].is_ascii_alphanumeric() && is_empty(line) {
        Some(Piece::Filler(line.len()))
    } else if numbered::starts_with_number(line) {
        numbered::split(unread, context)
    } else {
        Some(Piece::Game(line.len()))
    }
}

fn is_empty(line: &[u8]) -> bool {
    text::decode(split_comment(line).0).trim_start_matches(is_separator).is_empty()
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let (code, comment) = split_comment(text);
    if comment.is_empty() {
        return read_unruled(&text::decode(code), context);
    }
    let (mut codes, mut comments) = (Vec::new(), Vec::new());
    for (code, comment) in text::lines(text).map(split_comment) {
        codes.extend(code.iter().chain(b" "));
        comments.extend(comment);
    }
    let record = read_unruled(&text::decode(&codes), context)?;
    Ok(Record { extras: Extras::comment(&text::decode(&comments)), ..record })
}

/// As [`read`], under the caller's rules. Gomoku Calculator's links need none.
fn read_unruled(text: &str, context: &Context) -> Result<Record, ReadError> {
    if context.is_game_named() || !text.contains(ROUTE) {
        return read(text, context.whole_rules("a move list")?, context);
    }
    let assumed = rules::assume(context.rules, None, None, Rules::GOMOKU.size())?;
    Ok(Record { is_rule_assumed: assumed.is_rule_assumed, ..read(text, assumed.rules, context)? })
}

/// A game from its moves, and the result that may stand before or after them.
pub(super) fn read(text: &str, rules: Rules, context: &Context) -> Result<Record, ReadError> {
    let text = text.trim_matches(is_separator);
    let (text, before) = claim::split_word(text).unwrap_or((text, None));
    let scored = claim::split_score(text).filter(|(moves, _)| !moves.is_empty());
    let (text, after) = scored.unwrap_or((text, None));
    if before.zip(after).is_some_and(|(before, after)| before != after) {
        return Err(ReadError::ambiguous("the results before and after the moves differ"));
    }
    let (text, others) = split_link(text).unwrap_or((text, ""));
    let moves = notation::moves(text.trim_matches(is_separator), rules, context)?;
    let mut record = Record { claim: before.or(after), ..Record::new(rules, moves) };
    if !others.is_empty() {
        let names = others.split('&').map(|pair| pair.split('=').next().unwrap_or(pair));
        let unread =
            names.filter(|name| !name.eq_ignore_ascii_case("pos")).filter_map(leftover::field);
        leftover::add(&mut record.warnings, unread);
    }
    Ok(record)
}

/// The moves of `https://example.org/?pos=4453` or `https://example.org/#/h8i9`, and the query.
fn split_link(text: &str) -> Option<(&str, &str)> {
    memchr::memchr2(b'?', b'#', text.as_bytes())
        .filter(|_| !trim(text).contains(text::is_space))?;
    let (address, routed) = text.split_once(ROUTE).map_or((text, None), |(a, b)| (a, Some(b)));
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let position = |pair| text::strip_prefix_ignoring_case(pair, "pos=");
    Some((routed.or_else(|| query.split('&').find_map(position))?, query))
}

/// Whether a line is surely moves, and no title such as `2021` or `WC2019`.
pub(super) fn is_plainly_moves(line: &str, context: &Context) -> bool {
    let rules = context.own_rules().unwrap_or(Rules::GOMOKU);
    let is_near = |mv: &Move| mv.cell().is_none_or(|cell| cell.col < 26 && cell.row < 26);
    let is_plain = |moves: &[Move]| match moves {
        [_] => {
            (leading_cell(trim(line)).is_some() || numbered::starts_with_number(line.as_bytes()))
                && !line.contains(char::is_uppercase)
                && line.contains(char::is_lowercase)
        }
        _ => moves.iter().any(|&mv| mv != Move::Pass),
    };
    read(line, rules, context)
        .is_ok_and(|game| is_plain(&game.moves) && game.moves.iter().all(is_near))
}
