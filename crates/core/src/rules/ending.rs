use super::outcome::Outcome;
use core::fmt;

/// The result that the players or a referee gave a game. The stones may show another, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ending {
    /// Who won.
    pub claim: Outcome,
    /// How, if that is known.
    pub ended_by: Option<EndedBy>,
}

/// How a game ended away from the board. Prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum EndedBy {
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// The loser did not appear, or broke a rule of the tournament.
    Forfeit,
    /// The players agreed on the result, usually a draw.
    Agreement,
}

impl EndedBy {
    /// Every way.
    pub const ALL: &[Self] = &[Self::Resignation, Self::Time, Self::Forfeit, Self::Agreement];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Forfeit => "forfeit",
            Self::Agreement => "agreement",
        }
    }
}

impl fmt::Display for EndedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A result with no word on how it came about.
impl From<Outcome> for Ending {
    fn from(claim: Outcome) -> Self {
        Self { claim, ended_by: None }
    }
}
