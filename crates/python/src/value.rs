//! What the libraries serialize, as Python's values, so that each key has one name.

use crate::argument::Object;
use crate::error::{WriteError, raise};
use pyo3::prelude::*;
use serde::Serialize;

pub(crate) fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(raise::<WriteError>)
}

/// As lists, dicts, strings and numbers.
pub(crate) fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, value)?)
}

/// A class of `_results.py`.
pub(crate) fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("kinarow._results")?.getattr(name)
}

/// That class of a dict. It has a field for each key.
pub(crate) fn of_keys<'py>(name: &str, keys: &Object<'py>) -> PyResult<Object<'py>> {
    class(keys.py(), name)?.call((), Some(keys.cast()?))
}

pub(crate) fn instance<'py>(
    py: Python<'py>,
    name: &str,
    value: &impl Serialize,
) -> PyResult<Object<'py>> {
    of_keys(name, &plain(py, value)?)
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
