//! `Engine`

// Python's keyword arguments are a method's arguments.
#![allow(clippy::too_many_arguments)]

use crate::argument::{self, Object, callable, text, within};
use crate::array::is_granted;
use crate::bulk::{self, Analyses};
use crate::error::{KinarowError, PositionError, raise};
use crate::game;
use crate::line_game::LineGame;
use crate::pickle::{self, Reduced};
use crate::record::{self, Record};
use crate::threads::{Shared, Watch};
use crate::tree;
use crate::value::{class, instance, instances, names};
use kinarow_bench::AnyBoard;
use kinarow_core::GameTree;
use kinarow_engine::{Analysis, Level};
use kinarow_record::Format;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// An opponent under any rules. Keep one for a whole game: each search builds on the last.
///
/// `level` is "beginner", "easy", "medium", "hard" or "full", or 1 to 5. `seed` decides among moves
/// that look alike, and is random unless given. Its tables take up to `memory` bytes.
///
/// A search ends at the first of `time` in seconds, `depth`, `nodes` and `stop`, which is a
/// `threading.Event`; with none of them, after a second. It gives the best found so far. Only without
/// `time` does a seed repeat its games. It releases the GIL, and Ctrl-C stops it. A copy or a pickle
/// keeps only the settings, the seed among them.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Engine {
    settings: Settings,
    engine: Shared<kinarow_engine::Engine>,
}

