//! Pickles are a stored format: a call of `kinarow.CLASS._unpickle` with a version and a JSON text.
//! `tests/saved` has a sample of each version.

use crate::argument::{Object, integer, shown, text};
use crate::error::ReadError;
use crate::value::json;
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What `__reduce__` returns.
pub(crate) type Reduced<'py> = (Object<'py>, (u32, String));

/// For a class whose pickles have only ever had version 1.
pub(crate) fn reduce<'py, C: PyTypeInfo>(
    py: Python<'py>,
    state: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    reduce_as::<C>(py, 1, state)
}

/// The state of such a pickle.
pub(crate) fn state<T: DeserializeOwned>(version: &Object, state: &Object) -> PyResult<T> {
    version_up_to(1, version).and_then(|_| parse(state))
}

pub(crate) fn reduce_as<'py, C: PyTypeInfo>(
    py: Python<'py>,
    version: u32,
    state: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<C>().getattr("_unpickle")?, (version, json(state)?)))
}

pub(crate) fn version_up_to(newest: u32, version: &Object) -> PyResult<u32> {
    let known =
        integer(version, "a pickle's version")?.filter(|found| (1..=newest).contains(found));
    known.ok_or_else(|| {
        damaged(format!("it has version {}, which needs a newer kinarow", shown(version)))
    })
}

pub(crate) fn parse<T: DeserializeOwned>(state: &Object) -> PyResult<T> {
    serde_json::from_str(text(state, "a pickle's state")?).map_err(damaged)
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> PyErr {
    ReadError::new_err(format!("the pickle cannot be read: {cause}"))
}
