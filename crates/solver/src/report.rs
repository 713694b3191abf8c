//! A position's value and those of its moves, together.

use crate::query::Query;
use crate::solution::{MoveValue, Solution, Unknown};
use crate::solver::Solver;
use crate::worker::Limits;
use kinarow_core::{Board, Rules};

/// All that one query found out. With the `serde` feature it serializes as the keys of
/// `kinarow solve --json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Report {
    /// The rules of the game.
    pub rules: Rules,
    /// The value of the position. It has no `plies` if only the winner was proved in time.
    pub solution: Result<Solution, Unknown>,
    /// The values of the moves, if they were asked for. The last is unknown if a limit was reached.
    pub moves: Option<Vec<Result<MoveValue, Unknown>>>,
    is_weak: bool,
}

/// A position has more than [`Report::MAX_MOVES`] legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "the position has {moves} moves, and the values of {} at most can be listed",
    Report::MAX_MOVES
)]
#[non_exhaustive]
pub struct TooManyMoves {
    /// How many it has.
    pub moves: usize,
}

impl Report {
    /// The most moves that a report holds. [`Solver::solve_moves`] streams any number.
    pub const MAX_MOVES: usize = 1 << 20;

    /// The positions that were searched in all.
    pub fn nodes(&self) -> u64 {
        let moves = self.moves.iter().flatten().map(|value| value.map(|value| value.nodes));
        let all = moves.chain([self.solution.map(|solution| solution.nodes)]);
        all.map(|nodes| nodes.unwrap_or_else(|unknown| unknown.nodes)).sum()
    }
}

impl Solver {
    /// [`solve`](Self::solve)s a position, for a report.
    pub fn report(&mut self, board: &impl Board, query: Query<'_>) -> Report {
        let solution = self.solve_at_least_weakly(board, Limits::start(query));
        Report { rules: board.rules(), solution, moves: None, is_weak: query.weak }
    }

    /// Solves a position and then each of its moves. The query's limits are for all of that.
    ///
    /// ```
    /// use kinarow_core::{Grid, Rules};
    /// use kinarow_solver::{Query, Solver};
    ///
    /// let report = Solver::new().report_with_moves(&Grid::new(Rules::TICTACTOE), Query::new())?;
    /// assert_eq!(report.moves.map(|moves| moves.len()), Some(9));
    /// # Ok::<(), kinarow_solver::TooManyMoves>(())
    /// ```
    pub fn report_with_moves(
        &mut self,
        board: &impl Board,
        query: Query<'_>,
    ) -> Result<Report, TooManyMoves> {
        if board.legal_count() > Report::MAX_MOVES {
            return Err(TooManyMoves { moves: board.legal_count() });
        }
        let mut limits = Limits::start(query);
        let mut report = self.report(board, query);
        limits.spend(report.nodes());
        report.moves = Some(self.solve_moves_under(board, limits).collect());
        Ok(report)
    }
}

#[cfg(feature = "serde")]
mod keys {
    use super::{MoveValue, Report};
    use serde::ser::{Serialize, SerializeMap, Serializer};

    impl Serialize for Report {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (mut map, solution) = (serializer.serialize_map(None)?, self.solution.ok());
            map.serialize_entry("rules", &self.rules)?;
            match solution {
                Some(solution) => map.serialize_entry("result", &solution.outcome)?,
                None => map.serialize_entry("result", "unknown")?,
            }
            if !self.is_weak {
                map.serialize_entry("plies", &solution.and_then(|solution| solution.plies))?;
            }
            map.serialize_entry("best", &solution.and_then(|solution| solution.best))?;
            map.serialize_entry("nodes", &self.nodes())?;
            if let Some(moves) = &self.moves {
                let all: Option<Vec<_>> = moves.iter().map(|value| value.as_ref().ok()).collect();
                map.serialize_entry("all_moves", &all)?;
            }
            map.end()
        }
    }

    /// As an entry of `all_moves`.
    impl Serialize for MoveValue {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            map.serialize_entry("move", &self.mv)?;
            map.serialize_entry("result", &self.outcome)?;
            if let Some(plies) = self.plies {
                map.serialize_entry("plies", &plies)?;
            }
            map.end()
        }
    }
}
