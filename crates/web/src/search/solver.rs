//! The class `Solver`.

use super::keys::rename;
use super::tables::{Holder, MAX_BYTES};
use super::watch::Watch;
use crate::game::Game;
use crate::input::{Input, optional};
use crate::output::{Result, to_js};
use kinarow_core::Board;
use kinarow_solver::{Limit, Query, Solver as Native};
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
        let [memory] = Input::new("the options", options).fields(["memory"])?;
        Holder::new(Native::new(), Native::with_memory, memory, MAX_BYTES).map(Self)
    }

    /// Who wins with best play, how soon, and by which move.
    #[wasm_bindgen(unchecked_return_type = "Solution")]
    pub fn solve(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_optional_param_type = "SolveOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let keys = ["time", "nodes", "stopWhen", "weak", "allMoves"];
        let [time, nodes, stop_when, weak, all_moves] =
            Input::new("the options", options).fields(keys)?;
        let watch = Watch::new([time, nodes, None, stop_when])?.or_time(DEFAULT_TIME);
        let (query, has_moves) = (to_query(weak)?, optional(all_moves, Input::flag)? == Some(true));
        let query = if has_moves { query.all_moves() } else { query }.check(game.board())?;
        let mut solver = self.0.take_turn()?;
        let answer = watch.run(|limit| solver.solve(game.board(), query.with_limit(limit)))?;
        let solution = to_js(&query.keys(game.board().rules(), &answer))?;
        if has_moves {
            rename(&solution, "all_moves", "allMoves")?;
        }
        Ok(solution)
    }

    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    #[wasm_bindgen(js_name = solveWithin, unchecked_return_type = "Within")]
    pub fn solve_within(
        &self,
        game: &Game,
        #[wasm_bindgen(unchecked_param_type = "number")] stones: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "WithinOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let stones = Input::new("the number of stones", stones).whole(0..=u32::MAX.into())? as u32;
        let [time, nodes, stop_when, weak] =
            Input::new("the options", options).fields(["time", "nodes", "stopWhen", "weak"])?;
        let watch = Watch::new([time, nodes, None, stop_when])?.or_time(DEFAULT_TIME);
        let (query, mut solver) = (to_query(weak)?, self.0.take_turn()?);
        let solve =
            |limit: Limit| solver.solve_within(game.board(), stones, query.with_limit(limit));
        to_js(&watch.run(solve)?)
    }
}

fn to_query(weak: Option<Input>) -> Result<Query<'static>> {
    Ok(if optional(weak, Input::flag)? == Some(true) { Query::new().weak() } else { Query::new() })
}
