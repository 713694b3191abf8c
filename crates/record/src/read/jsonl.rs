//! JSON Lines: on each line an object with `moves` or `board`, or such a list by itself.

use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread};
use super::row::{self, Key, Row};
use super::{matrix, moves};
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use crate::text::{self, is_space, quote, trim};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub(super) fn shows(line: &str, head: &Head<'_>) -> bool {
    let line = trim(line);
    let opens =
        |bracket| line.strip_prefix(bracket).is_some_and(|rest| trim(rest).starts_with('"'));
    (line == "{" || opens('{') || opens('[') && line == head.first_line()) && !is_one_array(head)
}

/// Whether the file is one JSON array, of objects or over many lines.
pub(super) fn is_one_array(head: &Head<'_>) -> bool {
    head.first_line()
        .strip_prefix('[')
        .map(trim)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('{'))
}

/// An object that was printed for people runs from its `{` to a `}` that is indented no further.
pub(super) fn split(unread: Unread<'_>, _: &mut Context) -> Option<Piece> {
    let first = unread.lines().next()?;
    if first.trim_ascii() != b"{" {
        return unread.line_as_game();
    }
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let mut length = first.len();
    for line in unread.lines().skip(1) {
        match line.trim_ascii_start() {
            [b'{', ..] if indent(line) <= indent(first) => return Some(Piece::Game(length)),
            [b'}', ..] if indent(line) <= indent(first) => {
                return Some(Piece::Game(length + line.len()));
            }
            _ => length += line.len(),
        }
    }
    unread.end().map(Piece::Game)
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let decoded = text::decode(text);
    let line = trim(&decoded);
    if !line.starts_with(['{', '[']) {
        return Err(ReadError::syntax(format_args!(
            "{} is not a JSON list or object",
            quote(line)
        )));
    } else if line.starts_with('[') {
        let first_word = line.trim_start_matches(|c| matches!(c, '[' | '"') || is_space(c));
        let has_marks = line.contains('"') && !first_word.contains(|c: char| c.is_ascii_digit());
        return if matrix::is_board(line, context)
            || has_marks && !first_word.starts_with(['p', 'P'])
        {
            row::board(line, None, context)
        } else {
            moves::parse(text, context)
        };
    }
    // Raw values take no memory of their own, however long or deep they are.
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(line).map_err(not_json)?;
    let mut row = Row::default();
    for (name, value) in object.iter().map(|(name, value)| (name, value.get())) {
        let Some(key) = Key::named(name) else {
            if value != "null" {
                row.leave_out(name);
            }
            continue;
        };
        let text = match value.as_bytes() {
            [b'"', ..] => serde_json::from_str(value).map_err(not_json)?,
            b"null" if matches!(key, Key::Moves | Key::Board) => continue,
            b"null" => String::new(),
            // The lines of `kinarow judge --json` count their stones under this key.
            [b'0'..=b'9', ..] if key == Key::Moves => {
                return Err(ReadError::syntax(
                    "`moves` is a number, and must be a list or a string",
                ));
            }
            _ => value.into(),
        };
        row.set(key, text)?;
    }
    if ![Key::Moves, Key::Board, Key::Setup].into_iter().any(|key| row.has(key)) {
        return Err(ReadError::syntax("the object has neither `moves` nor `board`"));
    }
    row.into_record(context)
}

fn not_json(error: serde_json::Error) -> ReadError {
    let kind = if error.is_eof() { ReadErrorKind::CutOff } else { ReadErrorKind::Syntax };
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    let cause = format_args!("this is not JSON: {cause}, at column {}", error.column());
    ReadError::new(kind, cause).below(error.line().saturating_sub(1))
}
