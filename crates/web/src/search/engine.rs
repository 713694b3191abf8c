//! The class `Engine`.

use super::limits::Limits;
use super::review::Review;
use super::tables::Holder;
use crate::game::Game;
use crate::input::{Input, optional};
use crate::output::{Result, texts, to_js};
use js_sys::Function;
use kinarow_engine::{Engine as Native, Level};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

const DEFAULT_SECONDS: f64 = 1.0;
const DEFAULT_REVIEW_SECONDS: f64 = 0.5;
const MAX_COUNT: u64 = 1024;
const MAX_OPENING: u64 = 100;

/// The name of every level, from the weakest.
#[wasm_bindgen(unchecked_return_type = "Level[]")]
pub fn levels() -> Vec<String> {
    texts(Level::ALL)
}

/// Finds good moves. With no limit given, a search takes a second at most.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Engine {
    holder: Rc<Holder<Native>>,
    level: Level,
}

#[wasm_bindgen]
impl Engine {
    /// An engine. Keep one for a whole game: each search builds on the last.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "EngineOptions")] options: JsValue,
    ) -> Result<Self> {
        let [level, seed, memory] =
            Input::new("the options", options).fields(["level", "seed", "memory"])?;
        let level = optional(level, to_level)?.unwrap_or_default();
        let seed = optional(seed, |seed| seed.whole(0..=u64::MAX))?.unwrap_or(0);
        let engine = Native::new().with_level(level).with_seed(seed);
        Ok(Self {
            holder: Holder::new(engine, Native::with_memory, memory, Native::DEFAULT_MEMORY)?,
            level,
        })
    }

    /// How hard it tries.
    #[wasm_bindgen(getter, unchecked_return_type = "Level")]
    pub fn level(&self) -> String {
        self.level.to_string()
    }

    /// A move for the side to move: one stone, even if the turn has several. Throws if the game is over.
    #[wasm_bindgen(unchecked_return_type = "Analysis")]
    pub fn search(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "EngineLimits")] limits: JsValue,
    ) -> Result<JsValue> {
        let (limits, mut engine) = (to_limits(limits)?, self.holder.take_turn()?);
        to_js(&limits.on_engine(|limit| engine.search(game.board(), limit))??)
    }

    /// The `count` best moves, the best first. `onDepth` hears of them after each round of deepening.
    #[wasm_bindgen(unchecked_return_type = "Analysis[]")]
    pub fn analyse(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "number")] count: JsValue,
        #[wasm_bindgen(
            unchecked_optional_param_type = "EngineLimits & { onDepth?: (best: Analysis[]) => void }"
        )]
        options: JsValue,
    ) -> Result<JsValue> {
        let count = Input::new("the count", count).whole(1..=MAX_COUNT)? as usize;
        let (limits, on_depth) = with_callback(options, "onDepth", DEFAULT_SECONDS)?;
        let mut engine = self.holder.take_turn()?;
        to_js(&limits.on_engine(|limit| {
            let report = |best: &[_]| limits.report(on_depth.as_ref(), || to_js(&best));
            engine.analyse(game.board(), count, limit, report)
        })??)
    }

    /// Says how each move changed its maker's prospects. The limits are for each move, by default
    /// half a second. `onMove` hears how many are done. Throws if it is stopped.
    pub fn review(
        &self,
        game: &Game,
        #[wasm_bindgen(
            unchecked_optional_param_type = "EngineLimits & { onMove?: (done: number) => void }"
        )]
        options: JsValue,
    ) -> Result<Review> {
        let (limits, on_move) = with_callback(options, "onMove", DEFAULT_REVIEW_SECONDS)?;
        let mut engine = self.holder.take_turn()?;
        let review = limits.on_engine(|limit| {
            let report = |done: usize| limits.report(on_move.as_ref(), || Ok(done.into()));
            engine.review(game.tree.game(), limit, report)
        })??;
        Ok(Review { review, game: Game::at_cursor(&game.tree)? })
    }

    /// For swap2: so many stones to place in turn, that leave neither side ahead.
    #[wasm_bindgen(js_name = proposeOpening)]
    pub fn propose_opening(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "number")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "EngineLimits")] limits: JsValue,
    ) -> Result<Vec<String>> {
        let stones = Input::new("the number of stones", stones).whole(0..=MAX_OPENING)? as usize;
        let (limits, mut engine) = (to_limits(limits)?, self.holder.take_turn()?);
        limits.on_engine(|limit| texts(engine.propose_opening(game.board(), stones, limit)))
    }

    /// For swap2: the colour that stands better.
    #[wasm_bindgen(js_name = chooseColour, unchecked_return_type = "Choice")]
    pub fn choose_colour(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "EngineLimits")] limits: JsValue,
    ) -> Result<String> {
        let (limits, mut engine) = (to_limits(limits)?, self.holder.take_turn()?);
        Ok(limits.on_engine(|limit| engine.choose_colour(game.board(), limit))??.to_string())
    }
}

fn to_level(level: &Input) -> Result<Level> {
    match level.value.as_f64() {
        Some(_) => Ok(Level::ALL[level.whole(1..=Level::ALL.len() as u64)? as usize - 1]),
        None => level.parse(),
    }
}

fn to_limits(limits: JsValue) -> Result<Limits> {
    let limits = Input::new("the limits", limits).fields(["time", "nodes", "depth", "stopWhen"])?;
    Limits::new(limits, DEFAULT_SECONDS)
}

fn with_callback(
    options: JsValue,
    key: &'static str,
    default_seconds: f64,
) -> Result<(Limits, Option<Function>)> {
    let keys = ["time", "nodes", "depth", "stopWhen", key];
    let [limits @ .., callback] = Input::new("the options", options).fields(keys)?;
    Ok((Limits::new(limits, default_seconds)?, optional(callback, Input::function)?))
}
