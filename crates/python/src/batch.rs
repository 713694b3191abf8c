//! `Batch`

// Python's keyword arguments are a method's arguments.
#![allow(clippy::too_many_arguments)]

use crate::argument::{self, Object, flag, one_of, optional, within, wrong_type};
use crate::array::{Array, Integers, booleans, empty, is_granted, room};
use crate::error::{IllegalMoveError, KinarowError, PositionError, raise};
use crate::game::{self, Game};
use crate::history::{self, History};
use crate::layout::{self, Layout, Value};
use crate::pickle::{self, Reduced};
use crate::record::Record;
use crate::step::Step;
use crate::stored_batch::StoredBatch;
use crate::threads::{Shared, Watch};
use crate::value;
use kinarow_batch::{BatchError, Path};
use kinarow_core::{ActionError, Plane, Player, Rules};
use numpy::Element;
use numpy::prelude::*;
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;
use std::fmt::Display;
use std::process;
use std::sync::atomic::Ordering::Relaxed;

const PATHS: [(&str, Path); 4] = [
    ("avx512", Path::Avx512),
    ("avx2", Path::Avx2),
    ("baseline", Path::Baseline),
    ("general", Path::General),
];

/// So many `games` under the same `rules`, which move in lockstep.
///
/// A finished game starts again at once; with `restarts=False` it stands, with an empty mask, and
/// its actions are ignored. With `fouls=True`, masks include the points that lose by a foul. `seed`
/// is for `random_actions` and `play_out`. A thread is worth using for each 4,096 games or so.
/// `path` forces "avx512", "avx2", "baseline" or "general"; all give the same answers.
///
/// An observation has the stones, and then these `planes`: "last_moves=N", "colour", "stones_left",
/// "pass", "fouls" and "blocked". With `channels_first` it is `(C, H, W)`, and its `dtype` is bool or float32.
/// With `keep_moves`, each game's moves are kept for `board` and `take_records`.
///
/// It releases the GIL while it works. Calls from several threads take turns.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Batch {
    rules: Rules,
    games: usize,
    layout: Layout,
    state: Shared<State>,
}

/// What a call does to the games before it shows them.
trait Change: FnOnce(&mut kinarow_batch::Batch) -> Result<(), BatchError> + Send {}

impl<F: FnOnce(&mut kinarow_batch::Batch) -> Result<(), BatchError> + Send> Change for F {}

