//! `Search`

// Python's keyword arguments are a method's arguments.
#![allow(clippy::too_many_arguments)]

use crate::argument::{self, Object, flag, one_of, within, wrong_type};
use crate::array::{Array, empty, floats, shaped};
use crate::batch;
use crate::error::{KinarowError, WrongTypeError, raise};
use crate::layout::{Layout, Value};
use crate::pickle::{self, Reduced};
use crate::threads::Shared;
use crate::value::{class, plain};
use kinarow_mcts::{Found, Method, Run, SearchError, Settings};
use numpy::prelude::*;
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySlice, PyTuple};
use serde::{Deserialize, Serialize};

/// A Monte Carlo tree search for your own network, over all games of a batch at once.
///
/// `method` is "puct" or "gumbel". Each run adds so many `simulations` to each game's tree. With
/// `explore` there is noise at the root, and the action is drawn; without, it is the best one.
///
/// PUCT has `c_puct`, the Dirichlet noise's `noise_alpha` (by default 10 over the number of moves) and
/// `noise_fraction`, and a `temperature`, which is 0 once there are `temperature_stones`. Gumbel draws
/// `considered` moves at the root: by default a quarter of the simulations, and 16 at least.
///
/// A game has up to so many `leaves` in a call of the network, and with `fixed_rows` every call has
/// `games * leaves` rows. With `reuse`, a game that has moved on keeps its subtree. The trees stop
/// growing at `memory` bytes. A `seed` gives the same results with any number of `threads`.
///
/// A copy or a pickle keeps the settings and the random state, but no trees.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Search {
    settings: Settings,
    search: Shared<kinarow_mcts::Search>,
}

#[derive(Serialize, Deserialize)]
struct StoredSearch {
    settings: Settings,
    runs: u64,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(
        signature = (
            simulations=None, *, method=None, explore=None, seed=None, c_puct=None, noise_alpha=None,
            noise_fraction=None, temperature=None, temperature_stones=None, considered=None,
            leaves=None, fixed_rows=None, reuse=None, threads=None, memory=None
        ),
        text_signature = "(simulations=64, *, method='puct', explore=False, seed=0, c_puct=2.0, \
            noise_alpha=None, noise_fraction=0.25, temperature=1.0, temperature_stones=None, \
            considered=None, leaves=1, fixed_rows=False, reuse=True, threads=1, memory=2147483648)"
    )]
    fn new(
        simulations: Option<&Object>,
        method: Option<&Object>,
        explore: Option<&Object>,
        seed: Option<&Object>,
        c_puct: Option<&Object>,
        noise_alpha: Option<&Object>,
        noise_fraction: Option<&Object>,
        temperature: Option<&Object>,
        temperature_stones: Option<&Object>,
        considered: Option<&Object>,
        leaves: Option<&Object>,
        fixed_rows: Option<&Object>,
        reuse: Option<&Object>,
        threads: Option<&Object>,
        memory: Option<&Object>,
    ) -> PyResult<Self> {
        let methods = [("puct", Method::Puct), ("gumbel", Method::Gumbel)];
        let (usual, stones) = (Settings::default(), 0..=usize::MAX);
        let settings = Settings {
            simulations: simulations
                .map_or(Ok(usual.simulations), |it| count(it, "simulations"))?,
            method: method.map_or(Ok(usual.method), |it| one_of(it, "method", &methods))?,
            explore: explore.map_or(Ok(usual.explore), |it| flag(it, "explore"))?,
            seed: seed.map_or(Ok(usual.seed), argument::seed)?,
            c_puct: c_puct.map_or(Ok(usual.c_puct), |it| number(it, "c_puct"))?,
            noise_alpha: noise_alpha.map(|it| number(it, "noise_alpha")).transpose()?,
            noise_fraction: noise_fraction
                .map_or(Ok(usual.noise_fraction), |it| number(it, "noise_fraction"))?,
            temperature: temperature
                .map_or(Ok(usual.temperature), |it| number(it, "temperature"))?,
            temperature_stones: temperature_stones
                .map(|it| within(it, "temperature_stones", stones))
                .transpose()?,
            considered: considered.map(|it| count(it, "considered")).transpose()?,
            leaves: leaves.map_or(Ok(usual.leaves), |it| count(it, "leaves"))?,
            fixed_rows: fixed_rows.map_or(Ok(usual.fixed_rows), |it| flag(it, "fixed_rows"))?,
            reuse: reuse.map_or(Ok(usual.reuse), |it| flag(it, "reuse"))?,
            threads: threads.map_or(Ok(usual.threads), argument::threads)?,
            memory: memory.map_or(Ok(usual.memory), argument::memory)?,
        };
        Self::of(settings, 0).map_err(refused)
    }

    /// Searches every game of the `batch`, which does not change, and returns a `Found`.
    ///
    /// `network(observation, mask)` gets M positions as in a `Step`, none of them finished. It returns
    /// logits `(M, A)`, and values `(M,)` from -1 to 1 for the side to move, as arrays or tensors.
    ///
    /// The GIL is released between its calls. A bad answer, an exception or Ctrl-C drops the trees.
    fn run<'py>(&self, batch: &Object<'py>, network: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, batch) = (batch.py(), batch::of(batch)?);
        if !network.is_callable() {
            return Err(wrong_type(network, "network", "callable"));
        }
        let (layout, network) = (batch.layout(), network.as_unbound());
        let found = self.search.with(py, |search| {
            Python::attach(|py| {
                let run = batch.with(py, |batch| Ok(search.start(batch, layout.fouls)))?;
                let drive = if layout.is_float { drive::<f32> } else { drive::<bool> };
                drive(run.map_err(refused)?, layout, network.bind(py))
            })
        })?;
        let Found { actions, policy, visits, values, .. } = found;
        let [games, count] = layout.masks(actions.len());
        class(py, "Found")?.call1((
            shaped(py, actions.into_iter().map(i64::from).collect(), &[games])?,
            shaped(py, policy, &[games, count])?,
            shaped(py, visits.into_iter().map(u32::cast_signed).collect(), &[games, count])?,
            shaped(py, values, &[games])?,
        ))
    }

    /// Drops the trees. Call it when the network has changed, since they hold its old answers.
    fn clear(&self, py: Python) -> PyResult<()> {
        self.search.with(py, |search| {
            search.clear();
            Ok(())
        })
    }

    /// The bytes that the trees hold.
    #[getter]
    fn nbytes(&self, py: Python) -> PyResult<usize> {
        self.search.with(py, |search| Ok(search.bytes()))
    }

    /// The arguments that make such a search, as a dict.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.settings)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (usual, mut shown) = (plain(py, &Settings::default())?, Vec::new());
        for (name, value) in self.settings(py)?.cast_into::<PyDict>()? {
            if value.ne(usual.get_item(&name)?)? {
                shown.push(format!("{name}={value:?}"));
            }
        }
        Ok(format!("Search({})", shown.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let runs = self.search.with(py, |search| Ok(search.runs()))?;
        pickle::reduce::<Self>(py, &StoredSearch { settings: self.settings, runs })
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let StoredSearch { settings, runs } = pickle::state(version, state)?;
        Self::of(settings, runs).map_err(pickle::damaged)
    }
}

