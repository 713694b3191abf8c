//! `Swap2`

use crate::argument::{self, Object, one_of, text};
use crate::error::{IllegalMoveError, RulesError, raise};
use crate::game::{Game, History, move_of};
use crate::pickle::{self, Reduced, StoredGame};
use crate::value::names;
use kinarow_bench::pick;
use kinarow_core::swap2::{self, Choice, Seat};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

/// A game that opens by swap2, between the seats "opener" and "other".
///
/// The opener places three stones. The other takes "black" or "white", or chooses to "place" two
/// more and leaves the choice of colour to the opener. Then play goes on as ever.
#[pyclass(module = "kinarow", weakref)]
pub(crate) struct Swap2 {
    pub(crate) opening: swap2::Swap2,
    pub(crate) game: History,
}

/// The game with all redone, and how many choices and moves to undo again.
#[derive(Serialize, Deserialize)]
struct StoredSwap2 {
    game: StoredGame,
    made: Vec<String>,
    undone: u32,
}

#[pymethods]
impl Swap2 {
    #[new]
    fn new(rules: &Object) -> PyResult<Self> {
        let game = History::new(pick(argument::rules(rules)?));
        Ok(Self { opening: swap2::Swap2::new(&game).map_err(raise::<RulesError>)?, game })
    }

    /// A new `Game` with the moves so far.
    fn to_game(&self) -> Game {
        Game(self.game.clone())
    }

    /// Who is to choose, or else to move: "opener" or "other".
    #[getter]
    fn seat_to_act(&self) -> String {
        self.opening.seat_to_act(&self.game).to_string()
    }

    /// What that seat can `choose` among; nothing if it is to `play`.
    #[getter]
    fn choices(&self) -> Vec<String> {
        names(self.opening.choices(&self.game))
    }

    /// How many stones, of both colours, that seat still places before the next choice.
    #[getter]
    fn stones_to_place(&self) -> usize {
        self.opening.stones_to_place(&self.game)
    }

    /// The choices so far.
    #[getter]
    fn made(&self) -> Vec<String> {
        names(self.opening.made())
    }

    /// The side that a seat ends up with: "first" (black) or "second". None until that is settled.
    fn colour(&self, seat: &Object) -> PyResult<Option<String>> {
        let seat = one_of(seat, "seat", &[("opener", Seat::Opener), ("other", Seat::Other)])?;
        Ok(self.opening.colour(seat).map(|side| side.to_string()))
    }

    /// As `Game.play`, unless a choice is due.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        let mv = move_of(self.game.board(), r#move)?;
        self.opening.play(&mut self.game, mv).map(drop).map_err(raise::<IllegalMoveError>)
    }

    /// Makes one of the `choices`.
    fn choose(&mut self, choice: &Object) -> PyResult<()> {
        let chosen = text(choice, "choice")?.parse();
        chosen.and_then(|chosen| self.opening.choose(&self.game, chosen)).map_err(|cause| {
            IllegalMoveError::new_err(format!("`{}`: {cause}", argument::shown(choice)))
        })
    }

    /// Takes back the last choice or move, and says whose it was; None at the start.
    fn undo(&mut self) -> Option<String> {
        self.opening.undo(&mut self.game).map(|seat| seat.to_string())
    }

    /// Makes again what was last taken back, and says whose it was; None if there is nothing.
    fn redo(&mut self) -> Option<String> {
        self.opening.redo(&mut self.game).map(|seat| seat.to_string())
    }

    fn __str__(&self) -> String {
        self.game.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Swap2 after {} moves: {} to act>", self.game.moves().len(), self.seat_to_act())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let (mut opening, mut game) = (self.opening, self.game.clone());
        let undone = std::iter::from_fn(|| opening.redo(&mut game)).count() as u32;
        let stored =
            StoredSwap2 { game: StoredGame::of(&game)?, made: names(opening.made()), undone };
        pickle::reduce::<Self>(py, &stored)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let StoredSwap2 { game, made, undone } = pickle::state(version, state)?;
        let made: Result<Vec<Choice>, _> = made.iter().map(|choice| choice.parse()).collect();
        let mut game = game.into_game()?;
        let opening = made.and_then(|made| swap2::Swap2::resume(&game, made));
        let mut opening = opening.map_err(pickle::damaged)?;
        (0..undone).map_while(|_| opening.undo(&mut game)).for_each(drop);
        Ok(Self { opening, game })
    }
}