struct State {
    batch: kinarow_batch::Batch,
    threads: usize,
    /// The process that started the threads. A fork has none of them.
    process: Option<u32>,
    /// Room for the sides to move.
    sides: Vec<Player>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (
            rules, games, *, threads=1, seed=0, restarts=true, fouls=false, path=None,
            planes=Vec::new(), channels_first=false, dtype=false, keep_moves=false
        ),
        text_signature = "(rules, games, *, threads=1, seed=0, restarts=True, fouls=False, \
            path=None, planes=(), channels_first=False, dtype='bool', keep_moves=False)"
    )]
    fn new(
        rules: &Object,
        #[pyo3(from_py_with = games)] games: usize,
        #[pyo3(from_py_with = argument::threads)] threads: usize,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
        #[pyo3(from_py_with = restarts)] restarts: bool,
        #[pyo3(from_py_with = argument::fouls)] fouls: bool,
        #[pyo3(from_py_with = path)] path: Option<Path>,
        #[pyo3(from_py_with = layout::planes)] planes: Vec<Plane>,
        #[pyo3(from_py_with = layout::channels_first)] channels_first: bool,
        #[pyo3(from_py_with = layout::dtype)] dtype: bool,
        #[pyo3(from_py_with = layout::keep_moves)] keep_moves: bool,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), argument::rules(rules)?);
        let layout = Layout::new(rules, planes, channels_first, dtype, fouls);
        // A loop holds the last step's arrays while the next are made.
        if !is_granted(games.saturating_mul(layout.row_bytes().saturating_mul(2))) {
            return Err(refused(BatchError::TooLarge(games)));
        }
        let batch = py.detach(|| match path {
            Some(path) => kinarow_batch::Batch::on_path(rules, games, path),
            None => kinarow_batch::Batch::try_new(rules, games),
        });
        let mut batch = batch.map_err(refused)?;
        batch.set_seed(seed);
        batch.set_restarts(restarts);
        batch.set_keep_moves(keep_moves);
        batch.set_encoding(layout.encoding.clone()).map_err(refused)?;
        Self::of(batch, layout, threads)
    }

    /// Plays one action in each game, and returns a `Step`. `actions` is any integer array or list.
    ///
    /// An illegal action raises IllegalMoveError, and no game changes. The arrays are new, unless
    /// `out` is an earlier `Step`, which is then overwritten and returned. `wait` has a boolean for
    /// each game: one that waits stays as it is, with no reward, and its action is ignored.
    #[pyo3(signature = (actions, *, wait=None, out=None))]
    fn step<'py>(
        &self,
        actions: &Object<'py>,
        wait: Option<&Object>,
        out: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        self.observe_after(actions.py(), out, self.stepper(actions, wait)?)
    }

    /// As `step`, but quicker: it returns only the `verdicts`.
    #[pyo3(signature = (actions, *, wait=None))]
    fn advance<'py>(
        &self,
        actions: &Object<'py>,
        wait: Option<&Object>,
    ) -> PyResult<Array<'py, u8>> {
        self.verdicts_after(actions.py(), self.stepper(actions, wait)?)
    }

    /// Puts all games at the start, or those of a list of indices or an array of booleans. It returns
    /// a `Step` of all games.
    #[pyo3(signature = (games=None, *, out=None))]
    fn reset<'py>(
        &self,
        py: Python<'py>,
        games: Option<&Object<'py>>,
        out: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let games = games.map(|games| self.indices(games, "games")).transpose()?;
        self.observe_after(py, out, |batch: &mut kinarow_batch::Batch| match games {
            Some(games) => batch.reset_games(&games),
            None => {
                batch.reset();
                Ok(())
            }
        })
    }

    /// A `Step` of the games as they stand, such as after `load`.
    #[pyo3(signature = (*, out=None))]
    fn observe<'py>(&self, py: Python<'py>, out: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        self.observe_after(py, out, |_: &mut _| Ok(()))
    }

    /// A random action of the default mask for each game, as uint32; 0 where the mask is empty.
    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u32>> {
        self.filled(py, |batch, out| batch.write_random_actions(out))
    }

    /// Plays every game to its end with random actions, and counts the `Results`. For playouts from
    /// one position, call `set_start` first. Ctrl-C leaves the games half played.
    fn play_out<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let watch = Watch::default();
        let results = self.state.with(py, |state| {
            let batch = state.ready().map_err(refused)?;
            watch.run(|| batch.play_out_until(&|| watch.stop().load(Relaxed)))
        })?;
        value::class(py, "Results")?.call1((<(_, _)>::from(results.wins), results.draws))
    }

    /// Makes the position of `game` the one that games start from, and resets them all.
    fn set_start(
        &self,
        py: Python,
        #[pyo3(from_py_with = game::history)] game: History,
    ) -> PyResult<()> {
        self.with(py, |batch| batch.set_start_game(&game))
    }

    /// Puts the game at `index` in the position of `game`. Its next game begins at the start.
    fn load(
        &self,
        py: Python,
        #[pyo3(from_py_with = index)] index: usize,
        #[pyo3(from_py_with = game::history)] game: History,
    ) -> PyResult<()> {
        self.with(py, |batch| batch.load_game(index, &game))
    }

    /// A new batch of copies of these games, with this one's settings. `games` are indices, which may
    /// repeat, or a boolean for each game.
    fn select(&self, games: &Object) -> PyResult<Self> {
        let (py, games) = (games.py(), self.indices(games, "games")?);
        self.state.with(py, |state| {
            Self::of(
                state.batch.select(&games).map_err(refused)?,
                self.layout.clone(),
                state.threads,
            )
        })
    }

    /// Copies the `games` with these indices over those with the indices `to`. They come from the batch
    /// `source`, or else from this one as it was before the call.
    #[pyo3(signature = (games, to, *, source=None))]
    fn copy_games(&self, games: &Object, to: &Object, source: Option<&Object>) -> PyResult<()> {
        let (py, source) = (games.py(), source.map_or(Ok(self), of)?);
        let (games, to) = (source.indices(games, "games")?, self.indices(to, "to")?);
        // With one lock at a time, two threads that copy to and fro cannot wait for each other.
        let copies = source.with(py, |batch| batch.select(&games))?;
        let all = Vec::from_iter(0..games.len());
        self.with(py, |batch| batch.copy_games(&all, &to, Some(&copies)))
    }

    /// The games that have ended since the last call, in that order. It needs `keep_moves`.
    fn take_games(&self, py: Python) -> PyResult<Vec<Game>> {
        self.take(py, |game| Ok(Game(game.clone())))
    }

    /// As `take_games`, as records.
    fn take_records(&self, py: Python) -> PyResult<Vec<Record>> {
        self.take(py, |game| {
            Record::of(history::to_record(game)?, "", None).map_err(raise::<KinarowError>)
        })
    }

    /// A copy of one game, with no history unless moves are kept. If it has just ended, it is the new one.
    fn board(&self, py: Python, #[pyo3(from_py_with = index)] index: usize) -> PyResult<Game> {
        self.with(py, |batch| batch.game(index)).map(Game)
    }

    /// The position that one game ended in, with no history; None unless it is `done`.
    fn last_position(
        &self,
        py: Python,
        #[pyo3(from_py_with = index)] index: usize,
    ) -> PyResult<Option<Game>> {
        Ok(self.with(py, |batch| batch.last_position(index))?.map(History::new).map(Game))
    }

    /// Seeds the random actions. A seed gives the same games on every path and any number of threads.
    fn set_seed(
        &self,
        py: Python,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
    ) -> PyResult<()> {
        self.state.with(py, |state| {
            state.batch.set_seed(seed);
            Ok(())
        })
    }

    /// Sets whether a finished game starts again at once.
    fn set_restarts(
        &self,
        py: Python,
        #[pyo3(from_py_with = restarts)] restarts: bool,
    ) -> PyResult<()> {
        self.state.with(py, |state| {
            state.batch.set_restarts(restarts);
            Ok(())
        })
    }

    /// Spreads the work over up to so many threads.
    fn set_threads(
        &self,
        py: Python,
        #[pyo3(from_py_with = argument::threads)] threads: usize,
    ) -> PyResult<()> {
        self.state.with(py, |state| state.set_threads(threads).map_err(refused))
    }

    /// How each game stood after the last step, as uint8 with the values of `Verdict`.
    #[getter]
    fn verdicts<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        self.verdicts_after(py, |_: &mut _| Ok(()))
    }

    /// The rules, spelt out.
    #[getter]
    fn rules(&self) -> String {
        self.rules.to_string()
    }

    /// A board's `(height, width)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        argument::shape(self.rules).into()
    }

    /// The shape of one game's observation.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.layout.encoding.shape().into()
    }

    /// The number of actions of a game.
    #[getter]
    fn action_count(&self) -> u32 {
        self.rules.action_count()
    }

    /// The code that steps the games: "avx512", "avx2", "baseline" or "general".
    #[getter]
    fn path(&self, py: Python) -> PyResult<String> {
        self.with(py, |batch| Ok(format!("{:?}", batch.path()).to_lowercase()))
    }

    /// A batch that goes on alike by itself, random actions too.
    fn copy(&self, py: Python) -> PyResult<Self> {
        self.state.with(py, |state| {
            Self::of(state.batch.try_clone().map_err(refused)?, self.layout.clone(), state.threads)
        })
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Object) -> PyResult<Self> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let stored =
            self.state.with(py, |it| StoredBatch::of(&it.batch, &self.layout, it.threads))?;
        pickle::reduce::<Self>(py, &stored)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let (batch, layout, threads) = pickle::state::<StoredBatch>(version, state)?.open()?;
        Self::of(batch, layout, threads)
    }

    fn __len__(&self) -> usize {
        self.games
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games of {}>", self.games, self.rules)
    }
}

