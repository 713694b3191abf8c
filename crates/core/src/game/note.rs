use crate::stones::Move;
use alloc::{string::String, vec::Vec};
use core::fmt;

/// A remark on one move of a game, such as a review makes and a record keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    /// The move's place in the game, from 1.
    pub number: usize,
    /// What there is to say.
    pub comment: String,
    /// How bad the move is, if it is.
    pub mark: Option<Mark>,
    /// A line that could have been played in its place.
    pub variation: Vec<Move>,
}

/// The marks that commentaries give to moves. Prints as its symbol, such as `?!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mark {
    /// `!!`
    #[cfg_attr(feature = "serde", serde(rename = "!!"))]
    VeryGood,
    /// `!`
    #[cfg_attr(feature = "serde", serde(rename = "!"))]
    Good,
    /// `!?`
    #[cfg_attr(feature = "serde", serde(rename = "!?"))]
    Interesting,
    /// `?!`
    #[cfg_attr(feature = "serde", serde(rename = "?!"))]
    Doubtful,
    /// `?`
    #[cfg_attr(feature = "serde", serde(rename = "?"))]
    Bad,
    /// `??`
    #[cfg_attr(feature = "serde", serde(rename = "??"))]
    VeryBad,
}

impl Mark {
    /// Every mark, the best first.
    pub const ALL: &[Self] =
        &[Self::VeryGood, Self::Good, Self::Interesting, Self::Doubtful, Self::Bad, Self::VeryBad];

    /// The symbol.
    pub const fn symbol(self) -> &'static str {
        ["!!", "!", "!?", "?!", "?", "??"][self as usize]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}
