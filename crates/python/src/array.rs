//! NumPy arrays, in and out.

use crate::argument::{Object, integer, shown};
use crate::error::{KinarowError, WrongTypeError};
use kinarow_core::{Cell, Size};
use num_traits::{AsPrimitive, NumCast, PrimInt};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};
use std::fmt::Display;

pub(crate) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array to be filled. The `numpy` crate's own constructors panic when memory is short.
pub(crate) fn empty<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let arguments = (PyTuple::new(py, shape)?, T::get_dtype(py));
    Ok(EMPTY.import(py, "numpy", "empty")?.call1(arguments)?.cast_into()?)
}

pub(crate) fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// An empty list with room for so many values, or `MemoryError`.
pub(crate) fn room<T>(count: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(list)
}

/// Whether the system would give so many bytes in one piece.
pub(crate) fn is_granted(bytes: usize) -> bool {
    std::hint::black_box(room::<u8>(bytes)).is_ok()
}

/// As Python prints it.
pub(crate) fn shape_text(shape: &[usize]) -> String {
    let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}

fn check_shape(name: &str, expected: &[usize], found: &[usize]) -> PyResult<()> {
    if expected == found {
        return Ok(());
    }
    let [expected, found] = [expected, found].map(shape_text);
    Err(KinarowError::new_err(format!("{name} must have the shape {expected}, not {found}")))
}

/// Any array, list or tensor of numbers as plain float32. It is copied only if it is not that already.
pub(crate) fn floats<'py>(
    value: &Object<'py>,
    name: &str,
    shape: &[usize],
) -> PyResult<Array<'py, f32>> {
    let is_plain = |array: &&Array<f32>| array.is_c_contiguous() && array.is_aligned();
    let array = match value.cast_exact().ok().filter(is_plain) {
        Some(array) => array.clone(),
        None => {
            // NumPy takes a PyTorch tensor only from the processor, with no gradient and in a type of its own.
            let value = match value.hasattr("detach")? {
                true => value
                    .call_method0("detach")?
                    .call_method0("float")?
                    .call_method0("cpu")?
                    .call_method0("numpy")?,
                false => value.clone(),
            };
            let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
            let dtype = array.cast::<PyUntypedArray>()?.dtype();
            // JAX's bfloat16 has the kind `V`.
            if !b"fiuV".contains(&dtype.kind()) {
                return Err(WrongTypeError::new_err(format!(
                    "{name} must be numbers, not {dtype}"
                )));
            }
            array.call_method1("astype", ("float32", "C"))?.cast_into()?
        }
    };
    check_shape(name, shape, array.shape()).map(|()| array)
}

/// An array or a list of so many booleans.
pub(crate) fn booleans(value: &Object, name: &str, length: usize) -> PyResult<Vec<bool>> {
    let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
    let given = array.cast::<PyUntypedArray>()?;
    if given.dtype().kind() != b'b' && !given.is_empty() {
        return Err(WrongTypeError::new_err(format!(
            "{name} must be booleans, not {}",
            given.dtype()
        )));
    }
    check_shape(name, &[length], given.shape())?;
    // Comparing makes each byte 0 or 1, which a view of other bytes need not be.
    let plain: Array<u8> = array.call_method1("astype", ("uint8", "C"))?.cast_into()?;
    Ok(plain.try_readonly()?.as_slice()?.iter().map(|&byte| byte != 0).collect())
}

/// What an array's values can be taken as.
pub(crate) trait Integer: PrimInt + TryFrom<i128> {
    fn truncated(value: i64) -> Self;
}

impl<T: PrimInt + TryFrom<i128> + 'static> Integer for T
where
    i64: AsPrimitive<T>,
{
    fn truncated(value: i64) -> Self {
        value.as_()
    }
}

/// An argument that should be an array or a list of integers, of any type and layout.
pub(crate) struct Integers<'py> {
    array: Bound<'py, PyUntypedArray>,
    name: &'static str,
}