impl Batch {
    pub(crate) fn of(
        batch: kinarow_batch::Batch,
        layout: Layout,
        threads: usize,
    ) -> PyResult<Self> {
        let (rules, games) = (batch.rules(), batch.len());
        let mut state = State { batch, threads: 1, process: None, sides: room(games)? };
        state.sides.resize(games, Player::First);
        state.set_threads(threads).map_err(refused)?;
        Ok(Self { rules, games, layout, state: Shared::new(state) })
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Those of the games that `wait` may be any integers, such as -1.
    pub(crate) fn actions(&self, value: &Object, wait: &[bool]) -> PyResult<Vec<u32>> {
        let refuse = |game, action: &dyn Display| {
            let cause = ActionError::OutOfRange { count: self.rules.action_count() };
            IllegalMoveError::new_err(format!("game {game}, action {action}: {cause}"))
        };
        let given = Integers::new(value, "actions")?.with_shape(&[self.games])?;
        if wait.is_empty() {
            return given.values(refuse);
        }
        let narrow = |(game, action): (usize, i64)| {
            u32::try_from(if wait[game] { 0 } else { action }).map_err(|_| refuse(game, &action))
        };
        given.values(refuse)?.into_iter().enumerate().map(narrow).collect()
    }

    fn stepper(&self, actions: &Object, wait: Option<&Object>) -> PyResult<impl Change + use<>> {
        let wait = wait.map(|wait| booleans(wait, "wait", self.games)).transpose()?;
        let actions = self.actions(actions, wait.as_deref().unwrap_or_default())?;
        Ok(move |batch: &mut kinarow_batch::Batch| match wait {
            Some(wait) => batch.step_waiting(&actions, &wait).map(drop),
            None => batch.step(&actions).map(drop),
        })
    }

    fn indices(&self, games: &Object, name: &'static str) -> PyResult<Vec<usize>> {
        Integers::new(games, name)?.or_mask(self.games)?.flat()?.values(|_, game| {
            KinarowError::new_err(format!("there is no game {game}: they count from 0"))
        })
    }

    /// The finished games in some form. They stay if one cannot have it.
    fn take<T: Send>(&self, py: Python, convert: fn(&History) -> PyResult<T>) -> PyResult<Vec<T>> {
        self.state.with(py, |State { batch, .. }| {
            if !batch.keeps_moves() {
                return Err(KinarowError::new_err("the batch must be made with keep_moves=True"));
            }
            let converted = batch.finished().iter().map(convert).collect::<PyResult<_>>()?;
            batch.take_finished();
            Ok(converted)
        })
    }

    pub(crate) fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut kinarow_batch::Batch) -> Result<T, BatchError> + Send,
    ) -> PyResult<T> {
        self.state.with(py, |state| state.ready().and_then(work).map_err(refused))
    }

    fn observe_after<'py>(
        &self,
        py: Python<'py>,
        out: Option<&Object<'py>>,
        change: impl Change,
    ) -> PyResult<Object<'py>> {
        match self.layout.is_float {
            true => self.observe_as::<f32>(py, out, change),
            false => self.observe_as::<bool>(py, out, change),
        }
    }

    fn observe_as<'py, T: Value>(
        &self,
        py: Python<'py>,
        out: Option<&Object<'py>>,
        change: impl Change,
    ) -> PyResult<Object<'py>> {
        let mut step = Step::<T>::new(py, (&self.layout, self.games), out)?;
        let write = step.writer(self.layout.fouls)?;
        self.state.with(py, |state| {
            state.ready().and_then(change).map_err(refused)?;
            write(&state.batch, &mut state.sides).map_err(refused)
        })?;
        Ok(step.tuple)
    }

    fn verdicts_after<'py>(
        &self,
        py: Python<'py>,
        change: impl Change,
    ) -> PyResult<Array<'py, u8>> {
        self.filled(py, |batch, out| {
            change(batch)?;
            out.iter_mut().zip(batch.verdicts()).for_each(|(out, &verdict)| *out = verdict as u8);
            Ok(())
        })
    }

    /// A new array with a value for each game.
    fn filled<'py, T: Element>(
        &self,
        py: Python<'py>,
        fill: impl FnOnce(&mut kinarow_batch::Batch, &mut [T]) -> Result<(), BatchError> + Send,
    ) -> PyResult<Array<'py, T>> {
        let array = empty(py, &[self.games])?;
        let mut borrowed = array.try_readwrite()?;
        let out = borrowed.as_slice_mut()?;
        self.with(py, |batch| fill(batch, out))?;
        Ok(array)
    }
}

