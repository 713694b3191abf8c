use crate::{lines, masks};
use alloc::string::String;
use core::fmt;
use core::str::FromStr;
use kinarow_core::Rules;

/// A way to judge moves. Prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// [`TicTacToe`](crate::TicTacToe), [`ConnectFour`](crate::ConnectFour) or
    /// [`Gomoku`](crate::Gomoku), for exactly their rules.
    Fixed,
    /// [`Masks`](crate::Masks), for sides up to 8.
    Masks,
    /// [`Lines`](crate::Lines), for sides up to 64.
    Lines,
    /// [`Planes`](crate::Planes), for all rules.
    Planes,
    /// [`Grid`](kinarow_core::Grid), for all rules.
    Grid,
    /// [`Scan`](kinarow_core::Scan), the baseline, for all rules.
    Scan,
}

impl Strategy {
    /// Every strategy, from the most specialised to the baseline.
    pub const ALL: &[Self] =
        &[Self::Fixed, Self::Masks, Self::Lines, Self::Planes, Self::Grid, Self::Scan];

    /// Whether the strategy can play these rules.
    #[inline]
    pub fn serves(self, rules: Rules) -> bool {
        match self {
            Self::Fixed => [Rules::TICTACTOE, Rules::CONNECT4, Rules::GOMOKU].contains(&rules),
            Self::Masks => rules.size().longer_side() <= masks::LONGEST_SIDE,
            Self::Lines => rules.size().longer_side() <= lines::LONGEST_SIDE,
            Self::Planes | Self::Grid | Self::Scan => true,
        }
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Masks => "masks",
            Self::Lines => "lines",
            Self::Planes => "planes",
            Self::Grid => "grid",
            Self::Scan => "scan",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    fn from_str(name: &str) -> Result<Self, ParseStrategyError> {
        let found = Self::ALL.iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| ParseStrategyError(name.into()))
    }
}

/// Text that is not the name of a [`Strategy`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a strategy: expected fixed, masks, lines, planes, grid or scan")]
pub struct ParseStrategyError(String);
