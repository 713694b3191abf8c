//! `Batch`

use crate::argument::{self, Object, flag, one_of, optional, within};
use crate::array::{Array, Integers, empty, is_granted, room};
use crate::error::{IllegalMoveError, KinarowError, PositionError, raise};
use crate::game::{self, Game, History, fouls_of};
use crate::step::Step;
use crate::threads::{Shared, Watch};
use crate::value;
use kinarow_batch::{BatchError, Path};
use kinarow_bench::AnyBoard;
use kinarow_core::{ActionError, Fouls, Player, Rules};
use numpy::Element;
use numpy::prelude::*;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError};
use pyo3::prelude::*;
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
/// It releases the GIL while it works. Calls from several threads take turns.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Batch {
    rules: Rules,
    games: usize,
    path: Path,
    fouls: Fouls,
    state: Shared<State>,
}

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
    #[pyo3(signature = (rules, games, *, threads=1, seed=0, restarts=true, fouls=false, path=None))]
    fn new(
        rules: &Object,
        #[pyo3(from_py_with = games)] games: usize,
        #[pyo3(from_py_with = argument::threads)] threads: usize,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
        #[pyo3(from_py_with = restarts)] restarts: bool,
        #[pyo3(from_py_with = argument::fouls)] fouls: bool,
        #[pyo3(from_py_with = path)] path: Option<Path>,
    ) -> PyResult<Self> {
        let (py, rules) = (rules.py(), argument::rules(rules)?);
        // A loop holds the last step's arrays while the next are made.
        if !is_granted(games.saturating_mul(2 * Step::game_bytes(rules))) {
            return Err(refused(BatchError::TooLarge(games)));
        }
        let batch = py.detach(|| match path {
            Some(path) => kinarow_batch::Batch::on_path(rules, games, path),
            None => kinarow_batch::Batch::try_new(rules, games),
        });
        let mut batch = batch.map_err(refused)?;
        batch.set_seed(seed);
        batch.set_restarts(restarts);
        Self::of(batch, threads, fouls_of(fouls))
    }

    /// Plays one action in each game, and returns a `Step`. `actions` is any integer array or list.
    ///
    /// An illegal action raises IllegalMoveError, and no game changes. The arrays are new, unless
    /// `out` is an earlier `Step`, which is then overwritten and returned.
    #[pyo3(signature = (actions, *, out=None))]
    fn step<'py>(&self, actions: &Object<'py>, out: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        self.observe_after(py, out, |batch| batch.step(&actions).map(drop))
    }

    /// As `step`, but quicker: it returns only the `verdicts`.
    fn advance<'py>(&self, actions: &Object<'py>) -> PyResult<Array<'py, u8>> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        self.verdicts_after(py, |batch| batch.step(&actions).map(drop))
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
        let indices = |games| {
            Integers::new(games, "games")?.or_mask(self.games)?.flat()?.values(|_, game| {
                KinarowError::new_err(format!("there is no game {game}: they count from 0"))
            })
        };
        let games: Option<Vec<usize>> = games.map(indices).transpose()?;
        self.observe_after(py, out, |batch| match games {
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
        self.observe_after(py, out, |_| Ok(()))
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
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
    ) -> PyResult<()> {
        self.with(py, |batch| batch.set_start(&game))
    }

    /// Puts the game at `index` in the position of `game`. Its next game begins at the start.
    fn load(
        &self,
        py: Python,
        #[pyo3(from_py_with = index)] index: usize,
        #[pyo3(from_py_with = game::board)] game: AnyBoard,
    ) -> PyResult<()> {
        self.with(py, |batch| batch.load(index, &game))
    }

    /// A copy of one game, with no history. If it has just ended, it is the new one.
    fn board(&self, py: Python, #[pyo3(from_py_with = index)] index: usize) -> PyResult<Game> {
        Ok(Game(History::new(self.with(py, |batch| batch.board(index))?)))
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
        self.verdicts_after(py, |_| Ok(()))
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

    /// The number of actions of a game.
    #[getter]
    fn action_count(&self) -> u32 {
        self.rules.action_count()
    }

    /// The code that steps the games: "avx512", "avx2", "baseline" or "general".
    #[getter]
    fn path(&self) -> String {
        format!("{:?}", self.path).to_lowercase()
    }

    /// A batch that goes on alike by itself, random actions too.
    fn copy(&self, py: Python) -> PyResult<Self> {
        self.state.with(py, |state| {
            Self::of(state.batch.try_clone().map_err(refused)?, state.threads, self.fouls)
        })
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Object) -> PyResult<Self> {
        self.copy(memo.py())
    }

    fn __reduce__(&self) -> PyResult<()> {
        let advice = "make one in each process, or pickle its games, which `board` gives";
        Err(PyTypeError::new_err(format!("a Batch cannot be pickled: {advice}")))
    }

    fn __len__(&self) -> usize {
        self.games
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games of {}>", self.games, self.rules)
    }
}

impl Batch {
    fn of(batch: kinarow_batch::Batch, threads: usize, fouls: Fouls) -> PyResult<Self> {
        let (rules, games, path) = (batch.rules(), batch.len(), batch.path());
        let mut state = State { batch, threads: 1, process: None, sides: room(games)? };
        state.sides.resize(games, Player::First);
        state.set_threads(threads).map_err(refused)?;
        Ok(Self { rules, games, path, fouls, state: Shared::new(state) })
    }

    fn actions(&self, value: &Object) -> PyResult<Vec<u32>> {
        Integers::new(value, "actions")?.with_shape(&[self.games])?.values(|game, action| {
            let cause = ActionError::OutOfRange { count: self.rules.action_count() };
            IllegalMoveError::new_err(format!("game {game}, action {action}: {cause}"))
        })
    }

    fn with<T: Send>(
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
        change: impl FnOnce(&mut kinarow_batch::Batch) -> Result<(), BatchError> + Send,
    ) -> PyResult<Object<'py>> {
        let mut step = Step::new(py, (self.rules, self.games), out)?;
        let write = step.writer(self.fouls)?;
        self.state.with(py, |state| {
            state.ready().and_then(change).map_err(refused)?;
            write(&state.batch, &mut state.sides).map_err(refused)
        })?;
        Ok(step.tuple)
    }

    fn verdicts_after<'py>(
        &self,
        py: Python<'py>,
        change: impl FnOnce(&mut kinarow_batch::Batch) -> Result<(), BatchError> + Send,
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

fn refused(error: BatchError) -> PyErr {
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
