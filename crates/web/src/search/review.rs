//! The class `Review`.

use crate::game::Game;
use crate::input::Input;
use crate::keys::rename;
use crate::memory;
use crate::output::{Result, to_js};
use js_sys::Array;
use kinarow_core::{Board, GameTree};
use kinarow_engine::Review as Native;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredReview<Tree, Moves> {
    version: u32,
    game: Tree,
    moves: Moves,
}

/// The review of a game. `GameRecord.withReview` adds it to a file's game.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Review {
    pub(crate) review: Native,
    pub(crate) game: Game,
}

#[wasm_bindgen]
impl Review {
    /// The review that `toJSON` or `JSON.stringify` gave.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "Stored | string")] stored: JsValue,
    ) -> Result<Self> {
        let StoredReview::<GameTree, Native> { version, game, moves } =
            Input::new("the review", stored).stored()?;
        memory::check_size(game.board().rules())?;
        if version != VERSION {
            Err(format_args!("the review has version {version}, which needs a newer kinarow")
                .into())
        } else if !moves.moves.iter().map(|reviewed| reviewed.mv).eq(game.game().moves()) {
            Err("the review is of another game".into())
        } else {
            Ok(Self { review: moves, game: Game { tree: game } })
        }
    }

    /// The whole review as plain data, with its game.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Stored")]
    pub fn to_json(&self) -> Result<JsValue> {
        to_js(&StoredReview { version: VERSION, game: &self.game.tree, moves: &self.review })
    }

    /// Every move of the game, in order.
    #[wasm_bindgen(getter, unchecked_return_type = "ReviewedMove[]")]
    pub fn moves(&self) -> Result<JsValue> {
        let moves = to_js(&self.review)?;
        for reviewed in moves.unchecked_ref::<Array>().iter() {
            rename(&reviewed, "turning_point", "turningPoint")?;
            rename(&reviewed, "best_explanation", "bestExplanation")?;
        }
        Ok(moves)
    }

    /// The game that was reviewed.
    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self) -> Result<Game> {
        self.game.copy()
    }
}
