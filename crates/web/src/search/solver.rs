//! The class `Solver`.

use super::limits::Limits;
use super::tables::{Holder, MAX_BYTES};
use crate::game::Game;
use crate::input::{Input, optional};
use crate::output::{Result, Thrown, to_js};
use js_sys::{Object, Reflect};
use kinarow_solver::Solver as Native;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

const DEFAULT_SECONDS: f64 = 10.0;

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
        let [memory] = Input::new("the options", options).fields(["memory"])?;
        Holder::new(Native::new(), Native::with_memory, memory, MAX_BYTES).map(Self)
    }

    /// Who wins with best play, how soon, and by which move.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn solve(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "SolveOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let keys = ["time", "nodes", "stopWhen", "weak", "allMoves"];
        let [time, nodes, stop_when, weak, all_moves] =
            Input::new("the options", options).fields(keys)?;
        let is_weak = optional(weak, Input::flag)?.unwrap_or(false);
        let has_moves = optional(all_moves, Input::flag)?.unwrap_or(false);
        let limits = Limits::new([time, nodes, None, stop_when], DEFAULT_SECONDS)?;
        let mut solver = self.0.take_turn()?;
        let report = limits.on_solver(|query| {
            let query = if is_weak { query.weak() } else { query };
            match has_moves {
                true => solver.report_with_moves(game.board(), query),
                false => Ok(solver.report(game.board(), query)),
            }
        })??;
        let report = to_js(&report)?;
        if has_moves {
            rename(report.unchecked_ref(), "all_moves", "allMoves").map_err(Thrown)?;
        }
        Ok(report)
    }

    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    #[wasm_bindgen(js_name = solveWithin, unchecked_return_type = "Within")]
    pub fn solve_within(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "number")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: JsValue,
    ) -> Result<JsValue> {
        let stones = Input::new("the number of stones", stones).whole(0..=u32::MAX.into())? as u32;
        let [time, nodes, stop_when] =
            Input::new("the limits", limits).fields(["time", "nodes", "stopWhen"])?;
        let limits = Limits::new([time, nodes, None, stop_when], DEFAULT_SECONDS)?;
        let mut solver = self.0.take_turn()?;
        to_js(&limits.on_solver(|query| solver.solve_within(game.board(), stones, query))?)
    }
}

fn rename(object: &Object, old: &str, new: &str) -> std::result::Result<bool, JsValue> {
    Reflect::set(object, &new.into(), &Reflect::get(object, &old.into())?)?;
    Reflect::delete_property(object, &old.into())
}
