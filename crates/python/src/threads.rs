//! Work without the GIL, which Ctrl-C can stop.

use crate::argument::{Object, wrong_type};
use kinarow_engine::{Engine, Limit};
use parking_lot::ReentrantMutex;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

/// How often a waiting call looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(25);
/// That of a main thread, which is what the searches count on.
const STACK_BYTES: usize = 8 << 20;

/// A value that Python's threads use in turn.
pub(crate) struct Shared<T>(ReentrantMutex<RefCell<T>>);

impl<T: Send> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        const { assert!(align_of::<T>() <= 16, "Python aligns its objects to 16 bytes") };
        Self(ReentrantMutex::new(RefCell::new(value)))
    }

    /// Releases the GIL, waits for its turn, and does the work.
    pub(crate) fn with<R: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut T) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        py.detach(|| {
            loop {
                if let Some(value) = self.0.try_lock_for(TICK) {
                    let busy =
                        |_| PyRuntimeError::new_err("it cannot be used from its own callback");
                    return work(&mut *value.try_borrow_mut().map_err(busy)?);
                }
                Python::attach(|py| py.check_signals())?;
            }
        })
    }
}

/// Runs long work on a thread of its own, since only the caller's can hear of Ctrl-C.
#[derive(Default)]
pub(crate) struct Watch {
    limit: Limit<'static>,
    /// The method of the caller's `threading.Event`.
    is_set: Option<Py<PyAny>>,
    stop: AtomicBool,
}

impl Watch {
    /// Watches a search under the caller's limits. `stop` is a `threading.Event`.
    pub(crate) fn new(
        time: Option<Duration>,
        depth: Option<u32>,
        nodes: Option<u64>,
        stop: Option<&Object>,
    ) -> PyResult<Self> {
        let method = |event: &Object| {
            let method = event.getattr("is_set").map(Bound::unbind);
            method.map_err(|_| wrong_type(event, "stop", "a threading.Event"))
        };
        let mut limit = Limit::new();
        (limit.time, limit.depth, limit.nodes) = (time, depth, nodes);
        Ok(Self { limit, is_set: stop.map(method).transpose()?, stop: AtomicBool::new(false) })
    }

    /// The signal that the work must heed.
    pub(crate) fn stop(&self) -> &AtomicBool {
        &self.stop
    }

    /// The caller's limits, and that signal.
    pub(crate) fn limit(&self) -> Limit<'_> {
        self.limit.with_stop(&self.stop)
    }

    /// The same for the engine, which cannot tell the signal for Ctrl-C from the caller's own.
    pub(crate) fn engine_limit(&self) -> Limit<'_> {
        match self.is_set {
            Some(_) => self.limit(),
            None => self.limit.or_time(Engine::DEFAULT_TIME).with_stop(&self.stop),
        }
    }

    /// For a caller without the GIL.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        self.run_with_news(|_| work(), |_, ()| Ok(()))
    }

    /// As [`run`](Self::run). What the work tells, the caller's thread hears. An exception stops it.
    pub(crate) fn run_with_news<T: Send, N: Send>(
        &self,
        work: impl FnOnce(&dyn Fn(N)) -> T + Send,
        hear: impl Fn(Python, N) -> PyResult<()>,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            let work = move || work(&|news| _ = sender.send(news));
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            loop {
                let news = match receiver.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    news => news.ok(),
                };
                let heard = Python::attach(|py| {
                    news.map_or(Ok(()), |news| hear(py, news))?;
                    self.look(py)
                });
                heard.inspect_err(|_| self.stop.store(true, Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    }

    fn look(&self, py: Python) -> PyResult<()> {
        if let Some(is_set) = &self.is_set
            && is_set.call0(py)?.is_truthy(py)?
        {
            self.stop.store(true, Relaxed);
        }
        py.check_signals()
    }
}
