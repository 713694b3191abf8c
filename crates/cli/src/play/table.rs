//! The game on the table: its moves and, under swap2, the choices of its opening.

use anyhow::{Context, Result, ensure};
use kinarow_bench::AnyBoard;
use kinarow_core::swap2::{Choice, Seat, Swap2, Swap2Error};
use kinarow_core::{Board, Game, Move, Player};

/// Without swap2, the opener is whoever plays X.
pub(super) struct Table {
    pub(super) game: Game<AnyBoard>,
    pub(super) swap2: Option<Swap2>,
}

impl Table {
    pub(super) fn board(&self) -> &AnyBoard {
        self.game.board()
    }

    /// The colour of a seat, which is the opener's X until a choice says else.
    pub(super) fn colour(&self, seat: Seat) -> Player {
        let usual = if seat == Seat::Opener { Player::First } else { Player::Second };
        self.swap2.and_then(|swap2| swap2.colour(seat)).unwrap_or(usual)
    }

    pub(super) fn seat_of(&self, colour: Player) -> Seat {
        if self.colour(Seat::Opener) == colour { Seat::Opener } else { Seat::Other }
    }

    pub(super) fn seat_to_act(&self) -> Seat {
        let mover = self.seat_of(self.board().to_move());
        self.swap2.map_or(mover, |swap2| swap2.seat_to_act(&self.game))
    }

    pub(super) fn choices(&self) -> &'static [Choice] {
        self.swap2.map_or(&[], |swap2| swap2.choices(&self.game))
    }

    pub(super) fn stones_to_place(&self) -> usize {
        self.swap2.map_or(0, |swap2| swap2.stones_to_place(&self.game))
    }

    pub(super) fn is_settled(&self) -> bool {
        self.swap2.is_none_or(|swap2| swap2.colour(Seat::Opener).is_some())
    }

    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        match &mut self.swap2 {
            Some(swap2) => swap2.play(&mut self.game, mv)?,
            None => self.game.play(mv)?,
        };
        Ok(())
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Swap2Error> {
        self.swap2.as_mut().ok_or(Swap2Error::NoSuchChoice)?.choose(&self.game, choice)
    }

    fn step_back(&mut self) -> Option<()> {
        match &mut self.swap2 {
            Some(swap2) => swap2.undo(&mut self.game).map(drop),
            None => self.game.undo().map(drop),
        }
    }

    fn step_on(&mut self) -> Option<()> {
        match &mut self.swap2 {
            Some(swap2) => swap2.redo(&mut self.game).map(drop),
            None => self.game.redo().map(drop),
        }
    }

    /// Goes back to the last time that a person was to act.
    pub(super) fn undo(&mut self, engine: Option<Seat>) -> Result<()> {
        let undone = match (engine.map(Seat::opposite), &mut self.swap2) {
            (Some(person), Some(swap2)) => swap2.undo_act_of(&mut self.game, person),
            (Some(person), None) => self.game.undo_move_of(self.colour(person)).map(drop),
            (None, _) => self.step_back(),
        };
        undone.context("there is no move of yours to take back")
    }

    /// Goes on to the next time that a person was to act.
    pub(super) fn redo(&mut self, engine: Option<Seat>) -> Result<()> {
        self.step_on().context("there is no move to play again")?;
        while Some(self.seat_to_act()) == engine && self.step_on().is_some() {}
        Ok(())
    }

    /// Goes to the position after so many moves.
    pub(super) fn go_to(&mut self, number: usize) -> Result<()> {
        let moves = self.game.moves().len() + self.game.undone().len();
        ensure!(number <= moves, "there is no move {number}; the game has {moves}");
        while self.game.moves().len() > number && self.step_back().is_some() {}
        while self.game.moves().len() < number && self.step_on().is_some() {}
        Ok(())
    }
}