#[derive(Serialize, Deserialize)]
struct Settings {
    level: String,
    seed: u64,
    memory: usize,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(
        signature = (level=Level::Full, *, seed=None, memory=kinarow_engine::Engine::DEFAULT_MEMORY),
        text_signature = "(level='full', *, seed=None, memory=67108864)"
    )]
    fn new(
        py: Python,
        #[pyo3(from_py_with = level)] level: Level,
        #[pyo3(from_py_with = seed)] seed: Option<u64>,
        #[pyo3(from_py_with = argument::memory)] memory: usize,
    ) -> PyResult<Self> {
        // The engine takes its table whole, and could only abort.
        if !is_granted(memory) {
            return Err(PyMemoryError::new_err(format!("there is no memory of {memory} bytes")));
        }
        let seed = seed.map_or_else(|| random_seed(py), Ok)?;
        let engine = kinarow_engine::Engine::new().with_level(level).with_seed(seed);
        let settings = Settings { level: level.to_string(), seed, memory };
        Ok(Self { settings, engine: Shared::new(engine.with_memory(memory)) })
    }

    /// An `Analysis`, whose `best` is the move to play at the engine's level. It is one stone, even if
    /// the turn has several. A `LineGame` gets a `LineAnalysis`, whose moves are numbers.
    #[pyo3(signature = (game, *, time=None, depth=None, nodes=None, stop=None))]
    fn search<'py>(
        &self,
        py: Python<'py>,
        game: &Object<'py>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let watch = Watch::new(time, depth, nodes, stop)?;
        let limit = watch.engine_limit();
        if let Ok(lines) = game.cast::<LineGame>() {
            let lines = lines.try_borrow()?.0.clone();
            let found = self.engine.with(py, |it| watch.run(|| it.search_lines(&lines, limit)))?;
            return instance(py, "LineAnalysis", &found.map_err(raise::<PositionError>)?);
        }
        let game = game::board(game)?;
        let analysis = self.engine.with(py, |engine| watch.run(|| engine.search(&game, limit)))?;
        instance(py, "Analysis", &analysis.map_err(raise::<PositionError>)?)
    }

    /// As `search`, for every game of a `batch`, as the arrays of `Analyses`. The limits are for each.
    #[pyo3(signature = (batch, *, time=None, depth=None, nodes=None))]
    fn search_batch<'py>(
        &self,
        batch: &Object<'py>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let (py, (boards, _)) = (batch.py(), bulk::boards(batch)?);
        let watch = Watch::new(time, depth, nodes, None)?;
        let limit = watch.engine_limit();
        self.engine.with(py, |it| watch.run(|| Analyses::of(it, &boards, limit)))?.into_arrays(py)
    }

    /// An `Analysis` for each of up to `count` best moves, the best first, and one of each set of
    /// symmetric twins. `on_depth` is called with such a list whenever a depth is finished, which is
    /// never if the solver answers first.
    #[pyo3(signature = (game, count, *, time=None, depth=None, nodes=None, stop=None, on_depth=None))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        count: &Object,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        stop: Option<&Object>,
        on_depth: Option<&Object>,
    ) -> PyResult<Vec<Object<'py>>> {
        let (watch, count) =
            (Watch::new(time, depth, nodes, stop)?, within(count, "count", 1..=usize::MAX)?);
        let limit = watch.engine_limit();
        let on_depth = callable(on_depth, "on_depth")?;
        let hear = |py: Python, best: Vec<Analysis>| {
            on_depth.map_or(Ok(()), |call| {
                call.call1(py, (instances(py, "Analysis", &best)?,)).map(drop)
            })
        };
        let best = self.engine.with(py, |engine| {
            watch.run_with_news(
                |tell| engine.analyse(&game, count, limit, |best| tell(best.to_vec())),
                hear,
            )
        })?;
        instances(py, "Analysis", &best.map_err(raise::<PositionError>)?)
    }

    /// The `Review` of a `Game` or a `Record`, at full strength. The limits are for each move; with
    /// none, it takes half a second. `on_move` is called with the number of moves that are done; an
    /// exception from it ends the review.
    #[pyo3(signature = (game, *, time=None, depth=None, nodes=None, on_move=None))]
    fn review<'py>(
        &self,
        game: &Object<'py>,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        on_move: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, content, watch) =
            (game.py(), record::content(game).ok(), Watch::new(time, depth, nodes, None)?);
        let game = match game.cast::<Record>() {
            Ok(record) => record::to_game(&record.get().content)?,
            Err(_) => game::history(game)?,
        };
        let limit = watch.limit();
        let on_move = callable(on_move, "on_move")?;
        let hear =
            |py: Python, done| on_move.map_or(Ok(()), |call| call.call1(py, (done,)).map(drop));
        let review = self.engine.with(py, |engine| {
            watch.run_with_news(|tell| engine.review(&game, limit, tell), hear)
        })?;
        let review = review.map_err(raise::<KinarowError>)?;
        let sgf = content
            .and_then(|content| content.with_notes(review.notes()).ok()?.write(Format::Sgf).ok());
        let moves = instances(py, "ReviewedMove", &review.moves)?;
        class(py, "Review")?.call1((moves, sgf.map(|sgf| sgf.text)))
    }

    /// What the seat to act should do at a `GameTree`'s cursor: a move or a choice, or all the stones or
    /// offers that its opening asks for in a row. Give each to the tree's `play`.
    #[pyo3(signature = (tree, *, time=None, depth=None, nodes=None, stop=None))]
    fn next_steps(
        &self,
        py: Python,
        #[pyo3(from_py_with = tree::copy_of)] tree: GameTree,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
        stop: Option<&Object>,
    ) -> PyResult<Vec<String>> {
        let watch = Watch::new(time, depth, nodes, stop)?;
        let limit = watch.engine_limit();
        let steps = self.engine.with(py, |engine| watch.run(|| engine.next_steps(&tree, limit)))?;
        steps.map(names).map_err(raise::<PositionError>)
    }

    /// So many `stones` to place in turn that leave neither side ahead: swap2's first three, or its
    /// next two. They differ from call to call, and are fewer if they end the game.
    #[pyo3(signature = (game, stones, *, time=None, depth=None, nodes=None))]
    fn propose_opening(
        &self,
        py: Python,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        stones: &Object,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
    ) -> PyResult<Vec<String>> {
        let (watch, stones) =
            (Watch::new(time, depth, nodes, None)?, within(stones, "stones", 0..=100)?);
        let limit = watch.engine_limit();
        self.engine
            .with(py, |engine| watch.run(|| names(engine.propose_opening(&game, stones, limit))))
    }

    /// The colour that stands better, as `Swap2.choose` takes it: "black" or "white".
    #[pyo3(signature = (game, *, time=None, depth=None, nodes=None))]
    fn choose_colour(
        &self,
        py: Python,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
        #[pyo3(from_py_with = argument::time)] time: Option<Duration>,
        #[pyo3(from_py_with = argument::depth)] depth: Option<u32>,
        #[pyo3(from_py_with = argument::nodes)] nodes: Option<u64>,
    ) -> PyResult<String> {
        let watch = Watch::new(time, depth, nodes, None)?;
        let limit = watch.engine_limit();
        let choice =
            self.engine.with(py, |engine| watch.run(|| engine.choose_colour(&game, limit)))?;
        Ok(choice.map_err(raise::<PositionError>)?.to_string())
    }

    /// The name of the level.
    #[getter]
    fn level(&self) -> &str {
        &self.settings.level
    }

    fn __repr__(&self) -> String {
        let Settings { level, seed, memory } = &self.settings;
        format!("Engine('{level}', seed={seed}, memory={memory})")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce::<Self>(py, &self.settings)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let Settings { level, seed, memory } = pickle::state(version, state)?;
        Self::new(state.py(), level.parse().map_err(pickle::damaged)?, Some(seed), memory)
    }
}

fn seed(value: &Object) -> PyResult<Option<u64>> {
    argument::optional(value, argument::seed)
}

/// From the system, so that forked workers differ too.
fn random_seed(py: Python) -> PyResult<u64> {
    py.import("secrets")?.call_method1("randbits", (u64::BITS,))?.extract()
}

fn level(value: &Object) -> PyResult<Level> {
    if value.is_instance_of::<PyString>() {
        text(value, "level")?.parse().map_err(raise::<KinarowError>)
    } else {
        Ok(Level::ALL[within(value, "level", 1..=Level::ALL.len())? - 1])
    }
}
