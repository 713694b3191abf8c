//! A `Batch` in a pickle. The path is not in it, since the next machine may have others.

use crate::history::{History, StoredGame};
use crate::layout::Layout;
use crate::pickle::damaged;
use crate::value::names;
use kinarow_batch::{Batch, Snapshot};
use kinarow_core::{Board, Fouls};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBatch {
    threads: usize,
    restarts: bool,
    fouls: bool,
    planes: Vec<String>,
    channels_first: bool,
    float32: bool,
    keep_moves: bool,
    random: u64,
    start: StoredGame,
    games: Vec<StoredGame>,
    rewards: Vec<i8>,
    finished: Vec<StoredGame>,
}

impl StoredBatch {
    pub(crate) fn of(batch: &Batch, layout: &Layout, threads: usize) -> PyResult<Self> {
        let Snapshot { start, games, rewards, finished, random } = batch.snapshot();
        let stored = |games: &[History]| games.iter().map(StoredGame::of).collect::<PyResult<_>>();
        Ok(Self {
            threads,
            restarts: batch.restarts(),
            fouls: layout.fouls == Fouls::Included,
            planes: names(layout.encoding.planes()),
            channels_first: layout.encoding.is_channels_first(),
            float32: layout.is_float,
            keep_moves: batch.keeps_moves(),
            random,
            start: StoredGame::of(&start)?,
            games: stored(&games)?,
            rewards,
            finished: stored(&finished)?,
        })
    }

    /// The batch, its layout and its threads.
    pub(crate) fn open(self) -> PyResult<(Batch, Layout, usize)> {
        let opened = |games: Vec<StoredGame>| games.into_iter().map(StoredGame::into_game);
        let snapshot = Snapshot {
            start: self.start.into_game()?,
            games: opened(self.games).collect::<PyResult<_>>()?,
            rewards: self.rewards,
            finished: opened(self.finished).collect::<PyResult<_>>()?,
            random: self.random,
        };
        let planes = self.planes.iter().map(|name| name.parse()).collect::<Result<_, _>>();
        let (rules, planes) = (snapshot.start.board().rules(), planes.map_err(damaged)?);
        let layout = Layout::new(rules, planes, self.channels_first, self.float32, self.fouls);
        let mut batch = Batch::try_new(rules, snapshot.games.len()).map_err(damaged)?;
        batch.set_restarts(self.restarts);
        batch.set_keep_moves(self.keep_moves);
        batch.set_encoding(layout.encoding.clone()).map_err(damaged)?;
        batch.restore(&snapshot).map_err(damaged)?;
        Ok((batch, layout, self.threads.clamp(1, kinarow_solver::Solver::MAX_THREADS)))
    }
}
