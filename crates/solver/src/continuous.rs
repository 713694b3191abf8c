//! Wins in which every attacking stone is a threat.

use crate::meter::Meter;
use crate::query::Query;
use crate::solver::Solver;
use crate::threats::{self, Attacks, Fours};
use crate::win_search::WinSearch;
use crate::within::{ForcedWin, Question, Within};
use crate::worker::Halted;
use kinarow_core::{Board, Rules};
use std::fmt;
use std::str::FromStr;

/// The nodes that go into shortening a win that has been found, for a weak query and for another.
const NODES_TO_SHORTEN: [u64; 2] = [10_000, 200_000];
/// The most nodes of the search for fours, when another search follows it.
const NODES_FOR_FOURS: u64 = 1_000_000;

/// The threats that a win must be made of. It is written `fours` or `threats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// Continuous fours (VCF): each stone threatens to win with the next.
    Fours,
    /// Continuous threats (VCT): each stone makes a four, or threatens a four that cannot be stopped.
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

    /// The win of an unfinished position by fours or by threats.
    pub(crate) fn win_by(
        &mut self,
        board: &impl Board,
        by: By,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Option<ForcedWin>, Halted> {
        let Question { attacker, stones, is_weak, .. } = question;
        let nodes_to_shorten = NODES_TO_SHORTEN[usize::from(!is_weak)];
        let fours = self.fours(board, question, meter)?;
        if by == By::Fours {
            return Ok(fours.solve(stones, nodes_to_shorten, meter)?.map(ForcedWin::of_line));
        } else if fours.is_quiet() {
            return Ok(None);
        }
        let Some(by_fours) = self.try_fours(board, question, meter) else {
            return WinSearch::new(self, attacker, Attacks::Forcing, meter)
                .quickest_win(board, question);
        };
        meter.begin_stage(2, nodes_to_shorten);
        let quicker = WinSearch::new(self, attacker, Attacks::Forcing, meter)
            .quickest_win(board, Question { stones: by_fours.plies - 1, ..question });
        meter.end_stage();
        Ok(quicker.ok().flatten().or(Some(by_fours)))
    }

    /// A win of an unfinished position by fours, if the rules have them and a share of the limit finds it.
    pub(crate) fn try_fours(
        &self,
        board: &impl Board,
        question: Question,
        meter: &mut Meter,
    ) -> Option<ForcedWin> {
        check(board.rules()).ok()?;
        meter.begin_stage(2, NODES_FOR_FOURS);
        let nodes_to_shorten = NODES_TO_SHORTEN[usize::from(!question.is_weak)];
        let line = self
            .fours(board, question, meter)
            .and_then(|fours| fours.solve(question.stones, nodes_to_shorten, meter));
        meter.end_stage();
        line.ok()?.map(ForcedWin::of_line)
    }

    fn fours(
        &self,
        board: &impl Board,
        question: Question,
        meter: &Meter,
    ) -> Result<Fours<'_>, Halted> {
        Ok(Fours::new(
            board,
            question.attacker,
            self.memory_limit,
            meter,
            self.progress.as_deref(),
        )?)
    }
}

fn check(rules: Rules) -> Result<(), ByError> {
    if !threats::serves_words(rules) || rules.stones_per_turn() > 1 {
        Err(ByError::Rules(rules))
    } else if !threats::serves(rules) {
        Err(ByError::Size(rules))
    } else {
        Ok(())
    }
}
