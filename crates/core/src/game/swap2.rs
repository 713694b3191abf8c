//! Swap2, the opening of gomoku tournaments. It decides who holds which colour; the stones are
//! judged as ever.
//!
//! 1. The opener places black, white, black.
//! 2. The other player takes black, takes white, or places white and black and hands the choice back.
//! 3. Then the opener takes black or white.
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
use super::step::StepError;
pub use super::step::StepError as Swap2Error;
pub use super::step::{Choice, Seat};
use crate::board::Board;
use crate::rules::Outcome;
use crate::stones::{Move, Player};

const CHOICES: [Choice; 3] = [Choice::Black, Choice::White, Choice::Place];

/// The choices made so far in a game's opening. Its methods take that game, which has the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swap2 {
    after_three: Option<Choice>,
    after_five: Option<Choice>,
    /// The same two, once they have been taken back.
    undone: [Option<Choice>; 2],
}

impl Swap2 {
    /// The opening of a game that has not got past its first choice.
    pub fn new(game: &Game<impl Board>) -> Result<Self, StepError> {
        Self::resume(game, [])
    }

    /// The opening of a game in which these choices were [`made`](Self::made).
    pub fn resume(
        game: &Game<impl Board>,
        made: impl IntoIterator<Item = Choice>,
    ) -> Result<Self, StepError> {
        let (mut replay, mut made) = (Game::new(game.start()), made.into_iter());
        let start = replay.board();
        if start.stone_count() > 0
            || start.to_move() != Player::First
            || start.rules().stones_per_turn() > 1
        {
            return Err(StepError::Unsuited("an empty board, and one stone a turn"));
        }
        let mut opening = Self { after_three: None, after_five: None, undone: [None; 2] };
        for mv in game.moves().map(Some).chain([None]).take(6) {
            if !opening.choices(&replay).is_empty() {
                made.next().map_or(Ok(()), |choice| opening.choose(&replay, choice))?;
            }
            mv.map(|mv| opening.play(&mut replay, mv)).transpose()?;
        }
        made.next().map_or(Ok(opening), |_| Err(StepError::NoSuchChoice))
    }

    /// The choices so far, in order.
    pub fn made(self) -> impl Iterator<Item = Choice> {
        self.after_three.into_iter().chain(self.after_five)
    }

    /// The colour that a seat ends up with; `None` until that is settled.
    pub fn colour(self, seat: Seat) -> Option<Player> {
        let (chooser, choice) = match self.after_five {
            Some(choice) => (Seat::Opener, choice),
            None => (Seat::Other, self.after_three.filter(|&choice| choice != Choice::Place)?),
        };
        Some(if (choice == Choice::Black) == (seat == chooser) {
            Player::First
        } else {
            Player::Second
        })
    }

    /// Who is to choose, or else to move.
    pub fn seat_to_act(self, game: &Game<impl Board>) -> Seat {
        let is_opener = match self.colour(Seat::Opener) {
            Some(colour) => colour == game.board().to_move(),
            None => !(3..5).contains(&game.moves().len()),
        };
        if is_opener { Seat::Opener } else { Seat::Other }
    }

    /// What that seat can choose among; nothing if it is to move.
    pub fn choices(self, game: &Game<impl Board>) -> &'static [Choice] {
        match (self.stones_to_place(game), self.colour(Seat::Opener), game.board().outcome()) {
            (0, None, None) if self.after_three.is_none() => &CHOICES,
            (0, None, None) => &CHOICES[..2],
            _ => &[],
        }
    }

    /// How many stones, of both colours, that seat still places before the next choice.
    pub fn stones_to_place(self, game: &Game<impl Board>) -> usize {
        let until: usize = match (self.after_three, self.after_five) {
            (None, _) => 3,
            (Some(Choice::Place), None) => 5,
            _ => 0,
        };
        until.saturating_sub(game.moves().len())
    }

    /// Makes one of the [`choices`](Self::choices).
    pub fn choose(&mut self, game: &Game<impl Board>, choice: Choice) -> Result<(), StepError> {
        if !self.choices(game).contains(&choice) {
            return Err(StepError::NoSuchChoice);
        }
        *if self.after_three.is_none() { &mut self.after_three } else { &mut self.after_five } =
            Some(choice);
        self.undone = [None; 2];
        Ok(())
    }

    /// [`Game::play`], unless the opening forbids it.
    pub fn play(
        &mut self,
        game: &mut Game<impl Board>,
        mv: impl Into<Move>,
    ) -> Result<Option<Outcome>, StepError> {
        match mv.into() {
            _ if !self.choices(game).is_empty() => Err(StepError::ChoiceIsDue),
            Move::Pass if self.stones_to_place(game) > 0 => Err(StepError::Pass),
            mv => Ok(game.play(mv).inspect(|_| self.undone = [None; 2])?),
        }
    }

    /// Takes back the last choice or move, and says whose it was; `None` at the start.
    pub fn undo(&mut self, game: &mut Game<impl Board>) -> Option<Seat> {
        let choice = match game.moves().len() {
            3 => self.after_three.take().inspect(|&choice| self.undone[0] = Some(choice)),
            5 => self.after_five.take().inspect(|&choice| self.undone[1] = Some(choice)),
            _ => None,
        };
        (choice.is_some() || game.undo().is_some()).then(|| self.seat_to_act(game))
    }

    /// Makes again the choice or move last taken back, and says whose it was; `None` if there is none.
    pub fn redo(&mut self, game: &mut Game<impl Board>) -> Option<Seat> {
        let seat = self.seat_to_act(game);
        match self.choices(game).len() {
            0 => _ = game.redo()?,
            3 => self.after_three = Some(self.undone[0].take()?),
            _ => self.after_five = Some(self.undone[1].take()?),
        }
        Some(seat)
    }

    /// Takes back all since `seat` last acted, that included. If it has not, nothing changes.
    pub fn undo_act_of<B: Board>(&mut self, game: &mut Game<B>, seat: Seat) -> Option<()> {
        let (mut opening, mut earlier) = (*self, game.clone());
        while opening.undo(&mut earlier)? != seat {}
        (*self, *game) = (opening, earlier);
        Some(())
    }
}
