//! The class `Solver`.

use super::any_game::AnyGame;
use super::book::to_book;
use super::tables::{Holder, MAX_BYTES};
use super::watch::Watch;
use crate::game::Game;
use crate::input::{Input, optional};
use crate::keys::rename;
use crate::memory;
use crate::output::{Result, Thrown, to_js};
use crate::tree::GameTree;
use js_sys::Reflect;
use kinarow_core::Board;
use kinarow_solver::{By, Query, Solver as Native};
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// Elsewhere a solve has no limit by default, but here nothing could interrupt one that never ends.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Proves the values of positions. With no limit given, it answers `unknown` after 10 seconds.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Solver(Rc<Holder<Native>>);

#[wasm_bindgen]
impl Solver {
    /// A solver. What it learns from one position helps it with the next.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "SolverOptions")] options: JsValue,
    ) -> Result<Self> {
        let [memory, book] = Input::new("the options", options).fields(["memory", "book"])?;
        let solver = Native::new().with_book(optional(book, to_book)?);
        Holder::new(solver, Native::with_memory, memory, MAX_BYTES).map(Self)
    }

    /// `types.d.ts` has its two signatures.
    #[wasm_bindgen(skip_typescript)]
    pub fn solve(&self, game: JsValue, options: JsValue) -> Result<JsValue> {
        let game = AnyGame::new(game)?;
        self.ask(options, |solver, query| match game {
            AnyGame::Board(game) => {
                let answer = solver.solve(game.board(), query.check(game.board())?);
                to_js(&query.keys(game.board().rules(), &answer))
            }
            AnyGame::Lines(game) => to_js(&query.line_keys(&solver.solve_lines(&game, query))),
        })
    }

    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    #[wasm_bindgen(js_name = solveWithin, unchecked_return_type = "Within")]
    pub fn solve_within(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "number")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "WithinOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let stones = to_stones(&Input::new("the number of stones", stones))?;
        self.ask(options, |solver, query| {
            to_js(&solver.solve_within(game.board(), stones, query.check(game.board())?))
        })
    }

    /// As `solveWithin`, but only for a win by continuous fours (VCF) or threats (VCT), of any length
    /// unless `stones` bounds it. A long win may not be the quickest.
    #[wasm_bindgen(js_name = solveBy, unchecked_return_type = "Within")]
    pub fn solve_by(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "By")] by: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number | null")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "WithinOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let by = to_by(&Input::new("the kind of win", by))?;
        let stones = optional(Input::new("the number of stones", stones).given(), to_stones)?;
        self.ask(options, |solver, query| {
            let query = query.check(game.board())?;
            to_js(&solver.solve_by(game.board(), by, stones.unwrap_or(u32::MAX), query)?)
        })
    }

    /// The win as a tree, with every defence that matters. `by` and `stones` are as for `solveBy`. With no
    /// `by` any win will do, and with neither it may be the other side's.
    #[wasm_bindgen(js_name = solveTree, unchecked_return_type = "WinTree")]
    pub fn solve_tree(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "By | null")] by: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number | null")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: JsValue,
    ) -> Result<JsValue> {
        memory::check_room()?;
        let by = optional(Input::new("the kind of win", by).given(), to_by)?;
        let stones = optional(Input::new("the number of stones", stones).given(), to_stones)?;
        let [time, nodes, stop_when] =
            Input::new("the limits", limits).fields(["time", "nodes", "stopWhen"])?;
        let watch = Watch::new([time, nodes, None, stop_when])?.or_time(DEFAULT_TIME);
        let (mut solver, stones) = (self.0.take_turn()?, stones.unwrap_or(u32::MAX));
        let found = watch.run(|limit| solver.solve_tree(game.tree.game(), by, stones, limit))??;
        let answer = to_js(&found.within)?;
        let tree = found.tree.map_or(JsValue::NULL, |tree| GameTree { tree }.into());
        for (key, value) in [("tree", tree), ("complete", found.is_complete.into())] {
            Reflect::set(&answer, &key.into(), &value).map_err(Thrown)?;
        }
        Ok(answer)
    }
}

impl Solver {
    /// Puts the query that the options describe.
    fn ask(
        &self,
        options: JsValue,
        solve: impl FnOnce(&mut Native, Query) -> Result<JsValue>,
    ) -> Result<JsValue> {
        let keys = ["time", "nodes", "stopWhen", "weak", "allMoves"];
        let [time, nodes, stop_when, weak, all_moves] =
            Input::new("the options", options).fields(keys)?;
        let watch = Watch::new([time, nodes, None, stop_when])?.or_time(DEFAULT_TIME);
        let is_weak = optional(weak, Input::flag)? == Some(true);
        let has_moves = optional(all_moves, Input::flag)? == Some(true);
        let query = if is_weak { Query::new().weak() } else { Query::new() };
        let query = if has_moves { query.all_moves() } else { query };
        let mut solver = self.0.take_turn()?;
        let answer = watch.run(|limit| solve(&mut solver, query.with_limit(limit)))??;
        if has_moves {
            rename(&answer, "all_moves", "allMoves")?;
        }
        Ok(answer)
    }
}

fn to_by(by: &Input) -> Result<By> {
    by.one_of(&[By::Fours, By::Threats])
}

fn to_stones(stones: &Input) -> Result<u32> {
    Ok(stones.whole(0..=u32::MAX.into())? as u32)
}
