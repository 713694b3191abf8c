//! Swap2 beside a [`Game`] on any board. To take choices back, or to save them, give a
//! [`GameTree`](crate::GameTree) the [`Opening`] instead.
//!
//! ```
//! use kinarow_core::swap2::{Choice, Seat, Swap2};
//! use kinarow_core::{Cell, Game, Grid, Player, Rules};
//!
//! let mut game = Game::new(Grid::new(Rules::STANDARD));
//! let mut opening = Swap2::new(&game)?;
//! for name in ["c3", "d5", "f4"] {
//!     opening.play(&mut game, name.parse::<Cell>()?)?;
//! }
//! assert_eq!((opening.seat_to_act(&game), opening.choices(&game).len()), (Seat::Other, 3));
//! opening.choose(&game, Choice::Black)?;
//! assert_eq!(opening.colour(Seat::Opener), Some(Player::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::line::Game;
use super::opening::{Opening, Progress};
use super::step::StepError;
pub use super::step::{Choice, Seat};
use crate::board::Board;
use crate::rules::Outcome;
use crate::stones::{Move, Player};

/// How far a game has got in [`Opening::Swap2`]. Its methods take that game, which has the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swap2(Progress);

impl Swap2 {
    /// The opening of a game that has not got past its first choice.
    pub fn new(game: &Game<impl Board>) -> Result<Self, StepError> {
        let mut replay = Game::new(game.start());
        let mut opening = Self(Opening::Swap2.begin(replay.board())?);
        game.moves().try_for_each(|mv| opening.play(&mut replay, mv).map(drop))?;
        Ok(opening)
    }

    /// The colour that a seat ends up with; `None` until that is settled.
    pub fn colour(self, seat: Seat) -> Option<Player> {
        self.0.colour(seat)
    }

    /// Who is to choose, or else to move.
    pub fn seat_to_act(self, game: &Game<impl Board>) -> Seat {
        self.0.seat_to_act(game.board())
    }

    /// What that seat can choose among; nothing if it is to move.
    pub fn choices(self, game: &Game<impl Board>) -> &'static [Choice] {
        self.0.choices(game.board())
    }

    /// How many stones, of both colours, that seat still places before the next choice.
    pub fn stones_to_place(self, game: &Game<impl Board>) -> usize {
        self.0.stones_to_place(game.board())
    }

    /// Makes one of the [`choices`](Self::choices).
    pub fn choose(&mut self, game: &Game<impl Board>, choice: Choice) -> Result<(), StepError> {
        self.0 = self.0.after(choice.into(), game.board())?;
        Ok(())
    }

    /// [`Game::play`], unless the opening forbids it.
    pub fn play(
        &mut self,
        game: &mut Game<impl Board>,
        mv: impl Into<Move>,
    ) -> Result<Option<Outcome>, StepError> {
        let mv = mv.into();
        let next = self.0.after(mv.into(), game.board())?;
        Ok(game.play(mv).inspect(|_| self.0 = next)?)
    }
}
