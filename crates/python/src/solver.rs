//! `Solver`

// Python's keyword arguments are a method's arguments.
#![allow(clippy::too_many_arguments)]

use crate::argument::{self, Object, flag};
use crate::bulk::{self, Solutions};
use crate::error::{PositionError, RulesError, raise};
use crate::game;
use crate::line_game::LineGame;
use crate::pickle::{self, Reduced};
use crate::threads::{Shared, Watch};
use crate::tree::GameTree;
use crate::value::{of_keys, plain};
use kinarow_bench::AnyBoard;
use kinarow_core::Board;
use kinarow_solver::{By, Query};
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
    /// With `all_moves` it also solves each move, under the same limits. A `LineGame` gets a
    /// `LineSolution`, whose moves are numbers.
    #[pyo3(signature = (game, *, time=None, nodes=None, weak=false, all_moves=false, stop=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        game: &Object<'py>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        #[pyo3(from_py_with = all_moves)] all_moves: bool,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let watch = Watch::new(time, None, nodes, stop)?;
        let query = query(&watch, weak, all_moves);
        if let Ok(lines) = game.cast::<LineGame>() {
            let lines = lines.try_borrow()?.0.clone();
            let answer = self.solver.with(py, |it| watch.run(|| it.solve_lines(&lines, query)))?;
            let keys = plain(py, &query.line_keys(&answer))?;
            return with_moves(["LineSolution", "LineMoveValue"], keys);
        }
        let game = game::board(game)?;
        let query = query.check(&game).map_err(raise::<PositionError>)?;
        let answer = self.solver.with(py, |solver| watch.run(|| solver.solve(&game, query)))?;
        with_moves(["Solution", "MoveValue"], plain(py, &query.keys(game.rules(), &answer))?)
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
        let query = query(&watch, weak, all_moves);
        let mut all = Solutions::new(boards.len(), all_moves.then_some(count))?;
        self.solver.with(py, |it| watch.run(|| all.solve(it, &boards, query, watch.limit())))?;
        all.into_arrays(py)
    }

    /// Whether the side to move can force a win in at most so many `stones`, both sides' counted, as
    /// a `Within`. That is in reach on large boards too. With `weak` it takes the first win that it
    /// finds, which may not be the quickest. With `all_moves` it also says which moves win in time.
    #[pyo3(signature = (game, stones, *, time=None, nodes=None, weak=false, all_moves=false, stop=None))]
    fn solve_within<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        #[pyo3(from_py_with = argument::stones)] stones: u32,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        #[pyo3(from_py_with = all_moves)] all_moves: bool,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let watch = Watch::new(time, None, nodes, stop)?;
        let query = query(&watch, weak, all_moves).check(&game).map_err(raise::<PositionError>)?;
        let within =
            self.solver.with(py, |it| watch.run(|| it.solve_within(&game, stones, query)))?;
        with_moves(["Within", "MoveWithin"], plain(py, &within)?)
    }

    /// As `solve_within`, but only for a win `by` continuous "fours" (VCF) or "threats" (VCT), of any
    /// length unless `stones` bounds it. A long win may not be the quickest.
    #[pyo3(signature = (game, by, stones=None, *, time=None, nodes=None, weak=false, all_moves=false, stop=None))]
    fn solve_by<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        #[pyo3(from_py_with = by)] by: By,
        stones: Option<&Object>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        #[pyo3(from_py_with = weak)] weak: bool,
        #[pyo3(from_py_with = all_moves)] all_moves: bool,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let stones = stones.map_or(Ok(u32::MAX), argument::stones)?;
        let watch = Watch::new(time, None, nodes, stop)?;
        let query = query(&watch, weak, all_moves).check(&game).map_err(raise::<PositionError>)?;
        let within =
            self.solver.with(py, |it| watch.run(|| it.solve_by(&game, by, stones, query)))?;
        with_moves(["Within", "MoveWithin"], plain(py, &within.map_err(raise::<RulesError>)?)?)
    }

    /// The win as a `WinTree`, with every defence that matters. `by` and `stones` are as for `solve_by`.
    /// With no `by` any win will do, and with neither it may be the other side's.
    #[pyo3(signature = (game, by=None, stones=None, *, time=None, nodes=None, stop=None))]
    fn solve_tree<'py>(
        &self,
        game: &Object<'py>,
        by: Option<&Object>,
        stones: Option<&Object>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, game, by) = (game.py(), game::history(game)?, by.map(self::by).transpose()?);
        let stones = stones.map_or(Ok(u32::MAX), argument::stones)?;
        let watch = Watch::new(time, None, nodes, stop)?;
        let found = self
            .solver
            .with(py, |it| watch.run(|| it.solve_tree(&game, by, stones, watch.limit())))?;
        let found = found.map_err(raise::<RulesError>)?;
        let keys = plain(py, &found.within)?;
        keys.set_item("tree", found.tree.map(GameTree))?;
        keys.set_item("complete", found.is_complete)?;
        of_keys("WinTree", &keys)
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

fn query(watch: &Watch, is_weak: bool, has_all_moves: bool) -> Query<'_> {
    let query = if is_weak { Query::new().weak() } else { Query::new() }.with_limit(watch.limit());
    if has_all_moves { query.all_moves() } else { query }
}

/// An answer's keys as one class, and each of its `all_moves` as another.
fn with_moves<'py>([class, move_class]: [&str; 2], keys: Object<'py>) -> PyResult<Object<'py>> {
    let keys = keys.cast_into::<PyDict>()?;
    if let Some(values) = keys.get_item("all_moves")?.filter(|values| !values.is_none()) {
        let values = values.try_iter()?.map(|keys| of_keys(move_class, &keys?));
        keys.set_item("all_moves", values.collect::<PyResult<Vec<_>>>()?)?;
    }
    of_keys(class, &keys)
}

fn by(value: &Object) -> PyResult<By> {
    argument::one_of(value, "by", &[("fours", By::Fours), ("threats", By::Threats)])
}

fn weak(value: &Object) -> PyResult<bool> {
    flag(value, "weak")
}

fn all_moves(value: &Object) -> PyResult<bool> {
    flag(value, "all_moves")
}
