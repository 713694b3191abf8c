//! The games of all sources, in order.

use super::sources::{Source, Sources};
use indicatif::ProgressBar;
use kinarow_core::RulesSpec;
use kinarow_record::{Format, ReadError, ReadErrorKind, Reader, Record, Unparsed};
use serde::Serialize;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Read};
use std::sync::Arc;

/// One game of the input, not yet parsed, or a source that gave none.
///
/// It prints as its place, for messages, and serializes as the keys `source` and `game`.
#[derive(Serialize)]
pub(crate) struct Game {
    /// The path, `-` or `--moves`.
    #[serde(serialize_with = "as_str")]
    source: Arc<str>,
    /// From 1 within the source.
    #[serde(rename = "game")]
    number: usize,
    /// Whether the source has no other game.
    #[serde(skip)]
    is_alone: bool,
    #[serde(skip)]
    text: Result<Unparsed, String>,
}

fn as_str<S: serde::Serializer>(text: &Arc<str>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

impl Game {
    /// The game, or where and why it cannot be read.
    pub(crate) fn record(&self) -> Result<Record, String> {
        self.text.as_ref().map_err(String::clone)?.parse().map_err(explain)
    }

    /// The line of `--json` for a game that failed, without its line end.
    pub(crate) fn error_json(&self, error: &str) -> String {
        #[derive(Serialize)]
        struct Failure<'a> {
            #[serde(flatten)]
            game: &'a Game,
            error: &'a str,
        }
        serde_json::to_string(&Failure { game: self, error }).expect("the keys are strings")
    }

    /// The lines for standard error that tell what the reader had to assume.
    pub(crate) fn warnings(&self, record: &Record) -> String {
        record.warnings().iter().map(|warning| format!("warning: {self}: {warning}\n")).collect()
    }

    /// The bytes of its text, or `None` if it has failed already.
    pub(super) fn text_len(&self) -> Option<usize> {
        self.text.as_ref().ok().map(Unparsed::text_len)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        if self.is_alone { Ok(()) } else { write!(f, ", game {}", self.number) }
    }
}

pub(crate) fn explain(error: ReadError) -> String {
    match error.kind() {
        ReadErrorKind::MissingRules => format!("{error}; give --rules, such as --rules gomoku"),
        _ => error.to_string(),
    }
}

/// An iterator over every [`Game`]. It holds one source open at a time.
pub(crate) struct Games {
    sources: std::vec::IntoIter<Source>,
    passed_over: usize,
    rules: Option<RulesSpec>,
    format: Option<Format>,
    open: Option<Open>,
    /// Games that have been read in order to see whether there are more.
    ahead: VecDeque<Game>,
    /// Counts the bytes read. It is hidden until a job turns out to be large.
    pub(super) progress: ProgressBar,
}

struct Open {
    name: Arc<str>,
    reader: Reader<Box<dyn Read + Send>>,
    games_read: usize,
}

impl Games {
    pub(super) fn new(sources: Sources, rules: Option<RulesSpec>, format: Option<Format>) -> Self {
        let progress = ProgressBar::hidden();
        if io::stderr().is_terminal()
            && let Some(total) = sources.list.iter().map(Source::length).sum()
        {
            progress.set_length(total);
        }
        let Sources { list, passed_over } = sources;
        let sources = list.into_iter();
        Self { sources, passed_over, rules, format, open: None, ahead: VecDeque::new(), progress }
    }

    /// Whether there is just one game. Ask before taking any.
    pub(crate) fn is_single(&mut self) -> bool {
        while self.ahead.len() < 2 && self.read_ahead() {}
        self.ahead.len() == 1
    }

    /// The line for standard error that counts the files in folders that hold no games, or nothing.
    pub(crate) fn passed_over_note(&self) -> String {
        match self.passed_over {
            0 => String::new(),
            1 => "note: passed over 1 other file\n".into(),
            count => format!("note: passed over {count} other files\n"),
        }
    }

    /// Reads one more game, or a source's first two; `false` at the end of the input.
    fn read_ahead(&mut self) -> bool {
        if let Some(game) = self.open.as_mut().and_then(Open::next_game) {
            self.ahead.push_back(game);
            return true;
        }
        self.open = None;
        let Some(source) = self.sources.next() else { return false };
        let name = source.name().into();
        let format = self.format.or(matches!(source, Source::Moves(_)).then_some(Format::Moves));
        match source.open() {
            Ok(input) => {
                let input: Box<dyn Read + Send> = Box::new(self.progress.wrap_read(input));
                let reader = Reader::new(input).with_rules(self.rules).with_format(format);
                let open = self.open.insert(Open { name, reader, games_read: 0 });
                let (first, second) = (open.next_game(), open.next_game());
                self.ahead.extend(first.map(|game| Game { is_alone: second.is_none(), ..game }));
                self.ahead.extend(second);
            }
            Err(cause) => {
                let failed = Game { source: name, number: 1, is_alone: true, text: Err(cause) };
                self.ahead.push_back(failed);
            }
        }
        true
    }
}

impl Open {
    fn next_game(&mut self) -> Option<Game> {
        let text = self.reader.next_unparsed()?.map_err(explain);
        self.games_read += 1;
        Some(Game { source: self.name.clone(), number: self.games_read, is_alone: false, text })
    }
}

impl Iterator for Games {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        while self.ahead.is_empty() && self.read_ahead() {}
        self.ahead.pop_front()
    }
}
