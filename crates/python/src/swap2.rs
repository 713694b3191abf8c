//! `Swap2`

use crate::argument::{self, Object, shown, text};
use crate::error::{IllegalMoveError, RulesError, raise};
use crate::history::StoredGame;
use crate::pickle::{self, Reduced};
use crate::tree::{GameTree, step_of};
use crate::value::names;
use kinarow_core::{Board, Choice, GameTree as Tree, Opening, Step, StepError};
use pyo3::prelude::*;
use serde::Deserialize;

/// A `GameTree` that opens by swap2 and keeps to one line, with `undo` and `redo` as in a `Game`.
///
/// The opener places three stones. The other takes "black" or "white", or chooses to "place" two
/// more and leaves the choice of colour to the opener. Then play goes on as ever.
#[pyclass(module = "kinarow", extends = GameTree)]
pub(crate) struct Swap2;

#[pymethods]
impl Swap2 {
    #[new]
    fn new(rules: &Object) -> PyResult<PyClassInitializer<Self>> {
        let tree = Tree::new(argument::rules(rules)?).with_opening(Opening::Swap2);
        tree.map(Self::of).map_err(raise::<RulesError>)
    }

    /// As `GameTree.play`, but what could be redone is forgotten.
    #[pyo3(signature = (step, /))]
    fn play(mut this: PyRefMut<'_, Self>, step: &Object) -> PyResult<()> {
        let tree = &mut this.as_super().0;
        tree.overwrite(step_of(tree, step)?).map_err(raise::<IllegalMoveError>)
    }

    /// Makes one of the `choices`.
    fn choose(mut this: PyRefMut<'_, Self>, choice: &Object) -> PyResult<()> {
        let chosen = text(choice, "choice")?.parse::<Choice>();
        chosen
            .and_then(|chosen| this.as_super().0.overwrite(chosen))
            .map_err(|cause| IllegalMoveError::new_err(format!("`{}`: {cause}", shown(choice))))
    }

    /// The choices so far.
    #[getter]
    fn made(this: PyRef<'_, Self>) -> Vec<String> {
        names(this.as_super().0.path().into_iter().filter_map(Step::as_choice))
    }

    /// Takes back the last choice or move, and says whose it was; None at the start.
    fn undo(mut this: PyRefMut<'_, Self>) -> Option<String> {
        let tree = this.as_super();
        tree.0.back().map(|_| tree.seat_to_act())
    }

    /// Makes again what was last taken back, and says whose it was; None if there is nothing.
    fn redo(mut this: PyRefMut<'_, Self>) -> Option<String> {
        let tree = this.as_super();
        let seat = tree.seat_to_act();
        tree.0.forward().map(|_| seat)
    }

    fn __reduce__<'py>(this: PyRef<'py, Self>) -> PyResult<Reduced<'py>> {
        pickle::reduce_as::<Self>(this.py(), 2, &this.as_super().0)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Py<Self>> {
        let tree = match pickle::version_up_to(2, version)? {
            1 => pickle::parse::<Version1>(state)?.into_tree()?,
            _ => pickle::parse(state)?,
        };
        Py::new(state.py(), Self::of(tree))
    }
}

impl Swap2 {
    fn of(tree: Tree) -> PyClassInitializer<Self> {
        PyClassInitializer::from(GameTree(tree)).add_subclass(Self)
    }
}

/// The game with all redone, and how many choices and moves to undo again.
#[derive(Deserialize)]
struct Version1 {
    game: StoredGame,
    made: Vec<String>,
    undone: usize,
}

impl Version1 {
    fn into_tree(self) -> PyResult<Tree> {
        let game = self.game.into_game()?;
        let replay = || -> Result<Tree, StepError> {
            let mut tree = Tree::new(game.board().rules()).with_opening(Opening::Swap2)?;
            let mut made = self.made.iter().map(|choice| choice.parse::<Choice>());
            for mv in game.moves() {
                tree.play(mv)?;
                if let Some(choice) = (!tree.choices().is_empty()).then(|| made.next()).flatten() {
                    tree.play(choice?)?;
                }
            }
            tree.back_to(tree.cursor().depth().saturating_sub(self.undone));
            Ok(tree)
        };
        replay().map_err(pickle::damaged)
    }
}
