//! Files in no form that is read. Each gets one error, and not one for each line.

use super::head::{self, Head};
use super::{jsonl, moves, pgn, renlib};
use crate::error::{ReadError, ReadErrorKind};
use crate::sgf;
use crate::text::{self, trim};
use kinarow_core::Rules;

/// A file is a move list if it starts as one, or one line in so many of its first [`SAMPLE`] does.
const ONE_IN: usize = 20;
const SAMPLE: usize = 400;

/// How an LZ4 frame starts. Yixin's databases are packed in one.
const LZ4_MAGIC: &[u8] = b"\x04\x22\x4d\x18";

pub(super) fn check_is_text(head: &[u8]) -> Result<(), ReadError> {
    let cause = if renlib::is_library(head) {
        "this is a RenLib library, and not in the format that was given"
    } else if head.starts_with(LZ4_MAGIC) {
        "this is packed binary data, perhaps Yixin's .db, which is not read"
    } else if is_pos(head) {
        "this is binary data, perhaps a .pos file, which is not read"
    } else if is_binary(head) {
        "this is binary data, not text; RenLib's .lib is read, but .pos, .wzq and Yixin's .db are not"
    } else {
        return Ok(());
    };
    Err(ReadError::new(ReadErrorKind::Binary, cause))
}

/// The number of moves, and a byte for each point of 15x15. Most of those bytes are letters.
fn is_pos(head: &[u8]) -> bool {
    const CENTRE: u8 = 112;
    let [count, moves @ ..] = head else { return false };
    // A count of 13 has been taken for a line end, and has become 10.
    let is_counted = moves.len() == usize::from(*count) || (*count, moves.len()) == (b'\n', 13);
    let is_new = |(index, &point): (usize, &u8)| point < 225 && !moves[..index].contains(&point);
    let may_be_text = || matches!(count, b'\t'..=b'\r') && moves[0] != CENTRE && moves.is_ascii();
    is_counted && !moves.is_empty() && moves.iter().enumerate().all(is_new) && !may_be_text()
}

/// Whether a file that starts so is no text. An SGF value may hold any byte.
fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f));
    (head.contains(&0) || controls.count() * 32 > head.len().max(64)) && !sgf::opens_root(head)
}

/// Refuses a file that fits no other form, unless it is a move list.
pub(super) fn check(head: &Head<'_>) -> Result<(), ReadError> {
    if let Some(what) = foreign(head) {
        return Err(ReadError::syntax(format_args!("this is {what}")));
    }
    let context = head.context;
    // With no rules given, cell names show a move list, each game of which then asks for them.
    let rules = context.own_rules().unwrap_or(Rules::GOMOKU);
    let fault = |line: &str| {
        moves::read(line, rules, context)
            .err()
            .filter(|error| error.kind() != ReadErrorKind::Illegal)
    };
    if head.lines().take(2).all(|line| fault(line).is_none()) {
        return Ok(());
    }
    let lines = head::codes(head.text).take(SAMPLE);
    let count = lines.clone().count();
    let mut sound = lines.filter(|line| fault(line).is_none());
    if sound.nth(count.saturating_sub(1) / ONE_IN).is_some() {
        return Ok(());
    }
    let first = head.first_line();
    let Some(error) = fault(first).or_else(|| head.lines().find_map(fault)) else { return Ok(()) };
    if context.own_rules().is_none() && !first.contains(char::is_alphabetic) {
        context.whole_rules("a list of numbers")?;
    }
    match error.kind() {
        _ if count == 1 && context.rules.is_some() => Ok(()),
        ReadErrorKind::Syntax => Err(error.within("the file is in no known form; as a move list")),
        _ if error.remedy().is_some() => Err(error),
        _ => Ok(()),
    }
}

/// What the file is, if it is known and not read.
fn foreign(head: &Head<'_>) -> Option<&'static str> {
    let first = head.first_line();
    if jsonl::is_one_array(head) {
        Some("one JSON array, which is not read; write one list or one object a line")
    } else if pgn::tag(first).is_some() && head.contains("Player 1 Name") {
        Some("a game from pente.org, which is not read")
    } else if pgn::tag(first).is_some() {
        Some("a tagged game, but not PlayOK's: it has no GameType, and no rules were given")
    } else if is_bdt(first) {
        Some("a .bdt database of renju games, which is not read")
    } else if is_yixin(head) {
        Some("a .sav file of Yixin, which is not read")
    } else {
        None
    }
}

/// Such as `2001,Cup=[black,white,+,8889,?,R,]`.
fn is_bdt(line: &str) -> bool {
    let fields = line.split_once("=[").and_then(|(_, game)| game.strip_suffix(']'));
    fields.is_some_and(|fields| fields.split(',').count() > 3)
}

/// The two sides of the board and the number of moves, each on its line, and then a line a move.
fn is_yixin(head: &Head<'_>) -> bool {
    let mut numbers = head.lines().map(|line| text::number(trim(line)));
    let is_size =
        matches!(numbers.next().flatten(), side @ Some(5..) if side == numbers.next().flatten());
    is_size
        && numbers.next().flatten().is_some()
        && head.context.own_rules().is_none_or(|rules| !rules.has_gravity())
        && head.lines().skip(3).all(|line| line.split_whitespace().count() == 2)
        && head.lines().count() > 3
}
