//! `Solver`

// Python's keyword arguments are a method's arguments.
#![allow(clippy::too_many_arguments)]

use crate::argument::{self, Object, flag};
use crate::bulk::{self, Solutions};
use crate::error::{PositionError, raise};
use crate::game;
use crate::pickle::{self, Reduced};
use crate::threads::{Shared, Watch};
use crate::value::{instance, of_keys, plain};
use kinarow_bench::AnyBoard;
use kinarow_core::Board;
use kinarow_solver::Query;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Proves who wins with best play. Keep one for many positions: it remembers what it has proved.
///
/// Its table grows up to `memory` bytes. A hard position is spread over `threads`.
///
/// Without a limit, a hard position may take for ever. `time` is in seconds, `nodes` counts
/// positions, and `stop` is a `threading.Event`; at any of them the result is "unknown". It releases
/// the GIL, and Ctrl-C stops it. A copy or a pickle keeps only the settings.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Solver {
    settings: Settings,
    solver: Shared<kinarow_solver::Solver>,
}

#[derive(Serialize, Deserialize)]
struct Settings {
    memory: usize,
    threads: usize,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(
        signature = (*, memory=kinarow_solver::Solver::DEFAULT_MEMORY, threads=1),
        text_signature = "(*, memory=1073741824, threads=1)"
    )]
    fn new(
        #[pyo3(from_py_with = argument::memory)] memory: usize,
        #[pyo3(from_py_with = argument::threads)] threads: usize,
    ) -> Self {
        let solver = kinarow_solver::Solver::new().with_memory(memory).with_threads(threads);
        Self { settings: Settings { memory, threads }, solver: Shared::new(solver) }
    }

    /// The `Solution` of the game's position. With `weak` it asks only who wins, which is quicker.
    /// With `all_moves` it also solves each move, under the same limits.
    #[pyo3(signature = (game, *, time=None, nodes=None, weak=false, all_moves=false, stop=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        #[pyo3(from_py_with = all_moves)] all_moves: bool,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let watch = Watch::new(time, None, nodes, stop)?;
        let query = if all_moves { query(&watch, weak).all_moves() } else { query(&watch, weak) };
        let query = query.check(&game).map_err(raise::<PositionError>)?;
        let answer = self.solver.with(py, |solver| watch.run(|| solver.solve(&game, query)))?;
        let keys = plain(py, &query.keys(game.rules(), &answer))?.cast_into::<PyDict>()?;
        if let Some(values) = keys.get_item("all_moves")?.filter(|values| !values.is_none()) {
            let values = values.try_iter()?.map(|keys| of_keys("MoveValue", &keys?));
            keys.set_item("all_moves", values.collect::<PyResult<Vec<_>>>()?)?;
        }
        of_keys("Solution", &keys)
    }

    /// As `solve`, for every game of a `batch`, as the arrays of `Solutions`. The limits are for each.
    #[pyo3(signature = (batch, *, time=None, nodes=None, weak=false, all_moves=false))]
    fn solve_batch<'py>(
        &self,
        batch: &Object<'py>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        #[pyo3(from_py_with = all_moves)] all_moves: bool,
    ) -> PyResult<Object<'py>> {
        let (py, (boards, count)) = (batch.py(), bulk::boards(batch)?);
        let watch = Watch::new(time, None, nodes, None)?;
        let query = if all_moves { query(&watch, weak).all_moves() } else { query(&watch, weak) };
        let mut all = Solutions::new(boards.len(), all_moves.then_some(count))?;
        self.solver.with(py, |it| watch.run(|| all.solve(it, &boards, query, watch.limit())))?;
        all.into_arrays(py)
    }

    /// Whether the side to move can force a win in at most so many `stones`, both sides' counted, as
    /// a `Within`. That is in reach on large boards too. With `weak` it finds long wins far sooner,
    /// but not always the quickest.
    #[pyo3(signature = (game, stones, *, time=None, nodes=None, weak=false, stop=None))]
    fn solve_within<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        #[pyo3(from_py_with = argument::stones)] stones: u32,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let watch = Watch::new(time, None, nodes, stop)?;
        let query = query(&watch, weak);
        let within =
            self.solver.with(py, |it| watch.run(|| it.solve_within(&game, stones, query)))?;
        instance(py, "Within", &within)
    }

    fn __repr__(&self) -> String {
        format!("Solver(memory={}, threads={})", self.settings.memory, self.settings.threads)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce::<Self>(py, &self.settings)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let Settings { memory, threads } = pickle::state(version, state)?;
        Ok(Self::new(memory, threads))
    }
}

fn query(watch: &Watch, is_weak: bool) -> Query<'_> {
    if is_weak { Query::new().weak() } else { Query::new() }.with_limit(watch.limit())
}

fn weak(value: &Object) -> PyResult<bool> {
    flag(value, "weak")
}

fn all_moves(value: &Object) -> PyResult<bool> {
    flag(value, "all_moves")
}
