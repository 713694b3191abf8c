use std::fmt;
use std::str::FromStr;

/// A way to store games. Prints and parses as its name, which is also its file extension.
/// `tsv` parses as [`Csv`](Self::Csv).
///
/// ```
/// use kinarow_record::Format;
///
/// assert_eq!("SGF".parse(), Ok(Format::Sgf));
/// assert_eq!(Format::Board.to_string(), "board");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A list of moves, one game a line. It keeps the moves in order.
    Moves,
    /// A picture, or a board of numbers. It keeps the size, the stones and the side to move.
    Board,
    /// Piskvork's format. It keeps the size, the moves, the names, and the rules of a Gomocup league.
    Psq,
    /// Smart Game Format. It keeps rules, set-up stones, moves, names, comments and variations.
    Sgf,
    /// A table with a header and a row a game. It keeps rules, set-up stones, moves, names, the
    /// event, the date and the claim.
    Csv,
    /// JSON Lines: an object a game, which keeps what [`Csv`](Self::Csv) does.
    Jsonl,
    /// A list of action numbers a game, as in OpenSpiel. A reader must be told of this format.
    Actions,
    /// Connect Four test sets: columns and a score. It is only read.
    Scored,
    /// PlayOK's tagged games. It is only read.
    Pgn,
    /// RenjuNet's XML. It is only read.
    Rif,
    /// Piskvork's older format. It is only read.
    Rec,
    /// The games of China's computer games contest, which start `{[C5]`. It is only read.
    C5,
    /// RenLib's libraries, which are binary. It is only read.
    Lib,
}

impl Format {
    /// The four formats in which a game is saved. This list does not grow; the next two do.
    pub const ALL: &[Self] = &[Self::Moves, Self::Board, Self::Psq, Self::Sgf];

    /// Every format that is written.
    pub const WRITABLE: &[Self] = Self::READABLE.split_at(7).0;

    /// Every format.
    pub const READABLE: &[Self] = &[
        Self::Moves,
        Self::Board,
        Self::Psq,
        Self::Sgf,
        Self::Csv,
        Self::Jsonl,
        Self::Actions,
        Self::Scored,
        Self::Pgn,
        Self::Rif,
        Self::Rec,
        Self::C5,
        Self::Lib,
    ];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Board => "board",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Actions => "actions",
            Self::Scored => "scored",
            Self::Pgn => "pgn",
            Self::Rif => "rif",
            Self::Rec => "rec",
            Self::C5 => "c5",
            Self::Lib => "lib",
        }
    }

    /// What a file has before its first [entry](crate::Record::write_entry): a table's header line,
    /// or nothing.
    pub fn header(self) -> String {
        if self == Self::Csv { crate::write::csv_header() } else { String::new() }
    }

    /// What a file has between two [entries](crate::Record::write_entry): a blank line for
    /// pictures, or nothing.
    pub const fn separator(self) -> &'static str {
        if matches!(self, Self::Board) { "\n" } else { "" }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, ParseFormatError> {
        let names = Self::READABLE.iter().map(|&format| (format.name(), format));
        let found =
            names.chain([("tsv", Self::Csv)]).find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, format)| format).ok_or_else(|| ParseFormatError(name.into()))
    }
}

/// Text that is not the name of a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format: expected one of {names}", names = names())]
pub struct ParseFormatError(String);

fn names() -> String {
    Format::READABLE.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}
