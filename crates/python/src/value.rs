//! What the libraries serialize, as Python's values, so that each key has one name.

use crate::argument::Object;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

pub(crate) fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(crate::error::raise::<crate::error::WriteError>)
}

/// As lists, dicts, strings and numbers.
pub(crate) fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json(value)?,))
}

/// A class of `_results.py`.
pub(crate) fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("kinarow._results")?.getattr(name)
}

/// As that class, which has a field for each key.
pub(crate) fn instance<'py>(
    py: Python<'py>,
    name: &str,
    value: &impl Serialize,
) -> PyResult<Object<'py>> {
    class(py, name)?.call((), Some(plain(py, value)?.cast()?))
}

pub(crate) fn instances<'py>(
    py: Python<'py>,
    name: &str,
    values: &[impl Serialize],
) -> PyResult<Vec<Object<'py>>> {
    values.iter().map(|value| instance(py, name, value)).collect()
}

pub(crate) fn names(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
