//! Solves one game's last position.

use crate::input::Game;
use kinarow_bench::{AnyBoard, BoardVisitor, pick};
use kinarow_core::Board;
use kinarow_solver::{MoveValue, Query, Solution, Solver, Unknown};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) query: Query<'a>,
    /// For the position and its moves together.
    pub(super) time: Option<Duration>,
    pub(super) all_moves: bool,
}

pub(super) struct Analysis {
    pub(super) board: AnyBoard,
    pub(super) warnings: String,
    pub(super) solution: Result<Solution, Unknown>,
    /// `None` unless they were asked for. The last is unknown if the time ran out.
    pub(super) moves: Option<Vec<Result<MoveValue, Unknown>>>,
}

impl Analysis {
    /// Fails with where and why the game cannot be read or played.
    pub(super) fn of(game: &Game, solver: &mut Solver, request: Request) -> Result<Self, String> {
        let record = game.record()?;
        let mut board = pick(record.rules());
        record.replay(&mut board).map_err(|error| error.to_string())?;
        let (solution, moves) = board.dispatch(Solve(solver, request));
        Ok(Self { board, warnings: game.warnings(&record), solution, moves })
    }

    pub(super) fn nodes(&self) -> u64 {
        let moves = self.moves.iter().flatten();
        let for_moves: u64 = moves
            .map(|value| value.map_or_else(|unknown| unknown.nodes, |value| value.nodes))
            .sum();
        for_moves + self.solution.map_or_else(|unknown| unknown.nodes, |solution| solution.nodes)
    }
}

struct Solve<'a>(&'a mut Solver, Request<'a>);

impl BoardVisitor for Solve<'_> {
    type Output = (Result<Solution, Unknown>, Option<Vec<Result<MoveValue, Unknown>>>);

    fn visit<B: Board>(self, board: &mut B) -> Self::Output {
        let (Self(solver, Request { query, time, all_moves }), start) = (self, Instant::now());
        let in_time_left =
            || time.map_or(query, |time| query.with_time(time.saturating_sub(start.elapsed())));
        let solution = solver.solve(board, in_time_left());
        (solution, all_moves.then(|| solver.solve_moves(board, in_time_left()).collect()))
    }
}
