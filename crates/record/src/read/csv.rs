//! Tables with commas, semicolons or tabs: a header that names a `moves` column, and a row a game.

use super::context::{Context, Preface};
use super::head::{self, Head};
use super::piece::{Piece, Unread, is_blank};
use super::row::{Key, Row};
use super::{leftover, picture, psq, sgf_split, titles};
use crate::claim;
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::record::Record;
use crate::spreadsheet::without_apostrophe;
use crate::text::{self, count_lines, decode, is_among, is_space, trim, words};
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::sync::{Arc, LazyLock};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// How the label of a row of sums ends.
const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "mean",
    "count",
    "summe",
    "gesamt",
    "Итого",
    "合计",
    "总计",
];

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
    names: Vec<String>,
    keys: Vec<Option<Key>>,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        // A tab at the start is an unnamed first column, as pandas writes for its index.
        let line = line.trim_matches(|c| is_space(c) && c != '\t');
        let headers = (0..DELIMITERS.len()).map(|delimiter| {
            let names = fields(line.as_bytes(), delimiter).0;
            let names: Vec<String> = names.iter().map(|name| decode(name).into()).collect();
            let keys = names.iter().map(|name| Key::named(name)).collect();
            Self { line: trim(line).into(), delimiter, names, keys }
        });
        // With one column, the last delimiter wins, and a row's commas are its moves' own.
        headers
            .filter(|header| header.keys.contains(&Some(Key::Moves)))
            .max_by_key(|header| header.keys.len())
    }

    /// The fields of a line, as if no quote meant anything.
    fn plain_fields<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
        let delimiter = DELIMITERS[self.delimiter];
        line.split(move |&byte| byte == delimiter)
    }

    /// The piece for a row that is no game, but a total or a label such as `Round 2,,`.
    fn label<'a>(
        &self,
        row: &[u8],
        fields: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Option<Piece> {
        let is_text =
            |field: &[u8]| field.iter().any(|byte| byte.is_ascii_alphabetic() || *byte > 0x7f);
        let fields = self.keys.iter().copied().zip(fields.map(<[u8]>::trim_ascii));
        let moves = fields.clone().find(|(key, _)| *key == Some(Key::Moves));
        if moves.is_some_and(|(_, moves)| is_text(moves)) {
            return None;
        }
        let has_moves = moves.is_some_and(|(_, moves)| !moves.is_empty());
        let mut texts = fields.clone().filter(|(_, field)| is_text(field));
        let (key, label) = texts.next()?;
        let (label, is_only_text) = (decode(label), texts.next().is_none());
        let is_total = words(&label).last().is_some_and(|word| is_among(word, &TOTALS));
        let is_about_a_game = |(key, field): (_, &[u8])| match key {
            Some(Key::Rules | Key::Board | Key::Setup) => !field.is_empty(),
            Some(Key::Claim | Key::Result) => claim::of_field(&decode(field)).flatten().is_some(),
            _ => false,
        };
        // Under gravity, a player named so may have played these columns.
        let may_be_a_name = !is_only_text || matches!(key, Some(Key::Black | Key::White));
        if fields.clone().any(is_about_a_game) || has_moves && (may_be_a_name || !is_total) {
            None
        } else if is_total {
            Some(Piece::Filler(row.len()))
        } else {
            let is_label = is_only_text && moves.is_some();
            is_label.then(|| Piece::Leftover(row.len(), Vec::from_iter(leftover::line(&label))))
        }
    }

    /// Whether a field of several lines has run on from a stray quote to another, over whole rows.
    fn swallows_rows(&self, row: &[u8], fields: &[Vec<u8>]) -> bool {
        let is_row = |line| {
            let mut fields = self.keys.iter().zip(self.plain_fields(line));
            let moves = fields.find(|(key, _)| **key == Some(Key::Moves));
            moves.is_some_and(|(_, moves)| moves.iter().any(u8::is_ascii_digit))
        };
        let is_moves = |(key, field): (&Option<Key>, &Vec<u8>)| {
            *key == Some(Key::Moves) && field.contains(&b'\n')
        };
        let mut lines = text::lines(row);
        // A quote that closes a field is followed by the field's end, or by a second quote.
        let mut closers = memchr::memchr_iter(b'"', row).skip(1).step_by(2);
        let is_end = |byte: &u8| b"\"\r\n ".contains(byte) || *byte == DELIMITERS[self.delimiter];
        has_open_quote(row)
            || closers.any(|at| !row.get(at + 1).is_none_or(is_end))
            || lines.next().is_some_and(is_row)
                && lines.any(is_row)
                && !self.keys.iter().zip(fields).any(is_moves)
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
        return header.label(line, header.plain_fields(line)).or(Some(Piece::Game(line.len())));
    }
    let (fields, length) = fields(unread.text, header.delimiter);
    let row = &unread.text[..length.or(unread.end())?];
    if count_lines(row.trim_ascii_end()) > 0 && header.swallows_rows(row, &fields) {
        return Some(Piece::Broken(
            line.len(),
            ReadError::cut_off("a field's closing `\"` is missing"),
        ));
    }
    header.label(row, fields.iter().map(Vec::as_slice)).or(Some(Piece::Game(row.len())))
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
    for ((key, name), field) in header.keys.iter().zip(&header.names).zip(&fields) {
        match *key {
            Some(key) => row.set(key, without_apostrophe(trim(&decode(field))).into())?,
            None if field.trim_ascii().is_empty() => {}
            None => row.leave_out(name),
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
