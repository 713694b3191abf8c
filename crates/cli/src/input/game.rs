//! One game of the input, and the ways to report on it.

use super::notes::{Notes, is_told_each_time};
use crate::style::Style;
use crate::terminal;
use kinarow_record::{Format, ReadError, ReadErrorKind, Record, Remedy, Unparsed, Written};
use serde::Serialize;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

/// One game of the input, not yet parsed, or a source that gave none.
///
/// It prints as its place, for messages.
pub(crate) struct Game {
    pub(super) source: Arc<SourceName>,
    /// From 1 within the source.
    pub(super) number: usize,
    /// Whether the source is known to have no other game.
    pub(super) is_alone: bool,
    /// From `--at`.
    pub(super) at: Option<usize>,
    pub(super) text: Result<Unparsed, String>,
}

/// What a command has to say about one game.
pub(crate) struct Output<T> {
    /// For standard output.
    pub(crate) results: String,
    /// For standard error.
    pub(crate) messages: String,
    /// For the command's own reckoning.
    pub(crate) summary: T,
    /// For standard error, unless an earlier game had the same.
    pub(super) notes: Notes,
}

/// A path, `-` or `--moves`, in each form that every game's output needs.
pub(super) struct SourceName {
    plain: String,
    for_terminal: String,
    /// How a line of `--json` starts.
    json_opening: String,
}

impl SourceName {
    pub(super) fn new(plain: String) -> Self {
        let json_opening = format!(r#"{{"source":{},"game":"#, serde_json::Value::from(&*plain));
        Self { for_terminal: terminal::word(&plain).into(), json_opening, plain }
    }
}

impl Game {
    /// The game, or where and why it cannot be read.
    pub(crate) fn record(&self) -> Result<Record, String> {
        if self.at.is_none() { self.whole_record() } else { self.cut(self.whole_record()?) }
    }

    pub(super) fn whole_record(&self) -> Result<Record, String> {
        self.text.as_ref().map_err(String::clone)?.parse().map_err(explain)
    }

    /// The record as `--at` leaves it.
    pub(super) fn cut(&self, record: Record) -> Result<Record, String> {
        match self.at {
            Some(moves) => record.at(moves).map_err(|error| error.to_string()),
            None => Ok(record),
        }
    }

    /// The game as one of many in a file; in a table, with its place.
    pub(crate) fn entry(&self, record: &Record, format: Format) -> Result<Written, String> {
        record
            .write_entry(format, &self.source.plain, self.number)
            .map_err(|error| error.to_string())
    }

    /// A line of `--json`: the game's place, and then the keys of `rest`, which is an object with some.
    pub(crate) fn json(&self, rest: impl Serialize) -> String {
        let mut line = self.json_opening().into_bytes();
        let brace = line.len();
        serde_json::to_writer(&mut line, &rest).expect("the keys are strings");
        line[brace] = b',';
        line.push(b'\n');
        String::from_utf8(line).expect("JSON is UTF-8")
    }

    /// Such a line up to the end of the game's place, with room for the rest.
    pub(crate) fn json_opening(&self) -> String {
        let mut line = String::with_capacity(self.source.json_opening.len() + 200);
        line += &self.source.json_opening;
        _ = write!(line, "{}", self.number);
        line
    }

    /// The output for a game that was read as `record`, with what the reader had to assume.
    pub(crate) fn success<T>(&self, record: &Record, results: String, summary: T) -> Output<T> {
        let mut messages = String::new();
        for warning in record.warnings().iter().filter(|warning| is_told_each_time(warning)) {
            _ = writeln!(messages, "warning: {self}: {warning}");
        }
        Output { results, messages, summary, notes: Notes::of(record, self) }
    }

    /// The output for a game that failed.
    pub(crate) fn failure<T>(&self, error: &str, style: Style, summary: T) -> Output<T> {
        let (results, messages) = match style {
            Style::Json => (self.json(serde_json::json!({ "error": error })), String::new()),
            Style::Board | Style::Line => (String::new(), format!("error: {self}: {error}\n")),
        };
        Output { results, messages, summary, notes: Notes::default() }
    }

    pub(super) fn text_len(&self) -> usize {
        self.text.as_ref().map_or(0, Unparsed::text_len)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source.for_terminal)?;
        if self.is_alone { Ok(()) } else { write!(f, ", game {}", self.number) }
    }
}

pub(crate) fn explain(error: ReadError) -> String {
    let advice = match (error.remedy(), error.kind()) {
        (Some(Remedy::Format(Format::Actions)), _) => {
            "for actions give --format actions, and for columns --columns-from"
        }
        (Some(Remedy::Format(format)), _) => return format!("{error}; or give --format {format}"),
        (Some(Remedy::ColumnsFrom), _) => "if the columns count from 0, give --columns-from 0",
        (Some(Remedy::First), _) => "give --first red or --first yellow",
        (_, ReadErrorKind::MissingRules) => "give --rules, such as --rules gomoku",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
