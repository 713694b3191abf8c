//! Arguments, checked so that a refusal is a `ValueError` that names them.

use crate::error::{KinarowError, RulesError, WrongTypeError, raise};
use kinarow_core::{Cell, Player, Rules};
use numpy::PyArrayDescrMethods;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyIterator, PyString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

pub(crate) type Object<'py> = Bound<'py, PyAny>;

pub(crate) fn wrong_type(value: &Object, name: impl Display, expected: &str) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    WrongTypeError::new_err(format!("{name} must be {expected}, not {found}"))
}

/// Puts our words in place of Python's `TypeError`. Any other exception stays as it is.
fn reworded(error: PyErr, value: &Object, name: impl Display, expected: &str) -> PyErr {
    if error.is_instance_of::<PyTypeError>(value.py()) {
        wrong_type(value, name, expected)
    } else {
        error
    }
}

/// The start of a value's text, for a message.
pub(crate) fn shown(value: &Object) -> String {
    const MOST_CHARS: usize = 40;
    let text = value.str().map_or("a huge number".into(), |text| text.to_string());
    let start: String = text.escape_debug().take(MOST_CHARS).collect();
    if text.chars().count() > MOST_CHARS { start + "..." } else { start }
}

/// Any integer but a boolean; `None` if it does not fit the type.
pub(crate) fn integer<T: TryFrom<i128>>(value: &Object, name: impl Display) -> PyResult<Option<T>> {
    // Before NumPy 2.3, its booleans pass for integers too.
    let is_numpy_bool = || value.get_type().is(numpy::dtype::<bool>(value.py()).typeobj());
    if !value.is_exact_instance_of::<PyInt>()
        && (value.is_instance_of::<PyBool>() || is_numpy_bool())
    {
        return Err(wrong_type(value, name, "an integer"));
    }
    let wide = match value.extract::<i64>() {
        Ok(number) => Some(i128::from(number)),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            value.extract::<u64>().ok().map(i128::from)
        }
        Err(error) => return Err(reworded(error, value, name, "an integer")),
    };
    Ok(wide.and_then(|number| number.try_into().ok()))
}

pub(crate) fn within<T>(value: &Object, name: &str, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    integer(value, name)?.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most, found) = (range.start(), range.end(), shown(value));
        KinarowError::new_err(format!("{name} must be from {least} to {most}, not {found}"))
    })
}

pub(crate) fn flag(value: &Object, name: &str) -> PyResult<bool> {
    value.extract().map_err(|error| reworded(error, value, name, "True or False"))
}

pub(crate) fn text<'a>(value: &'a Object, name: &str) -> PyResult<&'a str> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(value, name, "a str"))?;
    text.to_str().map_err(|_| KinarowError::new_err(format!("{name} has a lone surrogate")))
}

pub(crate) fn items<'py>(value: &Object<'py>, name: &str) -> PyResult<Bound<'py, PyIterator>> {
    value.try_iter().map_err(|error| reworded(error, value, name, "iterable"))
}

pub(crate) fn callable<'a>(
    value: Option<&'a Object>,
    name: &str,
) -> PyResult<Option<&'a Py<PyAny>>> {
    match value {
        Some(value) if !value.is_callable() => Err(wrong_type(value, name, "callable")),
        _ => Ok(value.map(Bound::as_unbound)),
    }
}

/// The choice with this name.
pub(crate) fn one_of<T: Copy>(value: &Object, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let given = text(value, name)?;
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(given));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = choices.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
        KinarowError::new_err(format!("{name} must be one of {names}, not `{}`", shown(value)))
    })
}

pub(crate) fn optional<'a, 'py, T>(
    value: &'a Object<'py>,
    convert: impl FnOnce(&'a Object<'py>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    (!value.is_none()).then(|| convert(value)).transpose()
}

pub(crate) fn rules<T: FromStr<Err = kinarow_core::RulesError>>(value: &Object) -> PyResult<T> {
    text(value, "rules")?.parse().map_err(raise::<RulesError>)
}

/// A list of cells' names, or one text with spaces or commas between them.
pub(crate) fn cells(value: &Object, name: &str) -> PyResult<Vec<Cell>> {
    let parse = |cell: &str| {
        cell.parse().map_err(|cause| KinarowError::new_err(format!("{name}: {cause}")))
    };
    if value.is_instance_of::<PyString>() {
        return text(value, name)?.replace(',', " ").split_whitespace().map(parse).collect();
    }
    items(value, name)?.map(|cell| parse(text(&cell?, &format!("a cell of {name}"))?)).collect()
}

pub(crate) fn to_move(value: &Object) -> PyResult<Option<Player>> {
    let sides = [("first", Player::First), ("second", Player::Second)];
    optional(value, |value| one_of(value, "to_move", &sides))
}

/// Seconds. More than a `Duration` holds, such as infinity, is as long as that can be.
pub(crate) fn time(value: &Object) -> PyResult<Option<Duration>> {
    optional(value, |value| match value.extract::<f64>() {
        Ok(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(reworded(error, value, "time", "a number of seconds"))
        }
        _ => Err(KinarowError::new_err(format!("time must be 0 s or more, not {}", shown(value)))),
    })
}

pub(crate) fn nodes(value: &Object) -> PyResult<Option<u64>> {
    optional(value, |value| within(value, "nodes", 0..=u64::MAX))
}

pub(crate) fn depth(value: &Object) -> PyResult<Option<u32>> {
    optional(value, |value| within(value, "depth", 1..=u32::MAX))
}

pub(crate) fn stones(value: &Object) -> PyResult<u32> {
    within(value, "stones", 0..=u32::MAX)
}

pub(crate) fn seed(value: &Object) -> PyResult<u64> {
    within(value, "seed", 0..=u64::MAX)
}

pub(crate) fn memory(value: &Object) -> PyResult<usize> {
    within(value, "memory", 0..=usize::MAX)
}

pub(crate) fn threads(value: &Object) -> PyResult<usize> {
    within(value, "threads", 1..=kinarow_solver::Solver::MAX_THREADS)
}

pub(crate) fn fouls(value: &Object) -> PyResult<bool> {
    flag(value, "fouls")
}

/// A NumPy shape for the cells of a board.
pub(crate) fn shape(rules: Rules) -> [usize; 2] {
    [rules.size().height().into(), rules.size().width().into()]
}
