//! Cuts a stream into games, and hands each to its form.

mod actions;
mod blocked;
mod brackets;
mod c5;
mod columns;
mod common;
mod context;
mod csv;
mod forms;
mod head;
mod jsonl;
mod leftover;
mod matrix;
mod moves;
mod pgn;
mod picture;
mod piece;
mod psq;
mod rec;
mod renlib;
mod rif;
mod row;
mod rules;
mod scored;
mod sgf;
mod sgf_split;
mod sgf_tree;
mod source;
mod titles;
mod uci;
mod unknown;

use crate::MAX_GAME_BYTES;
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::record::Record;
use crate::warning::Warning;
use context::Context;
pub use context::{Colour, ColumnsFrom};
use forms::FORMS;
use head::Head;
use kinarow_core::{Cell, RulesSpec};
use piece::{Piece, Unread};
use source::Source;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

/// How far past a game's end a format may have to look in order to see that it has ended.
const LOOKAHEAD_BYTES: usize = 64 << 10;

/// How much text below the last game is reported with that game. More than this is an error of its own.
const FOOTER_BYTES: usize = 4 << 10;

/// The games of a file, one at a time: memory does not grow with their number.
///
/// The content decides the format and the encoding. A game that cannot be read is an `Err`, and the
/// games after it still come. So is an input that is empty, binary, failing or in no known form:
/// there is always at least one item. The reader does its own buffering.
///
/// ```
/// use kinarow_record::Reader;
///
/// let file = "4453 # a comment\n44?\nd1 d2\n";
/// let games: Vec<_> = Reader::new(file.as_bytes()).with_rules(Some("connect4".parse()?)).collect();
/// assert_eq!(games[0].as_ref().unwrap().moves()[1].to_string(), "d2");
/// assert_eq!(games[1].as_ref().unwrap_err().line(), Some(2));
/// assert!(games[2].is_ok());
/// # Ok::<(), kinarow_core::RulesError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    context: Context,
    format: Option<Format>,
    /// Its place in [`FORMS`], once the input has been opened.
    form: usize,
    state: State,
    /// The error for [stray](Piece::Stray) text, which waits for the end of that text.
    stray: Option<ReadError>,
    /// The warnings for [leftover](Piece::Leftover) text, which wait for the next game.
    skipped: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Unopened,
    BeforeFirstGame,
    BetweenGames,
    InOversizedGame,
    Finished,
}

/// The text of one game, cut from its file by [`Reader::next_unparsed`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unparsed {
    text: Vec<u8>,
    place: Place,
    context: Context,
}

/// Where a game's text comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Place {
    form: usize,
    lines_before: usize,
    /// For the text that stood above it, or below the last game.
    skipped: Vec<Warning>,
}

/// A game's text, while the reader still holds it.
type Found<'a> = (&'a [u8], Place, &'a Context);

impl<R: Read> Reader<R> {
    /// A reader that takes the format and the rules from the input.
    pub fn new(input: R) -> Self {
        let (source, context) = (Source::new(input), Context::default());
        Self {
            source,
            context,
            format: None,
            form: 0,
            state: State::Unopened,
            stray: None,
            skipped: Vec::new(),
        }
    }

    /// Sets the rules. Words that name a preset or k replace the file's rule, and any others change
    /// it and keep the rest. A move list needs rules, and so does a picture other than 3x3.
    ///
    /// The file's size wins over a preset's. It is an error if it contradicts a size that the rules
    /// spell out.
    #[must_use]
    pub fn with_rules(mut self, rules: impl Into<Option<RulesSpec>>) -> Self {
        self.context.rules = rules.into();
        self
    }

