//! What a `Game` holds, and its other forms: on a grid, as a record, and in a pickle.

use crate::error::{PositionError, WriteError, raise};
use crate::pickle::damaged;
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Arrangement, Board, Game, Grid, Move, Player, Stones};
use kinarow_record::{EditError, Record};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

/// Its board is always the one that `pick` gives, since boards of two strategies are never equal.
pub(crate) type History = kinarow_core::Game<AnyBoard>;

pub(crate) fn on_fast_board(game: &Game) -> PyResult<History> {
    let lead_in = lead_in(&game.start()).ok_or_else(starts_in_mid_turn)?;
    let (setup, mut start) = (lead_in.start(), pick(game.board().rules()));
    start.load_stones(&setup, Some(setup.to_move())).map_err(raise::<PositionError>)?;
    let start = Game::from_moves(start, lead_in.moves()).map_err(raise::<PositionError>)?;
    Game::from_moves(start.into_board(), game.moves()).map_err(raise::<PositionError>)
}

fn starts_in_mid_turn() -> PyErr {
    WriteError::new_err("the game starts in mid-turn, which its stones do not show")
}

/// Fails, rather than give the record of another game, if no set-up gives the game's start.
pub(crate) fn to_record(game: &History) -> PyResult<Record> {
    let record = Record::from_game(game);
    let mut start = pick(record.rules());
    if record.set_up(&mut start).is_ok() && start == game.start() {
        return Ok(record);
    }
    Err(raise::<WriteError>(EditError::HiddenStart))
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
        let mut stored = lead_in(&start).ok_or_else(starts_in_mid_turn)?;
        let lead_in = stored.moves().len();
        replay(game, 0, &mut stored).map_err(raise::<WriteError>)?;
        Ok(Self { game: stored, lead_in })
    }

    pub(crate) fn into_game(self) -> PyResult<History> {
        let lead_in = Game::from_moves(self.game.start(), self.game.moves().take(self.lead_in));
        let mut game = History::new(on_fast_board(&lead_in.map_err(damaged)?)?.into_board());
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
