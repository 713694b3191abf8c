//! The steps of a game, which under swap2 are choices as well as moves.

use crate::game::Game;
use crate::input::Input;
use crate::output::{Result, text_or_null, texts};
use kinarow_core::swap2::{Choice, Seat, Swap2Error};
use kinarow_core::{Board, Player};
use std::error::Error;
use wasm_bindgen::prelude::*;

const SEATS: [Seat; 2] = [Seat::Opener, Seat::Other];

#[wasm_bindgen]
impl Game {
    /// Takes back the last move or choice, and returns it; `null` at the start.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn undo(&mut self) -> JsValue {
        let last = self.last_step();
        match &mut self.swap2 {
            Some(swap2) => _ = swap2.undo(&mut self.game),
            None => _ = self.game.undo(),
        }
        text_or_null(last)
    }

    /// Makes again the move or choice last taken back, and returns it; `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn redo(&mut self) -> JsValue {
        let is_done = match &mut self.swap2 {
            Some(swap2) => swap2.redo(&mut self.game).is_some(),
            None => self.game.redo().is_some(),
        };
        text_or_null(self.last_step().filter(|_| is_done))
    }

    /// The opening rule.
    #[wasm_bindgen(getter, unchecked_return_type = "\"swap2\" | null")]
    pub fn opening(&self) -> JsValue {
        text_or_null(self.swap2.map(|_| "swap2"))
    }

    /// What `seatToAct` must choose among now; nothing if it is to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Choice[]")]
    pub fn choices(&self) -> Vec<String> {
        texts(self.due_choices())
    }

    /// Makes one of the `choices`.
    pub fn choose(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Choice")] choice: JsValue,
    ) -> Result<()> {
        self.make_choice(Input::new("a choice", choice).parse()?)
    }

    /// How many stones, of both colours, `seatToAct` still places before the next choice.
    #[wasm_bindgen(getter = stonesToPlace)]
    pub fn stones_to_place(&self) -> usize {
        self.swap2.map_or(0, |swap2| swap2.stones_to_place(&self.game))
    }

    /// Who is to choose, or else to move. Without an opening rule, the opener is the first player.
    #[wasm_bindgen(getter = seatToAct, unchecked_return_type = "Seat")]
    pub fn seat_to_act(&self) -> String {
        let usual = SEATS[self.board().to_move()];
        self.swap2.map_or(usual, |swap2| swap2.seat_to_act(&self.game)).to_string()
    }

    /// The side that a seat plays; `null` until swap2 has settled that.
    #[wasm_bindgen(unchecked_return_type = "Player | null")]
    pub fn colour(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Seat")] seat: JsValue,
    ) -> Result<JsValue> {
        let seat = Input::new("the seat", seat).one_of(&SEATS)?;
        let usual = Player::ALL.into_iter().find(|&player| SEATS[player] == seat);
        Ok(text_or_null(self.swap2.map_or(usual, |swap2| swap2.colour(seat))))
    }
}

impl Game {
    pub(crate) fn play_text(&mut self, text: &str) -> std::result::Result<(), Box<dyn Error>> {
        let mv = self.board().parse_move(text)?;
        match &mut self.swap2 {
            Some(swap2) => swap2.play(&mut self.game, mv)?,
            None => self.game.play(mv)?,
        };
        Ok(())
    }

    /// Plays the moves, and makes each choice when it is due.
    pub(crate) fn replay(&mut self, moves: &[String], choices: Vec<Choice>) -> Result<()> {
        let mut choices = choices.into_iter();
        for (number, mv) in (1..).zip(moves) {
            if !self.due_choices().is_empty() {
                choices.next().map(|choice| self.make_choice(choice)).transpose()?;
            }
            self.play_text(mv).map_err(|cause| format!("move {number}: {cause}"))?;
        }
        choices.try_for_each(|choice| self.make_choice(choice))
    }

    fn due_choices(&self) -> &'static [Choice] {
        self.swap2.map_or(&[], |swap2| swap2.choices(&self.game))
    }

    fn make_choice(&mut self, choice: Choice) -> Result<()> {
        Ok(self.swap2.as_mut().ok_or(Swap2Error::NoSuchChoice)?.choose(&self.game, choice)?)
    }

    fn last_step(&self) -> Option<String> {
        let choice = self.swap2.and_then(|swap2| match self.game.moves().len() {
            3 => swap2.made().next(),
            5 => swap2.made().nth(1),
            _ => None,
        });
        let mv = self.game.moves().next_back();
        choice.map(|choice| choice.to_string()).or(mv.map(|mv| mv.to_string()))
    }
}
