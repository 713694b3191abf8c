//! How hard the engine tries.

use std::fmt;
use std::str::FromStr;

/// A playing strength. Prints as its name in lower case; parses from that, or from 1 to 5.
///
/// ```
/// use kinarow_engine::Level;
///
/// assert_eq!("2".parse(), Ok(Level::Easy));
/// assert_eq!(Level::default().to_string(), "full");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win in one, but plays half of its moves at random. A child can beat it.
    Beginner,
    /// Looks two stones ahead: it blocks a line, but misses a fork.
    Easy,
    /// Looks four stones ahead.
    Medium,
    /// The full search, for a few thousand nodes and without the solver.
    Hard,
    /// All that the limit allows.
    #[default]
    Full,
}

const NAMES: [(Level, &str); 5] = [
    (Level::Beginner, "beginner"),
    (Level::Easy, "easy"),
    (Level::Medium, "medium"),
    (Level::Hard, "hard"),
    (Level::Full, "full"),
];

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        (1u8..)
            .zip(NAMES)
            .find(|&(number, (_, name))| {
                text.eq_ignore_ascii_case(name) || text.parse() == Ok(number)
            })
            .map(|(_, (level, _))| level)
            .ok_or(ParseLevelError)
    }
}

/// Text that names no [`Level`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the levels are beginner, easy, medium, hard and full, or 1 to 5")]
#[non_exhaustive]
pub struct ParseLevelError;
