//! Tells the formats apart by the start of a file.

use super::picture;
use crate::format::Format;
use crate::text::{self, notation, split_comment, trim};
use crate::{psq, sgf};
use kinarow_core::Move;

/// How many lines may come before the one that gives the format away, not counting blank ones and
/// comments.
const MAX_TITLE_LINES: usize = 20;

/// How much of a line is looked at.
const MAX_LINE_BYTES: usize = 64 << 10;

/// The format of a file that starts so; `None` if it has only blank lines and comments so far.
pub(super) fn format(head: &[u8]) -> Option<Format> {
    let mut next = 0;
    let lines = text::squeezed_lines(head).filter_map(move |line| {
        let start = next;
        next += line.len();
        let code = split_comment(&line[..line.len().min(MAX_LINE_BYTES)]).0;
        (!trim(&notation(code)).is_empty()).then_some((start, code))
    });
    let lines = lines.take(MAX_TITLE_LINES);
    let (_, first) = lines.clone().next()?;

    let marked = lines.clone().find_map(|(start, code)| {
        let opens_game = || sgf::find_game(&head[start..]).is_some_and(|at| at < code.len());
        if psq::is_header(&notation(code)) {
            Some(Format::Psq)
        } else {
            (code.contains(&b'(') && opens_game()).then_some(Format::Sgf)
        }
    });
    // One garbled line of a move list may look like a row, and a picture's title like a move.
    let count =
        |test: fn(&str) -> bool| lines.clone().filter(|(_, code)| test(&notation(code))).count();
    let drawn =
        || (count(picture::shows_marks) >= count(resembles_moves).max(1)).then_some(Format::Board);
    let damaged_psq = || psq::after_keyword(&notation(first)).map(|_| Format::Psq);
    Some(marked.or_else(drawn).or_else(damaged_psq).unwrap_or(Format::Moves))
}

fn resembles_moves(line: &str) -> bool {
    match trim(line).as_bytes() {
        [letter, b'1'..=b'9', ..] if letter.is_ascii_alphabetic() => !is_remark_on_a_move(line),
        [b'[', b'[', b'0'..=b'9', ..] => true,
        columns => columns.iter().all(u8::is_ascii_digit),
    }
}

/// Such as `a1  X wins`, which `kinarow solve` prints under a picture.
fn is_remark_on_a_move(line: &str) -> bool {
    let is_word =
        |word: &str| word.chars().all(char::is_alphabetic) && word.parse::<Move>().is_err();
    line.split_whitespace().nth(1).is_some_and(is_word)
}

/// Whether a file that starts so is no text. An SGF value may hold any byte.
pub(super) fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f));
    (head.contains(&0) || controls.count() * 32 > head.len().max(64)) && !sgf::opens_root(head)
}
