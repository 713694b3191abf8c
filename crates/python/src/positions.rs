//! What `to_arrays` replays its records with.

use crate::argument::{self, Object};
use crate::array::{empty, room, shaped};
use crate::bulk::value;
use crate::error::{KinarowError, raise};
use crate::layout::{self, Layout, Value};
use crate::record::Record;
use crate::value::class;
use kinarow_bench::pick;
use kinarow_core::{Board, Plane};
use kinarow_record::{Record as Content, ReplayError};
use numpy::prelude::*;
use pyo3::prelude::*;

/// The `Positions` before each move of some records, which all have these rules.
#[pyfunction]
pub(crate) fn positions<'py>(
    records: Vec<Py<Record>>,
    rules: &Object<'py>,
    #[pyo3(from_py_with = layout::planes)] planes: Vec<Plane>,
    #[pyo3(from_py_with = layout::channels_first)] channels_first: bool,
    #[pyo3(from_py_with = layout::dtype)] dtype: bool,
    #[pyo3(from_py_with = argument::fouls)] fouls: bool,
) -> PyResult<Object<'py>> {
    let layout = Layout::new(argument::rules(rules)?, planes, channels_first, dtype, fouls);
    let contents: Vec<_> = records.iter().map(|record| &record.get().content).collect();
    let (own, mut others) = (layout.encoding.rules(), contents.iter().map(|it| it.rules()));
    if let Some(index) = others.position(|other| other != own) {
        let (source, other) = (&records[index].get().source, contents[index].rules());
        let place = if source.is_empty() { String::new() } else { format!(", from {source},") };
        return Err(KinarowError::new_err(format!(
            "the game at index {index}{place} is of {other}, but the arrays are of {own}"
        )));
    }
    let arrays = if layout.is_float { arrays::<f32> } else { arrays::<bool> };
    arrays(rules.py(), &contents, &layout)
}

fn arrays<'py, T: Value>(
    py: Python<'py>,
    contents: &[&Content],
    layout: &Layout,
) -> PyResult<Object<'py>> {
    let rows = contents.iter().map(|content| content.moves().len()).sum();
    let mut observations = empty::<T>(py, &layout.observations(rows))?.try_into_readwrite()?;
    let mut masks = empty::<bool>(py, &layout.masks(rows))?.try_into_readwrite()?;
    let (mut actions, mut values) = (room::<i64>(rows)?, room::<f32>(rows)?);
    let (mut sides, mut games) = (room::<i8>(rows)?, room::<i64>(rows)?);
    let mut out = (observations.as_slice_mut()?.chunks_mut(layout.encoding.values()))
        .zip(masks.as_slice_mut()?.chunks_mut(layout.masks(1)[1]));
    let rules = layout.encoding.rules();
    let replayed = py.detach(|| {
        for (game, content) in (0..).zip(contents) {
            let (moves, mut board) = (content.moves(), pick(rules));
            content.replay(&mut board)?;
            let outcome = board.outcome().or(content.claim());
            content.set_up(&mut board)?;
            for ((played, &mv), (observation, mask)) in moves.iter().enumerate().zip(&mut out) {
                let last_moves = moves[..played].iter().rev().copied();
                layout.encoding.write(&board, board.turn(), last_moves, observation);
                layout.fouls.write_mask(&board, mask);
                actions.push(rules.action(mv).map_or(0, i64::from));
                values.push(outcome.map_or(f32::NAN, |outcome| value(&board, outcome)));
                sides.push(board.to_move() as i8);
                games.push(game);
                board.play_move(mv).expect("it has just been replayed");
            }
        }
        Ok::<_, ReplayError>(())
    });
    replayed.map_err(raise::<KinarowError>)?;
    class(py, "Positions")?.call1((
        &**observations,
        &**masks,
        shaped(py, actions, &[rows])?,
        shaped(py, values, &[rows])?,
        shaped(py, sides, &[rows])?,
        shaped(py, games, &[rows])?,
    ))
}
