//! One game of the input, and the ways to report on it.

use super::job::Output;
use crate::style::Style;
use crate::terminal;
use kinarow_record::{ReadError, ReadErrorKind, Record, Unparsed};
use serde::Serialize;
use std::fmt::{self, Display};
use std::sync::Arc;

/// One game of the input, not yet parsed, or a source that gave none.
///
/// It prints as its place, for messages, and serializes as the keys `source` and `game`.
#[derive(Serialize)]
pub(crate) struct Game {
    /// The path, `-` or `--moves`.
    #[serde(serialize_with = "as_str")]
    pub(super) source: Arc<str>,
    /// From 1 within the source.
    #[serde(rename = "game")]
    pub(super) number: usize,
    /// Whether the source is known to have no other game.
    #[serde(skip)]
    pub(super) is_alone: bool,
    /// From `--at`.
    #[serde(skip)]
    pub(super) at: Option<usize>,
    #[serde(skip)]
    pub(super) text: Result<Unparsed, String>,
}

fn as_str<S: serde::Serializer>(text: &Arc<str>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

impl Game {
    /// The game, or where and why it cannot be read.
    pub(crate) fn record(&self) -> Result<Record, String> {
        let record = self.text.as_ref().map_err(String::clone)?.parse().map_err(explain)?;
        match self.at {
            Some(moves) => record.at(moves).map_err(|error| error.to_string()),
            None => Ok(record),
        }
    }

    /// A line of `--json`: the game's place, and then the keys of `rest`.
    pub(crate) fn json(&self, rest: impl Serialize) -> String {
        #[derive(Serialize)]
        struct Line<'a, T> {
            #[serde(flatten)]
            game: &'a Game,
            #[serde(flatten)]
            rest: T,
        }
        serde_json::to_string(&Line { game: self, rest }).expect("the keys are strings") + "\n"
    }

    /// The output for a game that was read as `record`, with what the reader had to assume.
    pub(crate) fn success<T>(&self, record: &Record, results: String, summary: T) -> Output<T> {
        let warnings =
            record.warnings().iter().map(|warning| format!("warning: {self}: {warning}\n"));
        Output { results, messages: warnings.collect(), summary }
    }

    /// The output for a game that failed.
    pub(crate) fn failure<T>(&self, error: &str, style: Style, summary: T) -> Output<T> {
        let (results, messages) = match style {
            Style::Json => (self.json(serde_json::json!({ "error": error })), String::new()),
            Style::Board | Style::Line => (String::new(), format!("error: {self}: {error}\n")),
        };
        Output { results, messages, summary }
    }

    pub(super) fn text_len(&self) -> usize {
        self.text.as_ref().map_or(0, Unparsed::text_len)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::word(&self.source))?;
        if self.is_alone { Ok(()) } else { write!(f, ", game {}", self.number) }
    }
}

pub(crate) fn explain(error: ReadError) -> String {
    match error.kind() {
        ReadErrorKind::MissingRules => format!("{error}; give --rules, such as --rules gomoku"),
        _ => error.to_string(),
    }
}
