use crate::excerpt::Excerpt;
use crate::geometry::{LimitError, Size};
use core::fmt;

/// Why some rules cannot be, with the word at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesError {
    word: Excerpt,
    kind: RulesErrorKind,
}

/// The cause of a [`RulesError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesErrorKind {
    /// The word is neither a preset nor a change.
    #[error(
        "unknown rule word; expected a preset (tictactoe, gomoku, standard, caro, renju, omok, \
         connect4, connect6), WxH, k=N, exact, blockable, gravity, misere, stones=N or wrap"
    )]
    UnknownWord,
    /// There is nothing between two commas, or no text at all.
    #[error("a rule word is missing; write, for example, gomoku or 7x5,k=4")]
    EmptyWord,
    /// A preset came after another word.
    #[error("a preset must be the first word")]
    LatePreset,
    /// Renju was asked to change something other than its size.
    #[error("renju does not take this word; only its size can be changed")]
    NotForRenju,
    /// A number is 0 or too large.
    #[error(transparent)]
    Limit(LimitError),
    /// Nothing gives the size.
    #[error("the rules give no board size; add one such as 15x15")]
    MissingSize,
    /// Nothing gives k.
    #[error("the rules give no run length; add one such as k=5")]
    MissingK,
    /// The written size contradicts this one, which a file has.
    #[error("this size contradicts the game's own, {0}")]
    SizeConflict(Size),
    /// Omok was asked to change something other than its size.
    #[error("omok does not take this word; only its size can be changed")]
    NotForOmok,
}

impl RulesError {
    pub(super) fn new(word: impl fmt::Display, kind: RulesErrorKind) -> Self {
        Self { word: Excerpt::of(word), kind }
    }

    /// The cause.
    pub const fn kind(&self) -> RulesErrorKind {
        self.kind
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.word.as_str().is_empty() {
            write!(f, "{}: ", self.word)?;
        }
        self.kind.fmt(f)
    }
}

impl core::error::Error for RulesError {}
