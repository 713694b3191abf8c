//! The class `GameRecord`. TypeScript has a `Record` of its own.

mod reader;

use crate::game::Game;
use crate::input::{Input, optional};
use crate::memory;
use crate::output::{Result, text_or_null, texts, to_js};
use crate::search::review::Review;
use crate::start::Start;
use crate::tree::{GameTree, to_ending, to_tree};
use kinarow_core::{Player, Stones};
use kinarow_record::{Format, Record};
use serde::Serialize;
use std::collections::BTreeSet;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// The name of every format that is read.
#[wasm_bindgen(unchecked_return_type = "Format[]")]
pub fn formats() -> Vec<String> {
    texts(Format::READABLE)
}

/// One game as a file tells it. It never changes, and need not be legal: `toGame` finds out.
#[wasm_bindgen]
#[derive(Debug)]
pub struct GameRecord(Record);

#[wasm_bindgen]
impl GameRecord {
    /// The record of a game as it stands, or of a whole tree.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Game | GameTree")] game: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RecordOptions")] options: JsValue,
    ) -> Result<Self> {
        memory::check_room()?;
        let [names, claim, ended_by, event, date] = Input::new("the options", options)
            .fields(["names", "claim", "endedBy", "event", "date"])?;
        let text = |field| optional(field, Input::text).map(Option::unwrap_or_default);
        let mut record =
            Record::from_tree(&to_tree(game)?)?.with_occasion(&text(event)?, &text(date)?);
        for (player, name) in
            Player::ALL.into_iter().zip(optional(names, Input::pair)?.into_iter().flatten())
        {
            record = record.with_name(player, &text(name.given())?);
        }
        Ok(Self(to_ending(claim, ended_by)?.into_iter().fold(record, Record::with_claim)))
    }

    /// The record that `toJSON` or `JSON.stringify` gave.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "Stored | string")] stored: JsValue,
    ) -> Result<Self> {
        let record: Record = Input::new("the record", stored).stored()?;
        memory::check_size(record.rules()).map(|_| Self(record))
    }

    /// The whole record as plain data. Throws if its game is illegal.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Stored")]
    pub fn to_json(&self) -> Result<JsValue> {
        memory::check_room().and_then(|()| to_js(&self.0))
    }

    /// The game with its variations, comments, opening and ending, and the cursor at its root. Throws
    /// if it is illegal.
    pub fn tree(&self) -> Result<GameTree> {
        memory::check_room()?;
        Ok(GameTree { tree: self.0.tree()? })
    }

    /// The record with another tree that has the same start. Its names and other properties stay.
    #[wasm_bindgen(js_name = withTree)]
    pub fn with_tree(&self, tree: &GameTree) -> Result<Self> {
        memory::check_room()?;
        Ok(Self(self.0.clone().with_tree(&tree.tree)?))
    }

    /// The game, to judge or to play on. Throws if it is illegal.
    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self) -> Result<Game> {
        memory::check_room()?;
        let mut tree = self.0.tree()?;
        tree.go_to_last();
        Ok(Game { tree })
    }

    /// The record with the moves of a game that has the same start. Names and comments stay, and in
    /// a game from SGF the moves that are left become a variation.
    #[wasm_bindgen(js_name = withGame)]
    pub fn with_game(&self, game: &Game) -> Result<Self> {
        memory::check_room()?;
        let mut tree = self.0.tree()?;
        if tree.start() != game.tree.start() {
            return Err("the game has other rules or another start than the record".into());
        } else if game.tree.opening().is_none() {
            return Ok(Self(self.0.clone().with_moves(game.tree.game().moves())?));
        }
        tree = crate::start::with_opening(tree, game.tree.opening())?;
        tree.go_to(game.tree.path())?;
        tree.end_here();
        Ok(Self(self.0.clone().with_tree(&tree)?))
    }

    /// The record with a review's comments, marks and better lines, which SGF keeps.
    #[wasm_bindgen(js_name = withReview)]
    pub fn with_review(&self, review: &Review) -> Result<Self> {
        memory::check_room()?;
        if !review.review.moves.iter().map(|reviewed| &reviewed.mv).eq(self.0.moves()) {
            return Err("the review is of another game".into());
        }
        Ok(Self(self.0.clone().with_notes(review.review.notes())?))
    }

    /// The record as it stood after so many moves.
    pub fn at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] moves: JsValue,
    ) -> Result<Self> {
        memory::check_room()?;
        let moves = Input::new("the number of moves", moves).whole(0..=u32::MAX.into())?;
        Ok(Self(self.0.clone().at(moves as usize)?))
    }

    /// The game as text in a format.
    #[wasm_bindgen(unchecked_return_type = "Written")]
    pub fn write(
        &self,
        #[wasm_bindgen(unchecked_param_type = "WritableFormat")] format: JsValue,
    ) -> Result<JsValue> {
        memory::check_room()?;
        #[derive(Serialize)]
        struct Written {
            text: String,
            losses: Vec<String>,
        }
        let written = self.0.write(Input::new("the format", format).parse()?)?;
        to_js(&Written { losses: texts(&written.losses), text: written.text })
    }

    /// A drawing of the last position, with numbered stones.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(&self) -> Result<String> {
        memory::check_room()?;
        Ok(self.0.to_svg()?.text)
    }

    /// The rules, spelled out.
    #[wasm_bindgen(getter)]
    pub fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// Whether the game is taken for gomoku only because no rule was named.
    #[wasm_bindgen(getter = isRuleAssumed)]
    pub fn is_rule_assumed(&self) -> bool {
        self.0.is_rule_assumed()
    }

    /// The stones before the first move, unless there are none and the first player begins.
    #[wasm_bindgen(getter, unchecked_return_type = "Start | null")]
    pub fn start(&self) -> Result<JsValue> {
        to_js(&self.0.setup().and_then(|setup| Start::new(&setup.stones, setup.to_move)))
    }

    /// The cells that belong to nobody, and that no line passes through.
    #[wasm_bindgen(getter)]
    pub fn blocked(&self) -> Vec<String> {
        texts(BTreeSet::from_iter(self.0.setup().iter().flat_map(|setup| setup.stones.blocked())))
    }

    /// The moves; of an SGF game, its main line.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    /// The players' names, the first side's first.
    #[wasm_bindgen(getter, unchecked_return_type = "[string | null, string | null]")]
    pub fn names(&self) -> Result<JsValue> {
        to_js(&Player::ALL.map(|player| self.0.name(player)))
    }

    /// The tournament or other occasion.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn event(&self) -> JsValue {
        text_or_null(self.0.event())
    }

    /// The date, as the file gives it.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn date(&self) -> JsValue {
        text_or_null(self.0.date())
    }

    /// The result that the file states. The stones may show another, or none.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome | null")]
    pub fn claim(&self) -> JsValue {
        text_or_null(self.0.claim())
    }

    /// How the game ended away from the board, if the file says so.
    #[wasm_bindgen(getter = endedBy, unchecked_return_type = "EndedBy | null")]
    pub fn ended_by(&self) -> JsValue {
        text_or_null(self.0.ended_by())
    }

    /// The comments on the game and on its main line.
    #[wasm_bindgen(getter)]
    pub fn comments(&self) -> Vec<String> {
        self.0.comments()
    }

    /// What the reader had to assume.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        texts(self.0.warnings())
    }
}

#[wasm_bindgen]
impl Game {
    /// A drawing of the position, with numbered stones.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(&self) -> Result<String> {
        GameRecord(record_of(self)?).to_svg()
    }
}

#[wasm_bindgen]
impl Review {
    /// The game with comments, marks and the better lines; `null` if SGF cannot show it.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn sgf(&self) -> JsValue {
        let noted = || record_of(&self.game).ok()?.with_notes(self.review.notes()).ok();
        text_or_null(noted().and_then(|record| record.write(Format::Sgf).ok()).map(|sgf| sgf.text))
    }
}

/// The record of a game as it stands.
fn record_of(game: &Game) -> Result<Record> {
    Ok(Record::from_tree(&game.as_played())?)
}
