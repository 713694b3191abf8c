//! The class `Review`.

use super::keys::rename;
use crate::game::Game;
use crate::output::{Result, to_js};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// The review of a game. `GameRecord.withReview` adds it to a file's game.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Review {
    pub(crate) review: kinarow_engine::Review,
    pub(crate) game: Game,
}

#[wasm_bindgen]
impl Review {
    /// Every move of the game, in order.
    #[wasm_bindgen(getter, unchecked_return_type = "ReviewedMove[]")]
    pub fn moves(&self) -> Result<JsValue> {
        let moves = to_js(&self.review)?;
        for reviewed in moves.unchecked_ref::<Array>().iter() {
            rename(&reviewed, "turning_point", "turningPoint")?;
        }
        Ok(moves)
    }

    /// The game that was reviewed.
    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self) -> Result<Game> {
        self.game.copy()
    }
}
