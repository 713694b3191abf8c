//! The arrays of a `Step`, new or reused.

use crate::argument::{Object, wrong_type};
use crate::array::{Array, empty, shape_text};
use crate::error::KinarowError;
use crate::layout::{Layout, Value};
use kinarow_batch::{Batch, BatchError};
use kinarow_core::{Fouls, Player, Verdict};
use numpy::prelude::*;
use numpy::{Element, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// The arrays, borrowed for writing. They are had before a game moves, so a refusal changes none.
pub(crate) struct Step<'py, T: Value> {
    pub(crate) tuple: Object<'py>,
    observation: PyReadwriteArrayDyn<'py, T>,
    mask: PyReadwriteArrayDyn<'py, bool>,
    reward: PyReadwriteArrayDyn<'py, f32>,
    done: PyReadwriteArrayDyn<'py, bool>,
    to_move: PyReadwriteArrayDyn<'py, i8>,
}

impl<'py, T: Value> Step<'py, T> {
    pub(crate) fn new(
        py: Python<'py>,
        (layout, games): (&Layout, usize),
        out: Option<&Object<'py>>,
    ) -> PyResult<Self> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let class = CLASS.import(py, "kinarow._results", "Step")?;
        if let Some(out) = out
            && !out.is_instance(class)?
        {
            return Err(wrong_type(out, "out", "a Step"));
        }
        let observation = field(py, out, "observation", &layout.observations(games))?;
        let mask = field(py, out, "mask", &layout.masks(games))?;
        let reward = field(py, out, "reward", &[games])?;
        let done = field(py, out, "done", &[games])?;
        let to_move = field(py, out, "to_move", &[games])?;
        let tuple = match out {
            Some(out) => out.clone(),
            None => class.call1((&**observation, &**mask, &**reward, &**done, &**to_move))?,
        };
        Ok(Self { tuple, observation, mask, reward, done, to_move })
    }

    /// What fills the arrays from a batch. It needs no GIL.
    pub(crate) fn writer(
        &mut self,
        fouls: Fouls,
    ) -> PyResult<impl FnOnce(&Batch, &mut [Player]) -> Result<(), BatchError> + Send> {
        let (observation, mask) = (self.observation.as_slice_mut()?, self.mask.as_slice_mut()?);
        let (reward, done) = (self.reward.as_slice_mut()?, self.done.as_slice_mut()?);
        let to_move = self.to_move.as_slice_mut()?;
        Ok(move |batch: &Batch, sides: &mut [Player]| {
            batch.write_to_move(sides)?;
            to_move.iter_mut().zip(sides).for_each(|(out, side)| *out = *side as i8);
            let ends = batch.verdicts().iter().map(|&verdict| verdict != Verdict::Ongoing);
            done.iter_mut().zip(ends).for_each(|(out, is_done)| *out = is_done);
            batch.write_rewards(reward)?;
            batch.write_masks(fouls, mask)?;
            batch.write_observations(observation)
        })
    }
}

fn field<'py, T: Element>(
    py: Python<'py>,
    out: Option<&Object<'py>>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let Some(out) = out else { return Ok(empty(py, shape)?.try_into_readwrite()?) };
    let fits =
        |array: &Array<T>| array.shape() == shape && array.is_c_contiguous() && array.is_aligned();
    let array = out.getattr(name)?.cast_into().ok().filter(fits);
    array.and_then(|array| array.try_into_readwrite().ok()).ok_or_else(|| {
        KinarowError::new_err(format!(
            "out.{name} must be a writable, C-contiguous array of {} with the shape {}, \
             which nothing else is writing to",
            T::get_dtype(py),
            shape_text(shape)
        ))
    })
}
