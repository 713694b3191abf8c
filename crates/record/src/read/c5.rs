//! The games of China's computer games contest, which are renju.
//!
//! ```text
//! {[C5][first player][second player][result][date and place][event];B(H,8);W(I,9)}
//! ```

use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread};
use super::{rules, titles};
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::record::{Extras, Record};
use crate::text::{self, is_space, look_up, quote, strip_prefix_ignoring_case, trim};
use crate::warning::Warning;
use kinarow_core::{Cell, Outcome, Player, Rules};

const RESULTS: [(&str, Outcome); 4] = [
    ("先手胜", Outcome::Win(Player::First)),
    ("后手胜", Outcome::Win(Player::Second)),
    ("平局", Outcome::Draw),
    ("和棋", Outcome::Draw),
];

pub(super) fn shows(line: &str, _: &Head<'_>) -> bool {
    strip_prefix_ignoring_case(trim(line), "{[C5]").is_some()
}

pub(super) fn next_game(text: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, b"{[")
}

/// A game ends with the `}` after its fields, or else where the next one starts.
pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let text = unread.text;
    if !text.starts_with(b"{[") {
        return Some(titles::skip(&text[..next_game(text).or(unread.end())?], Format::C5, context));
    }
    let most = next_game(&text[1..]).map(|at| at + 1).or(unread.end())?;
    let moves = memchr::memmem::find(&text[..most], b"];").unwrap_or(0);
    Some(Piece::Game(memchr::memchr(b'}', &text[moves..most]).map_or(most, |at| moves + at + 1)))
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    // The contest's own encoding is GB2312.
    let text =
        text::encoding_of(text, || Some(encoding_rs::GBK)).decode_without_bom_handling(text).0;
    let cut_off = || ReadError::cut_off("the game is cut off before its closing `}`");
    let mut rest = trim(&text[1..]).strip_suffix('}').ok_or_else(cut_off)?;
    let mut field = || {
        let (value, after) = trim(rest).strip_prefix('[')?.split_once(']')?;
        rest = after;
        Some(trim(value))
    };
    let [game, first, second, result, occasion, event] = [(); 6].map(|()| field().unwrap_or(""));
    if !game.eq_ignore_ascii_case("C5") {
        let cause = format_args!("{} is another of the contest's games than C5", quote(game));
        return Err(ReadError::new(ReadErrorKind::Rules, cause));
    }
    let written = rest.split(';').map(trim).filter(|written| !written.is_empty());
    let cells = (1..).zip(written).map(|(number, written)| cell(number, written));
    let rules = rules::choose(context.rules, Rules::RENJU, None)?;
    let mut record = Record::new(rules, cells.collect::<Result<Vec<_>, _>>()?);
    match look_up(&RESULTS, result) {
        Some(claim) => record = record.with_claim(claim),
        None if result.is_empty() => {}
        None => record.warnings.push(Warning::Skipped(format!("result {result}"))),
    }
    let (date, place) = match occasion.starts_with(|c: char| c.is_ascii_digit()) {
        true => occasion.split_once(is_space).unwrap_or((occasion, "")),
        false => ("", occasion),
    };
    record.extras = Extras::comment(place);
    Ok(record
        .with_name(Player::First, first)
        .with_name(Player::Second, second)
        .with_occasion(event, date))
}

/// The cell of a move such as `B(H,8)`. The `MARK[1]` that may follow it rates the move.
fn cell(number: usize, written: &str) -> Result<Cell, ReadError> {
    let colour = ["W", "B"][number % 2];
    let cell = || {
        let opened = trim(strip_prefix_ignoring_case(written, colour)?).strip_prefix('(')?;
        let (point, after) = opened.split_once(')')?;
        let (col, row) = point.split_once([',', '，'])?;
        let is_mark = |mark: &str| mark.strip_suffix(']').is_some_and(|n| n.parse::<i8>().is_ok());
        let is_all = after.is_empty() || trim(after).strip_prefix("MARK[").is_some_and(is_mark);
        format!("{}{}", trim(col), trim(row)).parse().ok().filter(|_| is_all)
    };
    cell().ok_or_else(|| {
        let cause =
            format_args!("move {number}: {} is not a move such as {colour}(H,8)", quote(written));
        ReadError::syntax(cause)
    })
}
