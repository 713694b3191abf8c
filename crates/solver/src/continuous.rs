//! Wins in which every attacking stone is a threat.

use crate::query::Query;
use crate::solver::Solver;
use crate::threats;
use crate::within::Within;
use kinarow_core::{Board, Rules};
use std::fmt;
use std::str::FromStr;

/// The threats that a win must be made of. It is written `fours` or `threats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// Continuous fours (VCF): each stone threatens to win with the next.
    Fours,
    /// Continuous threats (VCT): each stone threatens to win by continuous fours, as an open three does.
    Threats,
}

impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fours => "fours",
            Self::Threats => "threats",
        })
    }
}

impl FromStr for By {
    type Err = ByError;

    fn from_str(text: &str) -> Result<Self, ByError> {
        let is_named = |by: &Self| text.eq_ignore_ascii_case(&by.to_string());
        [Self::Fours, Self::Threats].into_iter().find(is_named).ok_or(ByError::Name)
    }
}

/// A win by continuous fours or threats cannot be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ByError {
    /// The text names no [`By`].
    #[error("a win is by \"fours\" or by \"threats\"")]
    Name,
    /// These rules have gravity, misère or several stones a turn.
    #[error(
        "continuous fours and threats need one stone a turn, no gravity and no misere, unlike {0}"
    )]
    Rules(Rules),
    /// The board, or k, is too large.
    #[error("continuous fours and threats need k up to 255 and area × k up to 2097152, unlike {0}")]
    Size(Rules),
}

impl Solver {
    /// As [`solve_within`](Self::solve_within), but only for a win by continuous fours or threats, which
    /// is in reach at any length. Pass [`u32::MAX`] as `stones` to set no bound.
    ///
    /// A win that is found is shortened with bounded effort, so a long one may not be the quickest.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Rules};
    /// use kinarow_solver::{By, Query, Solver};
    ///
    /// let mut board = Grid::new(Rules::RENJU);
    /// for name in ["h8", "g8", "i8", "a1", "j8", "a3", "k9", "a5", "k10", "o1"] {
    ///     board.play(name.parse()?)?;
    /// }
    /// let win = Solver::new().solve_by(&board, By::Fours, u32::MAX, Query::new())?.win?;
    /// assert_eq!(win.map(|win| win.plies), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ByError`], under rules in which a threat does not force the next stone, or on too large a board.
    pub fn solve_by<'a>(
        &mut self,
        board: &impl Board,
        by: By,
        stones: u32,
        query: impl Into<Query<'a>>,
    ) -> Result<Within, ByError> {
        check(board.rules())?;
        Ok(self.answer(board, Some(by), stones, query.into()))
    }
}

pub(crate) fn check(rules: Rules) -> Result<(), ByError> {
    if !threats::serves_words(rules) || rules.stones_per_turn() > 1 {
        Err(ByError::Rules(rules))
    } else if !threats::serves(rules) {
        Err(ByError::Size(rules))
    } else {
        Ok(())
    }
}
