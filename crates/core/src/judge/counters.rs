//! The O(1) judge for n in a row on an n×n board.

use crate::geometry::LimitError;
use crate::rules::Outcome;
use crate::stones::Player;
use alloc::{vec, vec::Vec};

/// One sum for each row, column and main diagonal: +1 for a stone of the first player, -1 for one
/// of the second. A sum of ±n is a win. A move takes O(1) time, and the whole takes O(n) memory.
///
/// It stores no board, so it is not a [`Board`](crate::Board) and **cannot notice a taken cell**:
/// play one twice, and the answers mean nothing. It does not enforce the turn order either.
///
/// ```
/// use kinarow_core::counters::Counters;
/// use kinarow_core::{Outcome, Player};
///
/// let mut judge = Counters::new(2)?;
/// assert_eq!(judge.play(0, 0, Player::First)?, None);
/// assert_eq!(judge.play(0, 1, Player::Second)?, None);
/// assert_eq!(judge.play(1, 1, Player::First)?, Some(Outcome::Win(Player::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counters {
    rows: Vec<i32>,
    cols: Vec<i32>,
    diagonal: i32,
    anti_diagonal: i32,
    empty_count: u64,
    outcome: Option<Outcome>,
}

/// Why [`Counters::play`] refused a move. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CountersError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The board has no such cell.
    #[error("row {row}, column {col} is off the board")]
    OffBoard {
        /// The row that was asked for.
        row: u32,
        /// The column that was asked for.
        col: u32,
    },
}

impl Counters {
    /// The longest side.
    pub const MAX_SIDE: u32 = 10_000_000;

    /// An empty board of `side` × `side`, unless that is 0 or past the limit.
    pub fn new(side: u32) -> Result<Self, LimitError> {
        if !(1..=Self::MAX_SIDE).contains(&side) {
            return Err(LimitError::new("the side", Self::MAX_SIDE));
        }
        Ok(Self {
            rows: vec![0; side as usize],
            cols: vec![0; side as usize],
            diagonal: 0,
            anti_diagonal: 0,
            empty_count: u64::from(side).pow(2),
            outcome: None,
        })
    }

    /// The side of the board, which is also the length of a winning run.
    #[inline]
    pub fn side(&self) -> u32 {
        self.rows.len() as u32
    }

    /// How the game ended; `None` while it goes on.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Counts a stone on an empty cell, and returns the outcome if that ends the game.
    #[inline]
    pub fn play(
        &mut self,
        row: u32,
        col: u32,
        player: Player,
    ) -> Result<Option<Outcome>, CountersError> {
        if self.outcome.is_some() {
            return Err(CountersError::GameOver);
        }
        let side = self.side();
        let (Some(across), Some(down)) =
            (self.rows.get_mut(row as usize), self.cols.get_mut(col as usize))
        else {
            return Err(CountersError::OffBoard { row, col });
        };
        let sign = [1, -1][player];
        *across += sign;
        *down += sign;
        self.diagonal += sign * i32::from(row == col);
        self.anti_diagonal += sign * i32::from(row + col == side - 1);
        self.empty_count -= 1;
        if [*across, *down, self.diagonal, self.anti_diagonal].contains(&(sign * side as i32)) {
            self.outcome = Some(Outcome::Win(player));
        } else if self.empty_count == 0 {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(self.outcome)
    }
}
