//! `LineGame`

use crate::argument::{Object, flag, integer, items, shown, within};
use crate::error::{IllegalMoveError, RulesError, raise};
use crate::pickle::{self, Reduced};
use kinarow_core::spans::MAX_LENGTH;
use kinarow_core::{LineGame as Game, LineGameError};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A game of so many numbered `cells` and the `lines` that win, with its history.
///
/// The sides take empty cells in turn, and the first to hold a whole line wins. A full board is a draw.
/// There may be 65,535 cells, 255 in a line, and 4,194,304 in all lines together. `LineGame.box` makes
/// the lines of 4x4x4 and its like.
///
/// Two games are equal if they have the same cells, lines, gravity and moves.
#[pyclass(module = "kinarow", weakref)]
pub(crate) struct LineGame(pub(crate) Game);

#[pymethods]
impl LineGame {
    #[new]
    fn new(cells: &Object, lines: &Object) -> PyResult<Self> {
        let (cells, mut failure) = (integer(cells, "cells")?.unwrap_or(0), None);
        // The lines are taken one by one, so that an endless supply meets the limits.
        let lines = items(lines, "lines")?.enumerate().map_while(|(number, line)| {
            line.and_then(|line| line_of(&line, number)).map_err(|error| failure = Some(error)).ok()
        });
        let game = Game::new(cells, lines).map_err(raise::<RulesError>)?;
        failure.map_or(Ok(Self(game)), Err)
    }

    /// A box with the sides in `shape`, won by `k` cells in a row along any direction. A cell's number is
    /// its place in C order. With `gravity`, a cell can be played once the cell before it on the first
    /// axis is taken.
    #[staticmethod]
    #[pyo3(name = "box", signature = (shape, k, *, gravity=false))]
    fn new_box(
        shape: &Object,
        k: &Object,
        #[pyo3(from_py_with = gravity)] gravity: bool,
    ) -> PyResult<Self> {
        const MAX_AXES: usize = 64;
        let side = |side: PyResult<Object>| within(&side?, "a side", 1..=Game::MAX_CELLS);
        let sides: Vec<_> =
            items(shape, "shape")?.take(MAX_AXES + 1).map(side).collect::<PyResult<_>>()?;
        if sides.len() > MAX_AXES {
            return Err(RulesError::new_err(format!("a shape has at most {MAX_AXES} axes")));
        }
        let k = integer(k, "k")?.ok_or(LineGameError::K).map_err(raise::<RulesError>)?;
        let game = Game::new_box(&sides, k).map_err(raise::<RulesError>)?;
        Ok(Self(if gravity { game.with_gravity() } else { game }))
    }

    /// Takes a cell for the side to move. An illegal move raises IllegalMoveError and changes nothing.
    #[pyo3(signature = (cell, /))]
    fn play(&mut self, cell: &Object) -> PyResult<()> {
        let refusal = || IllegalMoveError::new_err(format!("there is no cell {}", shown(cell)));
        self.0
            .play(integer(cell, "the cell")?.ok_or_else(refusal)?)
            .map(drop)
            .map_err(raise::<IllegalMoveError>)
    }

    /// Takes the last move back and returns it; None at the start.
    fn undo(&mut self) -> Option<u32> {
        self.0.undo()
    }

    /// Plays again the move last taken back, and returns it; None if there is none.
    fn redo(&mut self) -> Option<u32> {
        self.0.redo()
    }

    /// The cells that can be played, in rising order.
    fn legal_actions(&self) -> Vec<u32> {
        self.0.legal_cells().collect()
    }

    /// A box's sides; for another game, its number of cells alone.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.shape())
    }

    /// The number of cells.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.cell_count()
    }

    /// Whether stones fall along the first axis.
    #[getter]
    fn gravity(&self) -> bool {
        self.0.has_gravity()
    }

    /// The cells of each line that wins.
    #[getter]
    fn lines(&self) -> Vec<Vec<u32>> {
        self.0.lines().map(Into::into).collect()
    }

    /// Those of the `lines` that ended the game.
    #[getter]
    fn winning_lines(&self) -> Vec<Vec<u32>> {
        self.0.winning_lines().map(Into::into).collect()
    }

    /// The moves so far.
    #[getter]
    fn moves(&self) -> Vec<u32> {
        self.0.moves().into()
    }

    /// "first" or "second".
    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    /// Whether the game is over.
    #[getter]
    fn done(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// "first", "second", "draw" or "ongoing".
    #[getter]
    fn result(&self) -> String {
        self.0.verdict().to_string()
    }

    /// The cells as int8 in the game's `shape`: 0 is empty, 1 the first player and 2 the second.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let code = |cell| self.0.stone(cell).map_or(0, |player| player as i8 + 1);
        let cells = PyArray1::from_iter(py, (0..self.0.cell_count() as u32).map(code));
        cells.call_method1("reshape", (self.shape(py)?,))
    }

    /// A game that goes on by itself, with the same history.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.copy()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0 && self.0.moves() == other.0.moves()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (cells, lines, moves) =
            (self.0.cell_count(), self.0.lines().len(), self.0.moves().len());
        format!(
            "<LineGame of {cells} cells and {lines} lines after {moves} moves: {}>",
            self.result()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce::<Self>(py, &self.0)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        pickle::state(version, state).map(Self)
    }
}

fn gravity(value: &Object) -> PyResult<bool> {
    flag(value, "gravity")
}

fn line_of(line: &Object, number: usize) -> PyResult<Vec<u32>> {
    let cell = |cell: PyResult<Object>| {
        let cell = cell?;
        let refusal =
            || RulesError::new_err(format!("line {number} has {}, which is no cell", shown(&cell)));
        integer(&cell, format_args!("a cell of line {number}"))?.ok_or_else(refusal)
    };
    items(line, &format!("line {number}"))?.take(MAX_LENGTH + 1).map(cell).collect()
}
