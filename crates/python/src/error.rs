//! The exceptions, which `_errors.py` defines.

use pyo3::{PyErr, PyTypeInfo, import_exception};
use std::fmt::Display;

import_exception!(kinarow._errors, IllegalMoveError);
import_exception!(kinarow._errors, KinarowError);
import_exception!(kinarow._errors, PositionError);
import_exception!(kinarow._errors, ReadError);
import_exception!(kinarow._errors, RulesError);
import_exception!(kinarow._errors, WriteError);
import_exception!(kinarow._errors, WrongTypeError);

/// An exception with a library's own words.
pub(crate) fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}
