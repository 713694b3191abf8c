//! Moves as numbers, the way that learning libraries count them.

use super::value::Rules;
use crate::geometry::Cell;
use crate::stones::{Move, PlayError};

/// Why an action cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// The game has fewer actions.
    #[error("there is no such action: they go from 0 to {}", .count - 1)]
    OutOfRange {
        /// How many it has.
        count: u32,
    },
    /// The board refuses the move.
    #[error(transparent)]
    Refused(#[from] PlayError),
}

impl Rules {
    /// The number of *actions*. An action is a column under gravity, and otherwise
    /// `row_from_top * width + col`. Where passing is allowed, one more, the last, is the pass.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Rules};
    ///
    /// assert_eq!([Rules::CONNECT4, Rules::RENJU].map(Rules::action_count), [7, 226]);
    /// assert_eq!(Rules::TICTACTOE.action("a1".parse()?), Some(6));
    /// assert_eq!(Grid::new(Rules::CONNECT4).move_of_action(3)?.to_string(), "d1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn action_count(self) -> u32 {
        let places =
            if self.has_gravity() { self.size().width() as u32 } else { self.size().area() as u32 };
        places + self.allows_pass() as u32
    }

    /// A move's [action](Self::action_count), unless it is off the board or a pass that is not allowed.
    #[inline]
    pub fn action(self, mv: Move) -> Option<u32> {
        let Move::Place(cell) = mv else {
            return self.allows_pass().then(|| self.action_count() - 1);
        };
        let row = self.size().row_from_top(cell)?;
        let before =
            if self.has_gravity() { 0 } else { u32::from(row) * u32::from(self.size().width()) };
        Some(before + u32::from(cell.col))
    }
}

/// `landing` gives the cell on which a stone dropped into a column comes to rest.
#[inline(always)]
pub(crate) fn move_of_action(
    rules: Rules,
    action: u32,
    landing: impl FnOnce(u16) -> Result<Cell, PlayError>,
) -> Result<Move, ActionError> {
    let width = u32::from(rules.size().width());
    if action >= rules.action_count() {
        Err(ActionError::OutOfRange { count: rules.action_count() })
    } else if rules.has_gravity() && action < width {
        Ok(landing(action as u16)?.into())
    } else {
        let cell = rules.size().cell_from_top((action % width) as u16, (action / width) as u16);
        Ok(cell.filter(|_| !rules.has_gravity()).map_or(Move::Pass, Move::Place))
    }
}