impl Search {
    fn of(settings: Settings, runs: u64) -> Result<Self, SearchError> {
        Ok(Self { settings, search: Shared::new(kinarow_mcts::Search::resume(settings, runs)?) })
    }
}

/// Each call gets new arrays, so the network may keep them.
fn drive<T: Value>(mut run: Run, layout: &Layout, network: &Object) -> PyResult<Found> {
    let py = network.py();
    let nothing = || empty::<f32>(py, &[0]).map(|array| [array.clone(), array]);
    let mut answer = nothing()?;
    while let room @ 1.. = run.room() {
        let observations = empty::<T>(py, &layout.observations(room))?;
        let masks = empty::<bool>(py, &layout.masks(room))?;
        let rows = {
            let (logits, values) = (answer[0].try_readonly()?, answer[1].try_readonly()?);
            let (mut observations, mut masks) =
                (observations.try_readwrite()?, masks.try_readwrite()?);
            let answer = (logits.as_slice()?, values.as_slice()?);
            let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
            py.detach(|| run.advance(answer, observations, masks)).map_err(refused)?
        };
        py.check_signals()?;
        let used = PySlice::new(py, 0, rows as isize, 1);
        answer = match rows {
            0 => nothing()?,
            _ => {
                let given =
                    network.call1((observations.get_item(&used)?, masks.get_item(&used)?))?;
                logits_and_values(&given, layout.masks(rows))?
            }
        };
    }
    py.detach(|| run.finish()).map_err(refused)
}

fn logits_and_values<'py>(
    given: &Object<'py>,
    shape: [usize; 2],
) -> PyResult<[Array<'py, f32>; 2]> {
    let is_pair = given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyList>();
    let Some([logits, values]) = given.extract::<[Object; 2]>().ok().filter(|_| is_pair) else {
        return Err(WrongTypeError::new_err("the network must return a pair: (logits, values)"));
    };
    Ok([
        floats(&logits, "the network's logits", &shape)?,
        floats(&values, "the network's values", &shape[..1])?,
    ])
}

fn refused(error: SearchError) -> PyErr {
    match error {
        SearchError::TooLarge(_) => raise::<PyMemoryError>(error),
        SearchError::Threads(_) => raise::<PyOSError>(error),
        _ => raise::<KinarowError>(error),
    }
}

/// Here and for a number, the library knows the range.
fn count(value: &Object, name: &str) -> PyResult<u32> {
    Ok(argument::integer(value, name)?.unwrap_or(0))
}

fn number(value: &Object, name: &str) -> PyResult<f32> {
    value.extract().map_err(|_| wrong_type(value, name, "a number"))
}
