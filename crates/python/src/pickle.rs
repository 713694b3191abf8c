//! Pickles are a stored format: a call of `kinarow.CLASS._unpickle` with a version and a JSON text.
//! `tests/saved` has a sample of each version.

use crate::argument::{Object, integer, shown, text};
use crate::error::{ReadError, WriteError, raise};
use crate::game::History;
use crate::value::json;
use kinarow_bench::pick;
use kinarow_core::{Arrangement, Board, Game, Grid, Move, Player, Stones};
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// What `__reduce__` returns.
pub(crate) type Reduced<'py> = (Object<'py>, (u32, String));

pub(crate) fn reduce<'py, C: PyTypeInfo>(
    py: Python<'py>,
    state: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<C>().getattr("_unpickle")?, (VERSION, json(state)?)))
}

pub(crate) fn state<T: DeserializeOwned>(version: &Object, state: &Object) -> PyResult<T> {
    if integer(version, "a pickle's version")? != Some(VERSION) {
        let found = shown(version);
        return Err(damaged(format!("it has version {found}, which needs a newer kinarow")));
    }
    serde_json::from_str(text(state, "a pickle's state")?).map_err(damaged)
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> PyErr {
    ReadError::new_err(format!("the pickle cannot be read: {cause}"))
}

/// A game in core's stored form, which starts from stones and a side to move. A position from a
/// batch may show more than those: a pass, a foul, or a turn half played.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGame {
    game: Game,
    /// So many of the first moves only lead to the true start.
    lead_in: usize,
}

impl StoredGame {
    pub(crate) fn of(game: &History) -> PyResult<Self> {
        let start = Grid::of(&game.start()).map_err(raise::<WriteError>)?;
        let mut stored = lead_in(&start).ok_or_else(|| {
            WriteError::new_err("the game starts in mid-turn, which its stones do not show")
        })?;
        let lead_in = stored.moves().len();
        replay(game, 0, &mut stored).map_err(raise::<WriteError>)?;
        Ok(Self { game: stored, lead_in })
    }

    pub(crate) fn into_game(self) -> PyResult<History> {
        let (setup, moves) = (self.game.start(), self.game.moves().take(self.lead_in));
        let mut start = pick(setup.rules());
        start.load_stones(&setup, Some(setup.to_move())).map_err(damaged)?;
        let mut game = History::new(Game::from_moves(start, moves).map_err(damaged)?.into_board());
        replay(&self.game, self.lead_in, &mut game).map_err(damaged)?;
        Ok(game)
    }
}

/// Plays one game's moves in another, but for the first so many. What was undone is undone again.
fn replay(
    from: &Game<impl Board>,
    skipped: usize,
    to: &mut Game<impl Board>,
) -> Result<(), kinarow_core::PlayError> {
    from.moves().skip(skipped).chain(from.undone()).try_for_each(|mv| to.play(mv).map(drop))?;
    from.undone().for_each(|_| _ = to.undo());
    Ok(())
}

/// A short game from a set-up to this position.
fn lead_in(end: &Grid) -> Option<Game> {
    let attempt = |moves: &[Move], to_move: Player| {
        let (mut stones, mut start) = (Arrangement::of(end), Grid::new(end.rules()));
        moves.iter().filter_map(|mv| mv.cell()).for_each(|cell| _ = stones.lift(cell));
        start.load_stones(&stones, Some(to_move)).ok()?;
        Game::from_moves(start, moves.iter().copied()).ok().filter(|game| game.board() == end)
    };
    let passes = (0..=2).map(|count| vec![Move::Pass; count]);
    let stones = Player::ALL.into_iter().flat_map(|side| end.stones(side));
    let mut endings = passes.chain(stones.map(|cell| vec![cell.into()]));
    endings.find_map(|moves| Player::ALL.into_iter().find_map(|side| attempt(&moves, side)))
}
