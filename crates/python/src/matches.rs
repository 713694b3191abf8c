//! What `_match.py` and the environments play and open games with.

use crate::argument::{self, Object, optional, within};
use crate::batch::{self, Batch, refused};
use crate::game::{self, Game};
use kinarow_batch::{BatchError, Match};
use pyo3::prelude::*;

type Interval = (f64, f64);

/// The library's error or Python's.
struct Failure(PyErr);

impl From<BatchError> for Failure {
    fn from(error: BatchError) -> Self {
        Self(refused(error))
    }
}

/// The score, its interval, the Elo difference and the games of a match on a copy of the batch.
/// `agents` is called with 0 or 1 and a batch of the games in which that agent is to move.
#[pyfunction]
pub(crate) fn play_match(
    batch: &Object,
    #[pyo3(from_py_with = opening)] opening: Option<usize>,
    #[pyo3(from_py_with = argument::seed)] seed: u64,
    agents: &Object,
) -> PyResult<(f64, Interval, f64, Vec<Game>)> {
    let (py, batch) = (batch.py(), batch::of(batch)?);
    let ready = batch.with(py, |batch| Match::new(batch.try_clone()?, opening, seed))?;
    let ask = |agent: usize, games| {
        py.check_signals()?;
        let games = Bound::new(py, Batch::of(games, batch.layout().clone(), 1)?)?;
        games.get().actions(&agents.call1((agent, &games))?, &[])
    };
    let result =
        ready.play(|agent, games| ask(agent, games).map_err(Failure)).map_err(|it| it.0)?;
    let games = result.games.into_iter().map(Game).collect();
    Ok((result.score.mean(), result.interval.into(), result.score.elo(), games))
}

/// The game after so many random moves near the centre, which do not end it.
#[pyfunction]
pub(crate) fn random_opening(
    game: &Object,
    #[pyo3(from_py_with = opening)] moves: Option<usize>,
    #[pyo3(from_py_with = argument::seed)] seed: u64,
) -> PyResult<Game> {
    let openings = kinarow_batch::random_openings(&game::history(game)?, 1, moves, seed);
    Ok(Game(openings.map_err(refused)?.swap_remove(0)))
}

fn opening(value: &Object) -> PyResult<Option<usize>> {
    optional(value, |value| within(value, "opening", 0..=usize::MAX))
}