impl<'py> Integers<'py> {
    pub(crate) fn new(value: &Object<'py>, name: &'static str) -> PyResult<Self> {
        if let Ok(array) = value.cast_exact::<PyUntypedArray>() {
            return Ok(Self { array: array.clone(), name });
        }
        let numpy = value.py().import("numpy")?;
        let is_subclass = value.is_instance_of::<PyUntypedArray>();
        if is_subclass && numpy.getattr("ma")?.call_method1("is_masked", (value,))?.is_truthy()? {
            return Err(KinarowError::new_err(format!("{name} must have no masked values")));
        }
        // Left to itself, NumPy makes floats of a list with a huge integer, and integers of booleans.
        let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let array = numpy.call_method1("asarray", (value, is_list.then_some("O")))?;
        Ok(Self { array: array.cast_into()?, name })
    }

    /// Takes so many booleans for the places of the true ones.
    pub(crate) fn or_mask(self, length: usize) -> PyResult<Self> {
        if self.array.dtype().kind() != b'b' {
            return Ok(self);
        }
        let Self { array, name } = self.with_shape(&[length])?;
        Self::new(&array.call_method0("nonzero")?.get_item(0)?, name)
    }

    pub(crate) fn flat(self) -> PyResult<Self> {
        let length = self.array.shape().iter().product();
        self.with_shape(&[length])
    }

    pub(crate) fn with_shape(self, shape: &[usize]) -> PyResult<Self> {
        check_shape(self.name, shape, self.array.shape()).map(|()| self)
    }

    /// The values, row by row. `refuse` gets the place and the text of the first that does not fit.
    pub(crate) fn values<T: Integer>(
        &self,
        refuse: impl Fn(usize, &dyn Display) -> PyErr,
    ) -> PyResult<Vec<T>> {
        let dtype = self.array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 1) => self.converted::<i8, T>(refuse),
            (b'i', 2) => self.converted::<i16, T>(refuse),
            (b'i', 4) => self.converted::<i32, T>(refuse),
            (b'i', 8) => self.converted::<i64, T>(refuse),
            (b'u', 1) => self.converted::<u8, T>(refuse),
            (b'u', 2) => self.converted::<u16, T>(refuse),
            (b'u', 4) => self.converted::<u32, T>(refuse),
            (b'u', 8) => self.converted::<u64, T>(refuse),
            (b'O', _) => self.one_by_one(refuse),
            _ => {
                Err(WrongTypeError::new_err(format!("{} must be integers, not {dtype}", self.name)))
            }
        }
    }

    fn converted<S: Element + PrimInt + AsPrimitive<i64> + Display, T: Integer>(
        &self,
        refuse: impl Fn(usize, &dyn Display) -> PyErr,
    ) -> PyResult<Vec<T>> {
        let array: Array<S> = match self.array.cast() {
            Ok(plain) if self.array.is_c_contiguous() && self.array.is_aligned() => plain.clone(),
            _ => self
                .array
                .call_method1("astype", (S::get_dtype(self.array.py()), "C"))?
                .cast_into()?,
        };
        let array = array.try_readonly()?;
        let (given, fitted) = (array.as_slice()?, <T as NumCast>::from::<S>);
        // A negative or a large value shows in the bits of all together, and those are quick to get.
        let bits = given.iter().fold(S::zero(), |bits, &value| bits | value);
        if (bits < S::zero() || fitted(bits).is_none())
            && let Some(index) = given.iter().position(|&value| fitted(value).is_none())
        {
            return Err(refuse(index, &given[index]));
        }
        let mut values = room(given.len())?;
        values.extend(given.iter().map(|value| T::truncated(value.as_())));
        Ok(values)
    }

    fn one_by_one<T: Integer>(
        &self,
        refuse: impl Fn(usize, &dyn Display) -> PyErr,
    ) -> PyResult<Vec<T>> {
        let mut values = room(self.array.len())?;
        for (index, item) in self.array.getattr("flat")?.try_iter()?.enumerate() {
            let item = item?;
            let value = integer(&item, format_args!("item {index} of {}", self.name))?;
            values.push(value.ok_or_else(|| refuse(index, &shown(&item)))?);
        }
        Ok(values)
    }
}

/// The cells in the order of an array.
pub(crate) fn top_first(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.height())
        .rev()
        .flat_map(move |row| (0..size.width()).map(move |col| Cell { col, row }))
}
