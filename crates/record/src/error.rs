//! The errors of reading, replaying and writing.

use crate::format::Format;
use kinarow_core::{IllegalMove, Move, RulesError, RulesErrorKind, SetupError, StepError};
use std::{fmt, io};
use thiserror::Error;

/// Why a game, or a whole file, could not be read. It prints the place and the cause.
///
/// ```
/// use kinarow_record::{ReadErrorKind, Reader};
///
/// let file = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,?,0\n7,7,0\n";
/// let error = Reader::new(file.as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ReadErrorKind::Syntax, Some(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<usize>,
    cause: Box<str>,
    remedy: Option<Remedy>,
}

/// The setting of a [`Reader`](crate::Reader) that may cure a [`ReadError`]. A program names its
/// own flag or argument for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// [`with_format`](crate::Reader::with_format), with this format.
    Format(Format),
    /// [`with_columns_from`](crate::Reader::with_columns_from)
    ColumnsFrom,
    /// [`with_first`](crate::Reader::with_first)
    First,
}

/// The sort of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input failed. Nothing more is read from it.
    Io(io::ErrorKind),
    /// The input holds no game.
    Empty,
    /// The input is not text.
    Binary,
    /// The game stops in mid-record.
    CutOff,
    /// The game's text, its nesting or its board is past a limit.
    Limit,
    /// Neither the file nor the caller says which game this is.
    MissingRules,
    /// The rules cannot be, or contradict the file.
    Rules,
    /// The text is not in the format.
    Syntax,
    /// The text can be read in more than one way.
    Ambiguous,
    /// A move or a set-up is impossible. Most of those show only in a [replay](crate::Record::replay).
    Illegal,
}

impl ReadError {
    #[cold]
    pub(crate) fn new(kind: ReadErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, line: None, cause: cause.to_string().into(), remedy: None }
    }

    pub(crate) fn ambiguous(cause: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::Ambiguous, cause)
    }

    pub(crate) fn cut_off(cause: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::CutOff, cause)
    }

    pub(crate) fn cured_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Forgets the line, for text that is not as it stood in the file.
    pub(crate) fn unplaced(self) -> Self {
        Self { line: None, ..self }
    }

    /// Puts some words before the cause.
    pub(crate) fn within(self, words: &str) -> Self {
        Self { cause: format!("{words}: {}", self.cause).into(), ..self }
    }

    pub(crate) fn syntax(cause: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::Syntax, cause)
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self::new(ReadErrorKind::Io(error.kind()), format_args!("cannot be read: {error}"))
    }

    pub(crate) fn rules(error: RulesError) -> Self {
        let kind = match error.kind() {
            RulesErrorKind::Limit(_) => ReadErrorKind::Limit,
            RulesErrorKind::MissingSize | RulesErrorKind::MissingK => ReadErrorKind::MissingRules,
            _ => ReadErrorKind::Rules,
        };
        Self::new(kind, error)
    }

    /// Places the error `lines` further down. One that has no place yet is on the first of them.
    pub(crate) fn below(self, lines: usize) -> Self {
        Self { line: Some(self.line.unwrap_or(1) + lines), ..self }
    }

    /// Places the error on the line of `text` that holds the byte at `offset`.
    pub(crate) fn at(self, text: &[u8], offset: usize) -> Self {
        self.below(crate::text::count_lines(&text[..offset]))
    }

    /// The sort of error.
    pub const fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line at fault, from 1; `None` if it is the whole input.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The setting that may cure it, other than the rules.
    pub const fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Why a [`Record`](crate::Record) is no legal game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The board is for other rules than the record's, so its verdict could be another.
    #[error("the board is for other rules than the game's")]
    WrongRules,
    /// The set-up stones are no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A move cannot be played.
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

/// Why a [`Record`](crate::Record) could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The game is not legal.
    #[error(transparent)]
    Illegal(#[from] ReplayError),
    /// The format has no set-up stones, and without them the game would be another.
    #[error("the {0} format cannot hold set-up stones; sgf and board can")]
    Setup(Format),
    /// The format has no blocked cells, and without them the game would be another.
    #[error("the {0} format cannot hold blocked cells; sgf, csv, jsonl and board can")]
    Blocked(Format),
    /// The format has no pass, and without it the stones would change colour.
    #[error("the {0} format cannot hold a pass; sgf and moves can")]
    Pass(Format),
    /// SGF has no letters for a board this large.
    #[error("the sgf format cannot hold a board with a side of more than 52")]
    BoardTooLarge,
    /// The text would be past [`MAX_GAME_BYTES`](crate::MAX_GAME_BYTES), and could not be read back.
    #[error("the game's text would be past the limit of 64 MiB")]
    TextTooLong,
    /// The format is not among [`Format::WRITABLE`].
    #[error("the {0} format is only read")]
    ReadOnly(Format),
}

/// Why a [`Record`](crate::Record) could not be given other moves, notes or another tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum EditError {
    /// The game, or the new line, is not legal.
    #[error(transparent)]
    Illegal(#[from] ReplayError),
    /// The game's opening rule refuses a move.
    #[error("move {number} ({mv}): {cause}")]
    Opening {
        /// Its place in the game, from 1.
        number: usize,
        /// The move.
        mv: Move,
        /// Why it was refused.
        cause: StepError,
    },
    /// The game is shorter.
    #[error("there is no such position: the game has {moves} move{}", if *.moves == 1 { "" } else { "s" })]
    PastTheEnd {
        /// The number of its moves.
        moves: usize,
    },
    /// The tree has other rules or set-up stones than the record.
    #[error("the tree is of another game: its rules or its start differ")]
    OtherStart,
    /// No set-up gives the game's start.
    #[error("the game starts after a foul, a pass or half a turn, which no format can show")]
    HiddenStart,
}
