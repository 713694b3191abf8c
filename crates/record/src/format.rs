use std::fmt;
use std::str::FromStr;

/// A way to store games as text. Prints and parses as its name, which is also its file extension.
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
    /// A picture. It keeps the size, the stones and the side to move.
    Board,
    /// Piskvork's format. It keeps the size, the moves, the names, and the rules of a Gomocup league.
    Psq,
    /// Smart Game Format. It keeps rules, set-up stones, moves, names, comments and variations.
    Sgf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Moves, Self::Board, Self::Psq, Self::Sgf];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Board => "board",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
        }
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
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| ParseFormatError(name.into()))
    }
}

/// Text that is not the name of a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format: expected moves, board, psq or sgf")]
pub struct ParseFormatError(String);
