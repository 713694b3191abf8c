//! The engine's and the solver's answers for all games of a batch, as arrays.

use crate::argument::Object;
use crate::array::{room, shaped};
use crate::batch;
use crate::value::class;
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Move, Outcome};
use kinarow_engine::{Engine, Limit};
use kinarow_solver::{Query, Solver};
use pyo3::prelude::*;

/// The positions of a `Batch` argument, and the number of actions.
pub(crate) fn boards(batch: &Object) -> PyResult<(Vec<AnyBoard>, usize)> {
    let (py, batch) = (batch.py(), batch::of(batch)?);
    let boards =
        batch.with(py, |batch| (0..batch.len()).map(|game| batch.board(game)).collect())?;
    Ok((boards, batch.layout().masks(1)[1]))
}

#[derive(Default)]
pub(crate) struct Analyses {
    actions: Vec<i64>,
    expected: Vec<f32>,
    proved: Vec<bool>,
}

impl Analyses {
    /// It is cut short once the limit says stop.
    pub(crate) fn of(engine: &mut Engine, boards: &[AnyBoard], limit: Limit) -> Self {
        let mut all = Self::default();
        for board in boards.iter().take_while(|_| !limit.is_stopped()) {
            let analysis = engine.search(board, limit).ok();
            all.actions.push(action(board, analysis.as_ref().map(|it| it.best)));
            let result = board.outcome().map_or(0.0, |outcome| value(board, outcome)).midpoint(1.0);
            all.expected.push(analysis.as_ref().map_or(result, |it| it.score.expected() as f32));
            all.proved.push(analysis.is_none_or(|it| it.is_proved));
        }
        all
    }

    pub(crate) fn into_arrays(self, py: Python) -> PyResult<Object> {
        let shape = [self.actions.len()];
        class(py, "Analyses")?.call1((
            shaped(py, self.actions, &shape)?,
            shaped(py, self.expected, &shape)?,
            shaped(py, self.proved, &shape)?,
        ))
    }
}

pub(crate) struct Solutions {
    actions: Vec<i64>,
    values: Vec<f32>,
    plies: Vec<i32>,
    /// With the number of actions, if they were asked for.
    action_values: Option<(Vec<f32>, usize)>,
}

impl Solutions {
    /// All unknown. `count` is the number of actions, if each is to have a value.
    pub(crate) fn new(games: usize, count: Option<usize>) -> PyResult<Self> {
        let unknown = |count: usize| {
            let mut values = room(games.saturating_mul(count))?;
            values.resize(games * count, f32::NAN);
            PyResult::Ok((values, count))
        };
        let (actions, values, plies) = (vec![-1; games], vec![f32::NAN; games], vec![-1; games]);
        Ok(Self { actions, values, plies, action_values: count.map(unknown).transpose()? })
    }

    pub(crate) fn solve(
        &mut self,
        solver: &mut Solver,
        boards: &[AnyBoard],
        query: Query,
        limit: Limit,
    ) {
        for (game, board) in boards.iter().enumerate().take_while(|_| !limit.is_stopped()) {
            let Ok(solution) = solver.solve(board, query) else { continue };
            self.actions[game] = action(board, solution.best);
            self.values[game] = value(board, solution.outcome);
            self.plies[game] = solution.plies.map_or(-1, u32::cast_signed);
            let Some((values, count)) = &mut self.action_values else { continue };
            for known in solution.all_moves.iter().flatten() {
                let place = game * *count + action(board, Some(known.mv)) as usize;
                values[place] = value(board, known.outcome);
            }
        }
    }

    pub(crate) fn into_arrays(self, py: Python) -> PyResult<Object> {
        let games = self.actions.len();
        let each = self.action_values.map(|(values, count)| shaped(py, values, &[games, count]));
        class(py, "Solutions")?.call1((
            shaped(py, self.actions, &[games])?,
            shaped(py, self.values, &[games])?,
            shaped(py, self.plies, &[games])?,
            each.transpose()?,
        ))
    }
}

fn action(board: &AnyBoard, mv: Option<Move>) -> i64 {
    mv.and_then(|mv| board.rules().action(mv)).map_or(0, i64::from)
}

/// For the side to move.
pub(crate) fn value(board: &impl Board, outcome: Outcome) -> f32 {
    outcome.winner().map_or(0.0, |winner| if winner == board.to_move() { 1.0 } else { -1.0 })
}
