//! When a search ends, and the JavaScript that it calls on the way.

use crate::input::{Input, optional};
use crate::output::{Result, Thrown};
use js_sys::Function;
use kinarow_engine::Limit;
use kinarow_solver::Query;
use std::sync::OnceLock;
use std::time::Duration;
use wasm_bindgen::JsValue;

#[derive(Default)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    stop_when: Option<Function>,
    /// Set once a callback has stopped the search, with what it threw, if anything.
    stopped: OnceLock<Option<JsValue>>,
}

impl Limits {
    /// With no limit given, the search takes `default_seconds`.
    pub fn new(
        [time, nodes, depth, stop_when]: [Option<Input>; 4],
        default_seconds: f64,
    ) -> Result<Self> {
        if [&time, &nodes, &depth, &stop_when].iter().all(|limit| limit.is_none()) {
            return Ok(Self {
                time: Some(Duration::from_secs_f64(default_seconds)),
                ..Self::default()
            });
        }
        Ok(Self {
            time: optional(time, seconds)?,
            nodes: optional(nodes, |nodes| nodes.whole(0..=u64::MAX))?,
            depth: optional(depth, |depth| Ok(depth.whole(1..=u32::MAX.into())? as u32))?,
            stop_when: optional(stop_when, Input::function)?,
            stopped: OnceLock::new(),
        })
    }

    /// Runs the engine under these limits.
    pub fn on_engine<T>(&self, search: impl FnOnce(Limit<'_>) -> T) -> Result<T> {
        let is_stopped = || self.is_stopped();
        let limit = Limit::new().with_stop_when(&is_stopped);
        let limit = self.time.into_iter().fold(limit, Limit::with_time);
        let limit = self.nodes.into_iter().fold(limit, Limit::with_nodes);
        self.unless_thrown(search(self.depth.into_iter().fold(limit, Limit::with_depth)))
    }

    /// Runs the solver under these limits.
    pub fn on_solver<T>(&self, solve: impl FnOnce(Query<'_>) -> T) -> Result<T> {
        let is_stopped = || self.is_stopped();
        let query = Query::new().with_stop_when(&is_stopped);
        let query = self.time.into_iter().fold(query, Query::with_time);
        self.unless_thrown(solve(self.nodes.into_iter().fold(query, Query::with_nodes)))
    }

    /// Reports progress. If the callback throws, the search stops, and then throws the same.
    pub fn report(&self, callback: Option<&Function>, news: impl FnOnce() -> Result<JsValue>) {
        let Some(callback) = callback.filter(|_| self.stopped.get().is_none()) else { return };
        let call = |news| callback.call1(&JsValue::UNDEFINED, &news).map_err(Thrown);
        if let Err(thrown) = news().and_then(call) {
            _ = self.stopped.set(Some(thrown.0));
        }
    }

    fn is_stopped(&self) -> bool {
        if let (None, Some(condition)) = (self.stopped.get(), &self.stop_when) {
            match condition.call0(&JsValue::UNDEFINED) {
                Ok(answer) if answer.is_falsy() => {}
                answer => _ = self.stopped.set(answer.err()),
            }
        }
        self.stopped.get().is_some()
    }

    fn unless_thrown<T>(&self, found: T) -> Result<T> {
        self.stopped.get().cloned().flatten().map_or(Ok(found), |thrown| Err(Thrown(thrown)))
    }
}

/// `Infinity` is a time too.
fn seconds(time: &Input) -> Result<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = time.value.as_f64().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| time.must_be("a number of seconds, from 0"))?;
    Ok(Duration::from_secs_f64(seconds.abs().min(YEAR)))
}
