//! The argument of a search that takes both kinds of game.

use crate::game::Game;
use crate::input::Input;
use crate::line_game::LineGame;
use crate::output::Result;
use wasm_bindgen::JsValue;

pub enum AnyGame {
    Board(Box<Game>),
    Lines(kinarow_core::LineGame),
}

impl AnyGame {
    pub fn new(game: JsValue) -> Result<Self> {
        let game = Input::new("the game", game);
        let board = game.copy_of::<Game>().map(|copy| Self::Board(copy.into()));
        let found = board.or_else(|| game.copy_of::<LineGame>().map(|copy| Self::Lines(copy.game)));
        found.ok_or_else(|| game.must_be("a Game or a LineGame of this module"))
    }
}
