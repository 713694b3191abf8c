//! How hard the engine tries.

use std::fmt;
use std::str::FromStr;

/// A playing strength. All but the last vary their play with the seed. Prints as its name in lower case; parses from that, or from 1 to 5.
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
    /// Takes a win in one, but one time in three minds only its own stones. A child can beat it.
    Beginner,
    /// Looks two stones ahead: it blocks a line, but misses a fork.
    Easy,
    /// Sees a fork coming, but often prefers a move that only looks good.
    Medium,
    /// Looks far ahead and seldom errs, but does without the solver.
    Hard,
    /// All that the limit allows.
    #[default]
    Full,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Full];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Full => "full",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let found = (1u8..).zip(Self::ALL).find(|&(number, level)| {
            level.name().eq_ignore_ascii_case(text) || text.parse() == Ok(number)
        });
        found.map(|(_, &level)| level).ok_or_else(|| ParseLevelError(text.into()))
    }
}

/// Text that is not the name or the number of a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level: expected beginner, easy, medium, hard or full, or 1 to 5")]
pub struct ParseLevelError(String);
