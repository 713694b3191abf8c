//! The class `Engine`.

use super::any_game::AnyGame;
use super::book::to_book;
use super::review::Review;
use super::tables::Holder;
use super::watch::Watch;
use crate::game::Game;
use crate::input::{Input, optional};
use crate::output::{Result, texts, to_js};
use js_sys::Function;
use kinarow_engine::{Engine as Native, Level};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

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
        let [level, seed, memory, book] =
            Input::new("the options", options).fields(["level", "seed", "memory", "book"])?;
        let level = optional(level, to_level)?.unwrap_or_default();
        let seed = optional(seed, |seed| seed.whole(0..=u64::MAX))?.unwrap_or_else(random_seed);
        let engine =
            Native::new().with_level(level).with_seed(seed).with_book(optional(book, to_book)?);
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

    /// `types.d.ts` has its two signatures.
    #[wasm_bindgen(skip_typescript)]
    pub fn search(&self, game: JsValue, limits: JsValue) -> Result<JsValue> {
        let game = AnyGame::new(game)?;
        let (watch, mut engine) = (to_watch(limits)?, self.holder.take_turn()?);
        watch.run(|limit| match game {
            AnyGame::Board(game) => to_js(&engine.search(game.board(), limit)?),
            AnyGame::Lines(game) => to_js(&engine.search_lines(&game, limit)?),
        })?
    }

    /// The `count` best moves, the best first. `onDepth` hears of them after each iteration.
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
        let (watch, on_depth) = with_callback(options, "onDepth")?;
        let watch = watch.or_time(Native::DEFAULT_TIME);
        let mut engine = self.holder.take_turn()?;
        to_js(&watch.run(|limit| {
            let report = |best: &[_]| watch.report(on_depth.as_ref(), || to_js(&best));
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
        let (watch, on_move) = with_callback(options, "onMove")?;
        let mut engine = self.holder.take_turn()?;
        let review = watch.run(|limit| {
            let report = |done: usize| watch.report(on_move.as_ref(), || Ok(done.into()));
            engine.review(game.tree.game(), limit, report)
        })??;
        Ok(Review { review, game: Game::at_cursor(&game.tree)? })
    }

    /// What the seat to act does next, under any opening rule: its stones, its offers or a choice; after
    /// the opening, one move. `play` takes each. Throws if the game is over.
    #[wasm_bindgen(js_name = nextSteps)]
    pub fn next_steps(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "EngineLimits")] limits: JsValue,
    ) -> Result<Vec<String>> {
        let (watch, mut engine) = (to_watch(limits)?, self.holder.take_turn()?);
        Ok(texts(watch.run(|limit| engine.next_steps(&game.tree, limit))??))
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
        let (watch, mut engine) = (to_watch(limits)?, self.holder.take_turn()?);
        watch.run(|limit| texts(engine.propose_opening(game.board(), stones, limit)))
    }

    /// For swap2: the colour that stands better.
    #[wasm_bindgen(js_name = chooseColour, unchecked_return_type = "Choice")]
    pub fn choose_colour(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "EngineLimits")] limits: JsValue,
    ) -> Result<String> {
        let (watch, mut engine) = (to_watch(limits)?, self.holder.take_turn()?);
        Ok(watch.run(|limit| engine.choose_colour(game.board(), limit))??.to_string())
    }
}

fn random_seed() -> u64 {
    js_sys::Math::random().to_bits()
}

fn to_level(level: &Input) -> Result<Level> {
    match level.value.as_f64() {
        Some(_) => Ok(Level::ALL[level.whole(1..=Level::ALL.len() as u64)? as usize - 1]),
        None => level.parse(),
    }
}

fn to_watch(limits: JsValue) -> Result<Watch> {
    let limits = Input::new("the limits", limits).fields(["time", "nodes", "depth", "stopWhen"])?;
    Ok(Watch::new(limits)?.or_time(Native::DEFAULT_TIME))
}

fn with_callback(options: JsValue, key: &'static str) -> Result<(Watch, Option<Function>)> {
    let keys = ["time", "nodes", "depth", "stopWhen", key];
    let [limits @ .., callback] = Input::new("the options", options).fields(keys)?;
    Ok((Watch::new(limits)?, optional(callback, Input::function)?))
}
