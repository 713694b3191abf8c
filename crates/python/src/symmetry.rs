//! Symmetries by name, and as the orders in which `_symmetry.py` takes an array's values.

use crate::argument::{self, Object, one_of};
use crate::array::{Array, shaped, top_first};
use kinarow_core::{Cell, Move, Rules, Size, Symmetry};
use pyo3::prelude::*;

pub(crate) fn name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::Identity => "identity",
        Symmetry::Mirror => "mirror",
        Symmetry::Flip => "flip",
        Symmetry::HalfTurn => "half_turn",
        Symmetry::Transpose => "transpose",
        Symmetry::AntiTranspose => "anti_transpose",
        Symmetry::TurnRight => "turn_right",
        Symmetry::TurnLeft => "turn_left",
    }
}

/// The symmetry with this name, if the rules have it.
pub(crate) fn of(rules: Rules, value: &Object) -> PyResult<Symmetry> {
    among(rules.symmetries(), value)
}

pub(crate) fn among(
    symmetries: impl Iterator<Item = Symmetry>,
    value: &Object,
) -> PyResult<Symmetry> {
    let choices: Vec<_> = symmetries.map(|symmetry| (name(symmetry), symmetry)).collect();
    one_of(value, "symmetry", &choices)
}

pub(crate) fn image(symmetry: Symmetry, mv: Move, size: Size) -> Move {
    mv.cell().and_then(|cell| symmetry.apply(cell, size)).map_or(mv, Move::Place)
}

/// For each cell, and for each action, the one that a symmetry takes to it.
#[pyfunction]
pub(crate) fn sources<'py>(
    rules: &Object<'py>,
    symmetry: &Object,
) -> PyResult<(Array<'py, u32>, Array<'py, u32>)> {
    let (py, rules) = (rules.py(), argument::rules::<Rules>(rules)?);
    let (back, size) = (of(rules, symmetry)?.inverse(), rules.size());
    let place = |cell: Cell| {
        Some(u32::from(size.row_from_top(cell)?) * u32::from(size.width()) + u32::from(cell.col))
    };
    let cells = top_first(size).filter_map(|cell| place(back.apply(cell, size)?)).collect();
    let mut actions: Vec<_> = (0..rules.action_count()).collect();
    for mv in size.cells().map(Move::Place) {
        if let Some((to, from)) = rules.action(mv).zip(rules.action(image(back, mv, size))) {
            actions[to as usize] = from;
        }
    }
    let count = actions.len();
    Ok((shaped(py, cells, &[size.area()])?, shaped(py, actions, &[count])?))
}
