//! When a search ends, and the JavaScript that it calls on the way.

use crate::input::{Input, optional};
use crate::output::{Result, Thrown};
use js_sys::{Function, Promise};
use kinarow_solver::Limit;
use std::sync::OnceLock;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};

/// A search's limit, and the callbacks that can stop it.
pub struct Watch {
    limit: Limit<'static>,
    stop_when: Option<Function>,
    /// Set once a callback has stopped the search, with what it threw, if anything.
    stopped: OnceLock<Option<JsValue>>,
}

impl Watch {
    pub fn new([time, nodes, depth, stop_when]: [Option<Input>; 4]) -> Result<Self> {
        let mut limit = Limit::new();
        limit.time = optional(time, seconds)?;
        limit.nodes = optional(nodes, |nodes| nodes.whole(0..=u64::MAX))?;
        limit.depth = optional(depth, |depth| Ok(depth.whole(1..=u32::MAX.into())? as u32))?;
        let stop_when = optional(stop_when, Input::function)?;
        Ok(Self { limit, stop_when, stopped: OnceLock::new() })
    }

    /// Takes this long if the caller gave no limit. The search cannot tell that itself, since it
    /// always gets a stop signal, for callbacks that throw.
    pub fn or_time(self, time: Duration) -> Self {
        if self.stop_when.is_some() {
            self
        } else {
            Self { limit: self.limit.or_time(time), ..self }
        }
    }

    /// Runs a search under the limit.
    pub fn run<T>(&self, search: impl FnOnce(Limit<'_>) -> T) -> Result<T> {
        let found = search(self.limit.with_stop_when(&|| self.is_stopped()));
        self.stopped.get().cloned().flatten().map_or(Ok(found), |thrown| Err(Thrown(thrown)))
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
                Ok(answer) if answer.is_instance_of::<Promise>() => {
                    let refusal = "stopWhen cannot be async: the search cannot wait for a promise";
                    _ = self.stopped.set(Some(Thrown::from(refusal).0));
                }
                answer => _ = self.stopped.set(answer.err()),
            }
        }
        self.stopped.get().is_some()
    }
}

/// `Infinity` is a time too.
fn seconds(time: &Input) -> Result<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = time.value.as_f64().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| time.must_be("a number of seconds, from 0"))?;
    Ok(Duration::from_secs_f64(seconds.abs().min(YEAR)))
}
