//! The class `LineGame`.

use crate::input::{Input, optional};
use crate::memory;
use crate::output::{Result, text_or_null, to_js};
use kinarow_core::LineGame as Native;
use wasm_bindgen::prelude::*;

/// A game of numbered cells and a list of winning lines, with its history: 4×4×4, Score Four, or a grid
/// of hexagons. The first side to hold a whole line wins. A call that throws changes nothing.
#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct LineGame {
    pub(crate) game: Native,
}

#[wasm_bindgen]
impl LineGame {
    /// A game of so many cells, numbered from 0, that these lines win.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "number")] cells: JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly (readonly number[])[]")] lines: JsValue,
    ) -> Result<Self> {
        memory::check_room()?;
        let cells = number(&Input::new("the number of cells", cells))? as usize;
        // One long array can stand many times in a list, so the lines are read only until they are too many.
        let (mut total, mut read) = (0, Vec::new());
        for line in Input::new("the lines", lines).list(Ok)? {
            if total <= Native::MAX_LINE_CELLS {
                read.push(Input::new("a line", line.value).list(|cell| to_cell(cell.value))?);
                total += read.last().map_or(0, Vec::len);
            }
        }
        Ok(Self { game: Native::new(cells, read)? })
    }

    /// A box with these sides, won by `k` in a row in any direction. A cell's number is its place in C
    /// order, where the last axis changes fastest. With `gravity`, stones fall along the first axis.
    #[wasm_bindgen(js_name = "box")]
    pub fn new_box(
        #[wasm_bindgen(unchecked_param_type = "readonly number[]")] sides: JsValue,
        #[wasm_bindgen(unchecked_param_type = "{ k: number; gravity?: boolean }")] options: JsValue,
    ) -> Result<Self> {
        memory::check_room()?;
        let sides = Input::new("the sides", sides).list(|side| Ok(number(&side)? as usize))?;
        let [k, gravity] = Input::new("the options", options).fields(["k", "gravity"])?;
        let k = optional(k, number)?.ok_or("a box needs k, the length of a winning line")?;
        let game = Native::new_box(&sides, k as usize)?;
        let has_gravity = optional(gravity, Input::flag)? == Some(true);
        Ok(Self { game: if has_gravity { game.with_gravity() } else { game } })
    }

    /// The game that `toJSON` or `JSON.stringify` gave.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "Stored | string")] stored: JsValue,
    ) -> Result<Self> {
        Ok(Self { game: Input::new("the game", stored).stored()? })
    }

    /// The whole game as plain data, with its lines and the moves that were taken back.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Stored")]
    pub fn to_json(&self) -> Result<JsValue> {
        memory::check_room().and_then(|()| to_js(&self.game))
    }

    /// A game of its own, with the same history.
    pub fn copy(&self) -> Result<Self> {
        memory::check_room().map(|()| self.clone())
    }

    /// Takes a cell for the side to move.
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] cell: JsValue,
    ) -> Result<()> {
        Ok(self.game.play(to_cell(cell)?).map(drop)?)
    }

    /// Takes back the last move, and returns it; `null` at the start.
    #[wasm_bindgen(unchecked_return_type = "number | null")]
    pub fn undo(&mut self) -> JsValue {
        self.game.undo().map_or(JsValue::NULL, JsValue::from)
    }

    /// Plays again the move last taken back, and returns it; `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "number | null")]
    pub fn redo(&mut self) -> JsValue {
        self.game.redo().map_or(JsValue::NULL, JsValue::from)
    }

    /// A box's sides; for another game, its number of cells alone.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn shape(&self) -> Result<JsValue> {
        to_js(&self.game.shape())
    }

    /// Whether stones fall along the first axis.
    #[wasm_bindgen(getter = hasGravity)]
    pub fn has_gravity(&self) -> bool {
        self.game.has_gravity()
    }

    /// Every line that would win.
    #[wasm_bindgen(getter = allLines, unchecked_return_type = "number[][]")]
    pub fn all_lines(&self) -> Result<JsValue> {
        memory::check_room().and_then(|()| to_js(&Vec::from_iter(self.game.lines())))
    }

    /// The lines that ended the game.
    #[wasm_bindgen(getter, unchecked_return_type = "number[][]")]
    pub fn lines(&self) -> Result<JsValue> {
        to_js(&Vec::from_iter(self.game.winning_lines()))
    }

    /// Whose stone is on a cell; `null` if it has none.
    #[wasm_bindgen(unchecked_return_type = "Player | null")]
    pub fn stone(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] cell: JsValue,
    ) -> Result<JsValue> {
        Ok(text_or_null(self.game.stone(to_cell(cell)?)))
    }

    /// The side to move.
    #[wasm_bindgen(getter = toMove, unchecked_return_type = "Player")]
    pub fn to_move(&self) -> String {
        self.game.to_move().to_string()
    }

    /// The moves so far.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn moves(&self) -> Result<JsValue> {
        to_js(&self.game.moves())
    }

    /// The cells that can be played now, in rising order.
    #[wasm_bindgen(js_name = legalActions, unchecked_return_type = "number[]")]
    pub fn legal_actions(&self) -> Result<JsValue> {
        to_js(&Vec::from_iter(self.game.legal_cells()))
    }

    /// Who has won.
    #[wasm_bindgen(getter, unchecked_return_type = "Verdict")]
    pub fn result(&self) -> String {
        self.game.verdict().to_string()
    }

    /// Whether the game is over.
    #[wasm_bindgen(getter)]
    pub fn done(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// A picture of the cells, as text.
    #[wasm_bindgen(js_name = toString)]
    pub fn picture(&self) -> String {
        self.game.to_string()
    }
}

fn number(input: &Input) -> Result<u32> {
    Ok(input.whole(0..=u32::MAX.into())? as u32)
}

fn to_cell(cell: JsValue) -> Result<u32> {
    number(&Input::new("a cell", cell))
}
