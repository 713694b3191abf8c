//! What the solver is asked.

use crate::limit::Limit;
use kinarow_core::Board;

/// What to find out. By default that is the winner and the distance, with no limit. A [`Limit`]
/// converts into that query under the limit.
///
/// ```
/// use kinarow_core::{Grid, Rules};
/// use kinarow_solver::{Limit, Query, Solver};
/// use std::time::Duration;
///
/// let query = Query::new().weak().with_limit(Limit::new().with_time(Duration::from_millis(10)));
/// assert!(Solver::new().solve(&Grid::new(Rules::GOMOKU), query).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Query<'a> {
    pub(crate) is_weak: bool,
    pub(crate) has_all_moves: bool,
    pub(crate) limit: Limit<'a>,
}

impl<'a> Query<'a> {
    /// The most moves whose values [`check`](Self::check) lets a query ask for.
    const MAX_MOVES: usize = 1 << 20;

    /// The winner and the distance, however long that takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks only who wins, which is quicker. The best move then keeps the result, but need not be
    /// the fastest win or the slowest loss.
    pub fn weak(self) -> Self {
        Self { is_weak: true, ..self }
    }

    /// Asks [`Solver::solve`](crate::Solver::solve) for the value of every legal move as well, and
    /// [`Solver::solve_within`](crate::Solver::solve_within) which moves win in time.
    pub fn all_moves(self) -> Self {
        Self { has_all_moves: true, ..self }
    }

    /// Gives up at this limit, which is for the position and all its moves together.
    pub fn with_limit(self, limit: Limit<'a>) -> Self {
        Self { limit, ..self }
    }

    /// Refuses a query whose answer would be too long to print. The solver itself has no such bound.
    ///
    /// # Errors
    ///
    /// [`TooManyMoves`], if it asks for the values of more than 1,048,576 moves.
    pub fn check(self, board: &impl Board) -> Result<Self, TooManyMoves> {
        match self.has_all_moves.then(|| board.legal_count()) {
            Some(moves) if moves > Self::MAX_MOVES => Err(TooManyMoves(moves)),
            _ => Ok(self),
        }
    }
}

impl<'a> From<Limit<'a>> for Query<'a> {
    fn from(limit: Limit<'a>) -> Self {
        Self::new().with_limit(limit)
    }
}

/// A position has too many legal moves to list their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "the position has {0} moves, and the values of {most} at most can be listed",
    most = Query::MAX_MOVES
)]
pub struct TooManyMoves(usize);
