//! Tables with commas, semicolons or tabs: a header that names a `moves` column, and a row a game.

use super::context::{Context, Preface};
use super::head::{self, Head};
use super::piece::{Piece, Unread, is_blank};
use super::row::{Key, Row};
use super::{picture, psq, sgf_split, titles};
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::record::Record;
use crate::spreadsheet::without_apostrophe;
use crate::text::{self, count_lines, decode, is_space, trim};
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::sync::{Arc, LazyLock};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 1 << 14;

/// A parser for each delimiter. Building one takes longer than reading a row, and only one without
/// tables can be cloned.
static PARSERS: LazyLock<[csv_core::Reader; 3]> =
    LazyLock::new(|| DELIMITERS.map(|byte| ReaderBuilder::new().delimiter(byte).nfa(true).build()));

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Header {
    line: String,
    /// Its place in [`DELIMITERS`].
    delimiter: usize,
    keys: Vec<Option<Key>>,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        // A tab at the start is an unnamed first column, as pandas writes for its index.
        let line = line.trim_matches(|c| is_space(c) && c != '\t');
        let headers = (0..DELIMITERS.len()).map(|delimiter| {
            let names = fields(line.as_bytes(), delimiter).0;
            let keys = names.iter().map(|name| Key::named(&decode(name))).collect();
            Self { line: trim(line).into(), delimiter, keys }
        });
        // With one column, the last delimiter wins, and a row's commas are its moves' own.
        headers
            .filter(|header| header.keys.contains(&Some(Key::Moves)))
            .max_by_key(|header| header.keys.len())
    }
}

/// The fields of the row that the text starts with, and its length if it has a line end.
fn fields(text: &[u8], delimiter: usize) -> (Vec<Vec<u8>>, Option<usize>) {
    let mut parser = PARSERS[delimiter].clone();
    let (mut fields, mut field, mut rest, mut buffer) = (Vec::new(), Vec::new(), text, [0; 256]);
    loop {
        let is_at_end = rest.is_empty();
        let (result, read, written) = parser.read_field(rest, &mut buffer);
        field.extend_from_slice(&buffer[..written]);
        rest = &rest[read..];
        match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            ReadFieldResult::End => return (fields, None),
            ReadFieldResult::Field { record_end } => {
                fields.push(std::mem::take(&mut field));
                fields.truncate(MAX_COLUMNS + 1);
                if record_end {
                    return (fields, (!is_at_end).then_some(text.len() - rest.len()));
                }
            }
        }
    }
}

pub(super) fn shows(line: &str, head: &Head<'_>) -> bool {
    // The word alone may be the title of a game in another form.
    let is_title = || {
        picture::fits(head)
            || head.lines().any(|line| psq::shows(line, head) || sgf_split::shows(line, head))
    };
    line.to_ascii_lowercase().contains("moves")
        && Header::of(line).is_some_and(|header| header.keys.len() > 1 || !is_title())
}

pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let line = unread.lines().next()?;
    let Preface::Header(header) = &context.preface else {
        let header = head::code(line).and_then(|_| Header::of(&decode(line)));
        let Some(header) = header else { return Some(titles::skip(line, Format::Csv, context)) };
        context.preface = Preface::Header(Arc::new(header));
        return Some(Piece::Filler(line.len()));
    };
    let code = decode(line);
    let is_empty = code.chars().all(|c| is_space(c) || matches!(c, ',' | ';' | '"'));
    let is_comment = is_blank(line) && !line.contains(&DELIMITERS[header.delimiter]);
    // Tables that were joined have their header again.
    if is_empty || is_comment || trim(&code) == header.line {
        return Some(Piece::Filler(line.len()));
    } else if !line.contains(&b'"') {
        return Some(Piece::Game(line.len()));
    }
    let length = fields(unread.text, header.delimiter).1.or(unread.end())?;
    let row = &unread.text[..length];
    Some(if has_open_quote(row) && count_lines(row.trim_ascii_end()) > 0 {
        Piece::Broken(line.len(), ReadError::cut_off("a field's closing `\"` is missing"))
    } else {
        Piece::Game(length)
    })
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let Preface::Header(header) = &context.preface else { unreachable!("rows follow a header") };
    let is_last = !matches!(text, [.., b'\n' | b'\r']);
    let text = text::decode(text);
    let fields = fields(text.as_bytes(), header.delimiter).0;
    let (count, columns) = (fields.len(), header.keys.len());
    if count > MAX_COLUMNS {
        return Err(ReadError::new(
            ReadErrorKind::Limit,
            "the row is past the limit of 16,384 fields",
        ));
    }
    let mut row = Row::default();
    for (key, field) in header.keys.iter().zip(&fields) {
        if let Some(key) = *key {
            row.set(key, without_apostrophe(trim(&decode(field))).into())?;
        }
    }
    let cause = format_args!("the row has {count} fields, and the header {columns}");
    if fields.iter().skip(columns).any(|field| !field.trim_ascii().is_empty())
        || !row.has(Key::Moves)
    {
        return Err(ReadError::syntax(cause));
    } else if is_last
        && (count < columns && header.keys[count - 1] == Some(Key::Moves)
            || has_open_quote(text.as_bytes()))
    {
        return Err(ReadError::cut_off("the file is cut off in its last row"));
    }
    row.into_record(context)
}

fn has_open_quote(row: &[u8]) -> bool {
    memchr::memchr_iter(b'"', row).count() % 2 == 1
}
