use crate::stones::Player;
use core::fmt;

/// How a game ended. Prints as `first`, `second` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won, whether by its own run or by the other's foul or misère run.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// The side that won, unless the game was drawn.
    #[inline]
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Verdict::from(Some(*self)).fmt(f)
    }
}

/// Why a game ended. Prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Reason {
    /// A run was completed.
    Line,
    /// A forbidden point was played, under renju or omok.
    Foul,
    /// No cell is left.
    Full,
    /// Both sides passed in a row.
    Passes,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Foul => "foul",
            Self::Full => "full",
            Self::Passes => "passes",
        })
    }
}

/// What a set of stones shows, in one byte. Prints in lower case.
///
/// Unlike a board, loose stones can show [`Both`](Self::Both).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[repr(u8)]
pub enum Verdict {
    /// The game goes on.
    #[default]
    Ongoing = 0,
    /// The first player has won.
    First = 1,
    /// The second player has won.
    Second = 2,
    /// Both sides have a run. No game gets here, and nobody has won.
    Both = 3,
    /// The game is drawn.
    Draw = 4,
}

impl From<Option<Outcome>> for Verdict {
    #[inline]
    fn from(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Ongoing,
            Some(Outcome::Win(Player::First)) => Self::First,
            Some(Outcome::Win(Player::Second)) => Self::Second,
            Some(Outcome::Draw) => Self::Draw,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ongoing => f.pad("ongoing"),
            Self::First => Player::First.fmt(f),
            Self::Second => Player::Second.fmt(f),
            Self::Both => f.pad("both"),
            Self::Draw => f.pad("draw"),
        }
    }
}
