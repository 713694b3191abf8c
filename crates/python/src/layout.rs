//! The arguments that say how positions become arrays.

use crate::argument::{Object, flag, items, shown, text, wrong_type};
use crate::error::{KinarowError, raise};
use crate::game::fouls_of;
use kinarow_core::{Encoding, Fouls, Plane, Rules};
use numpy::{PyArrayDescr, PyArrayDescrMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// The values of an observation.
pub(crate) trait Value: kinarow_core::Element + numpy::Element {}

impl<T: kinarow_core::Element + numpy::Element> Value for T {}

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) encoding: Encoding,
    /// Whether an observation is of float32, and not of booleans.
    pub(crate) is_float: bool,
    pub(crate) fouls: Fouls,
}

impl Layout {
    pub(crate) fn new(
        rules: Rules,
        planes: Vec<Plane>,
        is_channels_first: bool,
        is_float: bool,
        has_fouls: bool,
    ) -> Self {
        let encoding = Encoding::new(rules).with_planes(planes).channels_first(is_channels_first);
        Self { encoding, is_float, fouls: fouls_of(has_fouls) }
    }

    pub(crate) fn observations(&self, rows: usize) -> [usize; 4] {
        let [first, second, third] = self.encoding.shape();
        [rows, first, second, third]
    }

    pub(crate) fn masks(&self, rows: usize) -> [usize; 2] {
        [rows, self.encoding.rules().action_count() as usize]
    }

    /// The bytes of one observation and its mask.
    pub(crate) fn row_bytes(&self) -> usize {
        let bytes = self.encoding.values().saturating_mul(if self.is_float { 4 } else { 1 });
        bytes.saturating_add(self.masks(1)[1])
    }
}

pub(crate) fn planes(value: &Object) -> PyResult<Vec<Plane>> {
    const MOST: usize = 64;
    if value.is_instance_of::<PyString>() {
        return Err(wrong_type(value, "planes", "a list of names"));
    }
    let plane =
        |name: PyResult<Object>| text(&name?, "a plane")?.parse().map_err(raise::<KinarowError>);
    let planes = items(value, "planes")?.take(MOST + 1).map(plane).collect::<PyResult<Vec<_>>>()?;
    if planes.len() > MOST {
        return Err(KinarowError::new_err(format!("planes may have {MOST} names at most")));
    }
    Ok(planes)
}

pub(crate) fn channels_first(value: &Object) -> PyResult<bool> {
    flag(value, "channels_first")
}

/// Whether it is float32.
pub(crate) fn dtype(value: &Object) -> PyResult<bool> {
    let dtype = PyArrayDescr::new(value.py(), value).ok();
    match dtype.map(|dtype| (dtype.kind(), dtype.itemsize())) {
        Some((b'b', _)) => Ok(false),
        Some((b'f', 4)) => Ok(true),
        _ => Err(KinarowError::new_err(format!(
            "dtype must be bool or float32, not {}",
            shown(value)
        ))),
    }
}

pub(crate) fn keep_moves(value: &Object) -> PyResult<bool> {
    flag(value, "keep_moves")
}