    /// Sets the format. With `None`, the content decides.
    ///
    /// Told that it is [`Format::Moves`], the reader gives each game as soon as its line has come.
    #[must_use]
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self.context.is_awaited = self.format == Some(Format::Moves);
        self
    }

    /// Sets how lists of columns count. With `None` they count from 1, and one in brackets, which
    /// could as well be a list of actions, is an error.
    #[must_use]
    pub fn with_columns_from(mut self, first: impl Into<Option<ColumnsFrom>>) -> Self {
        self.context.columns_from = first.into();
        self
    }

    /// Sets whether the cell names of move lists and tables are lettered as in Go, where `j`
    /// follows `h`.
    #[must_use]
    pub fn with_skip_i(mut self, skips_i: bool) -> Self {
        self.context.skips_i = skips_i;
        self
    }

    /// Sets who began, in pictures of red and yellow discs. With `None`, the discs must show it.
    #[must_use]
    pub fn with_first(mut self, colour: impl Into<Option<Colour>>) -> Self {
        self.context.first = colour.into();
        self
    }

    /// Sets the blocked cells of the games that state none. It is an error for a game if one of them is
    /// off its board, or holds a set-up stone.
    #[must_use]
    pub fn with_blocked(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.context.set_blocked(cells);
        self
    }

    /// Sets whether to pass over what no verdict depends on, which makes reading much faster: SGF's
    /// variations, comments and unknown properties, and psq's times and status. Such a record is for judging, since
    /// writing it would lose those with no [`Loss`](crate::Loss).
    #[must_use]
    pub fn with_main_line_only(mut self, only: bool) -> Self {
        self.context.main_line_only = only;
        self
    }

    /// As [`next`](Iterator::next), but leaves the parsing to the caller, who may do it on another
    /// thread.
    ///
    /// ```
    /// let mut reader = kinarow_record::Reader::new("XO./.X./..O".as_bytes());
    /// let game = reader.next_unparsed().unwrap()?;
    /// let record = std::thread::spawn(move || game.parse()).join().unwrap()?;
    /// assert_eq!(record.rules().to_string(), "3x3,k=3");
    /// # Ok::<(), kinarow_record::ReadError>(())
    /// ```
    pub fn next_unparsed(&mut self) -> Option<Result<Unparsed, ReadError>> {
        let game = self.next_game().transpose()?;
        Some(game.map(|(text, place, context)| Unparsed {
            text: text.to_vec(),
            place,
            context: context.clone(),
        }))
    }

    fn next_game(&mut self) -> Result<Option<Found<'_>>, ReadError> {
        match self.state {
            State::Finished => return Ok(None),
            State::Unopened => self.open().inspect_err(|_| self.state = State::Finished)?,
            State::InOversizedGame => self.skip_oversized_game()?,
            State::BeforeFirstGame | State::BetweenGames => {}
        }
        let split = FORMS[self.form].split;
        loop {
            let lines_before = self.source.lines_consumed();
            let unread =
                Unread { text: self.source.text(), is_complete: self.source.is_complete() };
            let piece =
                if unread.text.is_empty() { None } else { split(unread, &mut self.context) };
            match piece {
                Some(Piece::Filler(length)) => _ = self.source.consume(length),
                Some(Piece::Leftover(length, warnings)) => {
                    leftover::add(&mut self.skipped, warnings);
                    self.source.consume(length);
                }
                Some(Piece::Stray(length, error)) => {
                    self.stray.get_or_insert(error.below(lines_before));
                    self.source.consume(length);
                }
                Some(_) if let Some(stray) = self.stray.take() => return Err(stray),
                Some(Piece::Game(length)) if self.may_hide_ending(length) => self.read_on()?,
                Some(Piece::Game(length)) => {
                    self.state = State::BetweenGames;
                    if let Some(warnings) = footer(unread.after(length), self.form, &self.context) {
                        leftover::add(&mut self.skipped, warnings);
                        self.state = State::Finished;
                    }
                    let skipped = std::mem::take(&mut self.skipped);
                    let place = Place { form: self.form, lines_before, skipped };
                    let text = self.source.consume(length);
                    let fits = text.trim_ascii_end().len() <= MAX_GAME_BYTES;
                    return if fits {
                        Ok(Some((text, place, &self.context)))
                    } else {
                        Err(oversized(lines_before))
                    };
                }
                Some(Piece::Broken(length, error)) => {
                    let is_last = footer(unread.after(length), self.form, &self.context).is_some();
                    self.state = if is_last { State::Finished } else { State::BetweenGames };
                    self.skipped.clear();
                    self.source.consume(length);
                    return Err(error.below(lines_before));
                }
                None if unread.is_complete => return self.finish().map(|()| None),
                None if unread.text.len() >= MAX_GAME_BYTES + LOOKAHEAD_BYTES => {
                    self.state = State::InOversizedGame;
                    return Err(oversized(lines_before));
                }
                None => self.read_on()?,
            }
        }
    }

    /// Reads the start of the input, and settles the form.
    fn open(&mut self) -> Result<(), ReadError> {
        self.read_on()?;
        if self.source.is_library() {
            self.format = self.format.or(Some(Format::Lib));
        }
        if self.format != Some(Format::Lib) {
            unknown::check_is_text(self.source.text())?;
        }
        self.state = State::BeforeFirstGame;
        loop {
            let text = self.source.text();
            let head = Head::new(text, &self.context);
            let is_all = self.source.is_complete() || text.len() > MAX_GAME_BYTES;
            if is_all || !head.text.is_empty() || self.context.is_awaited {
                let above = text.len() - head.text.len();
                let form = forms::choose(&head, self.format);
                self.form = form.map_err(|error| error.at(text, above))?;
                return self.check_columns();
            }
            self.read_on()?;
        }
    }

    /// Refuses a file whose columns seem to count from 0, by the games of the first read.
    fn check_columns(&self) -> Result<(), ReadError> {
        let mut sample = self.source.text();
        if !self.source.is_complete() {
            sample = &sample[..memchr::memrchr(b'\n', sample).unwrap_or(0)];
        }
        columns::check(sample, FORMS[self.form].format, &self.context, |context| Reader {
            context,
            form: self.form,
            state: State::BeforeFirstGame,
            ..Reader::new(sample)
        })
    }

    fn read_on(&mut self) -> Result<(), ReadError> {
        let read = self.source.extend(MAX_GAME_BYTES + LOOKAHEAD_BYTES, self.context.is_awaited);
        read.inspect_err(|_| self.state = State::Finished).map_err(ReadError::io)
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        let format = FORMS[self.form].format;
        let cause = match (std::mem::replace(&mut self.state, State::Finished), format) {
            (State::BeforeFirstGame, Format::Moves) => "it is empty: there is no game in it".into(),
            (State::BeforeFirstGame, _) => format!("it is empty: there is no {format} game in it"),
            _ if let Some(stray) = self.stray.take() => return Err(stray),
            _ if let Some(unnamed) = self.skipped.first() => {
                return Err(ReadError::syntax(unnamed));
            }
            _ => return Ok(()),
        };
        Err(ReadError::new(ReadErrorKind::Empty, cause))
    }

    /// Whether the game of this length may be the last, with a footer that has not been read to its end.
    fn may_hide_ending(&self, length: usize) -> bool {
        !self.source.is_complete()
            && !self.context.is_awaited
            && self.source.text().len() - length <= FOOTER_BYTES
            && length <= MAX_GAME_BYTES
    }

    /// Moves on to where the next game starts, keeping little in memory.
    fn skip_oversized_game(&mut self) -> Result<(), ReadError> {
        const OVERLAP: usize = 1024;
        self.source.consume(MAX_GAME_BYTES);
        loop {
            let text = self.source.text();
            let next = (FORMS[self.form].resume)(text);
            if let Some(length) = next.or(self.source.is_complete().then_some(text.len())) {
                self.source.consume(length);
                self.state = State::BetweenGames;
                return Ok(());
            }
            self.source.consume(text.len().saturating_sub(OVERLAP));
            self.read_on()?;
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.next_game()
                .transpose()?
                .and_then(|(text, place, context)| place.parse(text, context)),
        )
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reader = f.debug_struct("Reader");
        reader
            .field("rules", &self.context.rules)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

impl Unparsed {
    /// Reads the game.
    pub fn parse(&self) -> Result<Record, ReadError> {
        self.place.parse(&self.text, &self.context)
    }

    /// The length of the text in bytes: a measure of the work and the memory that the game takes.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }
}

impl Place {
    fn parse(&self, text: &[u8], context: &Context) -> Result<Record, ReadError> {
        let mut game = (FORMS[self.form].parse)(text, context);
        if let Ok(record) = &mut game {
            record.warnings.extend_from_slice(&self.skipped);
            match context.block_start(record) {
                Ok(()) => record.weigh_assumed_rule(),
                Err(error) => game = Err(error),
            }
        }
        let has_lines = FORMS[self.form].format != Format::Lib;
        game.map_err(|error| if has_lines { error.below(self.lines_before) } else { error })
    }
}

/// The warnings for the rest of the input, if that is short and has no game and no error.
fn footer(mut unread: Unread<'_>, form: usize, context: &Context) -> Option<Vec<Warning>> {
    if !unread.is_complete || unread.text.len() > FOOTER_BYTES {
        return None;
    }
    let (mut context, mut warnings) = (context.clone(), Vec::new());
    while !unread.text.is_empty() {
        unread = unread.after(match (FORMS[form].split)(unread, &mut context)? {
            Piece::Filler(length) => length,
            Piece::Leftover(length, more) => {
                leftover::add(&mut warnings, more);
                length
            }
            _ => return None,
        });
    }
    Some(warnings)
}

fn oversized(lines_before: usize) -> ReadError {
    let cause = "the game's text is past the limit of 64 MiB";
    ReadError::new(ReadErrorKind::Limit, cause).below(lines_before)
}