impl State {
    fn set_threads(&mut self, threads: usize) -> Result<(), BatchError> {
        self.batch.set_threads(threads)?;
        (self.threads, self.process) = (threads, (threads > 1).then(process::id));
        Ok(())
    }

    /// The batch, with threads that exist in this process.
    fn ready(&mut self) -> Result<&mut kinarow_batch::Batch, BatchError> {
        if self.process.is_some_and(|process| process != process::id()) {
            self.set_threads(self.threads)?;
        }
        Ok(&mut self.batch)
    }
}

/// A `Batch` argument.
pub(crate) fn of<'a>(value: &'a Object) -> PyResult<&'a Batch> {
    value.cast::<Batch>().map(Bound::get).map_err(|_| wrong_type(value, "batch", "a Batch"))
}

pub(crate) fn refused(error: BatchError) -> PyErr {
    match error {
        BatchError::Illegal { .. } => raise::<IllegalMoveError>(error),
        BatchError::OtherRules(_) | BatchError::GameOver => raise::<PositionError>(error),
        BatchError::TooLarge(_) => raise::<PyMemoryError>(error),
        BatchError::Threads(_) => raise::<PyOSError>(error),
        _ => raise::<KinarowError>(error),
    }
}

fn games(value: &Object) -> PyResult<usize> {
    if argument::integer::<usize>(value, "games")?.is_none() && value.gt(0)? {
        let games = argument::shown(value);
        return Err(PyMemoryError::new_err(format!(
            "there is not enough memory for {games} games"
        )));
    }
    within(value, "games", 0..=usize::MAX)
}

fn index(value: &Object) -> PyResult<usize> {
    within(value, "index", 0..=usize::MAX)
}

fn restarts(value: &Object) -> PyResult<bool> {
    flag(value, "restarts")
}

fn path(value: &Object) -> PyResult<Option<Path>> {
    optional(value, |value| one_of(value, "path", &PATHS))
}
