//! Piskvork's `.rec` files: two names, then `x,y,milliseconds` from 0 at the top left, and perhaps a
//! status line. A file is one game.

use super::common::{self, off_board};
use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread, is_blank};
use super::{leftover, psq, rules, titles};
use crate::error::ReadError;
use crate::psq::{Details, resembles_move};
use crate::record::{Extras, Record};
use crate::text::{self, quote, trim};
use crate::warning::Warning;
use kinarow_core::Player;

const SIDE: usize = 20;

fn move_numbers(line: &str) -> Option<[i32; 3]> {
    psq::move_numbers(line.as_bytes()).filter(|_| line.matches(',').count() == 2)
}

/// Under gravity, three numbers are three columns.
pub(super) fn fits(head: &Head<'_>) -> bool {
    let names = || head.lines().take_while(|line| move_numbers(line).is_none());
    let is_name =
        |line: &str| trim(line).len() <= 3 || !titles::looks_like_a_game(line, head.context);
    names().count() == 2
        && head.lines().count() > 2
        && names().all(is_name)
        && !psq::is_damaged(head)
        && head.context.own_rules().is_none_or(|rules| !rules.has_gravity())
}

pub(super) fn split(unread: Unread<'_>, _: &mut Context) -> Option<Piece> {
    let first = unread.lines().next()?;
    if is_blank(first) {
        return Some(Piece::Filler(first.len()));
    }
    unread.end().map(Piece::Game)
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let mut record = rules::assume(context.rules, None, None, common::size(SIDE, SIDE)?)?;
    let rules = record.rules;
    let text = text::decode(text);
    let mut lines =
        text.split('\n').map(trim).enumerate().filter(|(_, line)| !line.is_empty()).peekable();
    for player in Player::ALL {
        let name = lines.next().filter(|(_, line)| move_numbers(line).is_none());
        let missing = || ReadError::syntax("a rec file starts with two lines of names");
        record = record.with_name(player, name.ok_or_else(missing)?.1);
    }
    let mut details = Details::default();
    while let Some((index, line)) = lines.next() {
        let number = record.moves.len() + 1;
        let Some([x, y, time]) = move_numbers(line) else {
            // Without its line end, `7` or `7,` is more likely the start of a move than a status.
            let is_torn =
                !text.ends_with('\n') && line.starts_with(|c: char| ('1'..='9').contains(&c));
            let is_game = resembles_move(line) || titles::looks_like_a_game(line, context);
            if lines.peek().is_none() && !is_game && !is_torn {
                record
                    .warnings
                    .extend(leftover::line(line).filter(|_| line.parse::<i32>().is_err()));
                break;
            }
            let cause =
                format_args!("move {number} is damaged: {} is not x,y,milliseconds", quote(line));
            return Err(ReadError::syntax(cause).below(index));
        };
        let cell = || rules.size().cell_from_top(x.try_into().ok()?, y.try_into().ok()?);
        let outside = || off_board(number, format_args!("{x},{y}"), rules.size()).below(index);
        record.moves.push(cell().ok_or_else(outside)?.into());
        details.times.push(time);
    }
    record.warnings.push(Warning::NameOrder);
    Ok(Record { extras: Extras::Psq(details), ..record })
}
