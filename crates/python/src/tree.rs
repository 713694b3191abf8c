//! `GameTree`

use crate::argument::{self, Object, items, one_of, optional, shown, text, wrong_type};
use crate::error::{IllegalMoveError, KinarowError, RulesError, raise};
use crate::game::{Game, move_of};
use crate::history::on_fast_board;
use crate::pickle::{self, Reduced};
use crate::value::names;
use kinarow_core::{
    Board, EndedBy, Ending, GameTree as Tree, Mark, Opening, Outcome, Player, Seat, Step,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A game with its variations, comments and ending, and a cursor. Every step is checked.
///
/// `rules` are as for a `Game`; or give a `Game`, whose start and moves it takes. `opening` is
/// "swap2", "soosyrv-8" or "taraguchi-10". A step is a move, or in an opening a choice or an offer.
///
/// Two trees are equal if their starts, openings, nodes, main lines and cursors are.
#[pyclass(module = "kinarow", subclass, weakref)]
pub(crate) struct GameTree(pub(crate) Tree);

#[pymethods]
impl GameTree {
    #[new]
    #[pyo3(signature = (rules, *, opening=None))]
    fn new(rules: &Object, opening: Option<&Object>) -> PyResult<Self> {
        let tree = match rules.cast::<Game>() {
            Ok(game) => Tree::from_game(&game.try_borrow()?.0),
            Err(_) => Tree::new(argument::rules(rules)?),
        };
        let Some(opening) = opening else { return Ok(Self(tree)) };
        let opening: Opening = text(opening, "opening")?.parse().map_err(raise::<RulesError>)?;
        tree.with_opening(opening).map(Self).map_err(raise::<RulesError>)
    }

    /// Enters the child with this step, and adds it if it is new. It takes what `Game.play` does, or
    /// one of the `choices`. While offers are due, a cell is an offer.
    #[pyo3(signature = (step, /))]
    fn play(&mut self, step: &Object) -> PyResult<()> {
        self.0.play(step_of(&self.0, step)?).map_err(raise::<IllegalMoveError>)
    }

    /// Goes to the parent, and returns the step that it leaves; None at the root.
    fn back(&mut self) -> Option<String> {
        self.0.back().map(|step| step.to_string())
    }

    /// Enters the first child, and returns its step; None if there is no child.
    fn forward(&mut self) -> Option<String> {
        self.0.forward().map(|step| step.to_string())
    }

    /// Plays these steps from the root, such as an earlier `path`, or the `main_line`.
    fn go_to(&mut self, path: &Object) -> PyResult<()> {
        if path.is_instance_of::<PyString>() {
            return Err(wrong_type(path, "path", "a list of steps"));
        }
        let step = |step: PyResult<Object>| {
            text(&step?, "a step")?.parse().map_err(raise::<IllegalMoveError>)
        };
        let steps: Vec<Step> = items(path, "path")?.map(step).collect::<PyResult<_>>()?;
        self.0.go_to(steps).map_err(raise::<IllegalMoveError>)
    }

    /// Makes the line through the cursor the main one.
    fn promote(&mut self) {
        self.0.promote();
    }

    /// Deletes the node at the cursor and all below it. The cursor goes to its parent.
    fn delete(&mut self) -> PyResult<()> {
        self.0.delete().map(drop).ok_or_else(|| KinarowError::new_err("the root cannot be deleted"))
    }

    /// Ends the main line at the cursor; what follows stays, as analysis. `claim` is "first", "second",
    /// "draw" or None, and `ended_by` "resignation", "time", "forfeit", "agreement" or None.
    #[pyo3(signature = (claim=None, ended_by=None))]
    fn end(&mut self, claim: Option<&Object>, ended_by: Option<&Object>) -> PyResult<()> {
        self.0.set_ending(ending(claim, ended_by)?);
        self.0.end_here();
        Ok(())
    }

    /// The steps from the root to the cursor.
    #[getter]
    fn path(&self) -> Vec<String> {
        names(self.0.path())
    }

    /// The steps that follow the cursor, the main line first.
    #[getter]
    fn children(&self) -> Vec<String> {
        names(self.0.children())
    }

    /// The steps of the game itself.
    #[getter]
    fn main_line(&self) -> Vec<String> {
        names(self.0.last().path())
    }

    /// The comment at the cursor. Set it to replace it, or to None to remove it.
    #[getter]
    fn comment(&self) -> Option<&str> {
        self.0.comment()
    }

    #[setter]
    fn set_comment(&mut self, comment: &Object) -> PyResult<()> {
        optional(comment, |comment| text(comment, "comment"))
            .map(|comment| self.0.set_comment(comment))
    }

    /// The mark at the cursor: "!!", "!", "!?", "?!", "?", "??" or None. It can be set.
    #[getter]
    fn mark(&self) -> Option<&'static str> {
        self.0.cursor().mark().map(Mark::symbol)
    }

    #[setter]
    fn set_mark(&mut self, mark: &Object) -> PyResult<()> {
        let marks: Vec<_> = Mark::ALL.iter().map(|&mark| (mark.symbol(), mark)).collect();
        optional(mark, |mark| one_of(mark, "mark", &marks)).map(|mark| self.0.set_mark(mark))
    }

    /// The result that the game was given: "first", "second", "draw" or None.
    #[getter]
    fn claim(&self) -> Option<String> {
        self.0.last().ending().map(|ending| ending.claim.to_string())
    }

    /// How: "resignation", "time", "forfeit", "agreement" or None.
    #[getter]
    fn ended_by(&self) -> Option<&'static str> {
        self.0.last().ending()?.ended_by.map(EndedBy::name)
    }

    /// The rules, spelt out.
    #[getter]
    fn rules(&self) -> String {
        self.0.board().rules().to_string()
    }

    /// How the game stands at the cursor, in words for people.
    #[getter]
    fn sentence(&self) -> String {
        self.0.sentence().to_string()
    }

    /// A new `Game` with the moves up to the cursor.
    fn to_game(&self) -> PyResult<Game> {
        on_fast_board(self.0.game()).map(Game)
    }

    /// The opening rule, or None.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        self.0.opening().map(Opening::name)
    }

    /// Who is to choose, offer or move: "opener", who begins as black, or "other".
    #[getter]
    pub(crate) fn seat_to_act(&self) -> String {
        self.0.seat_to_act().to_string()
    }

    /// What that seat must choose among; nothing if it is to name a cell.
    #[getter]
    fn choices(&self) -> Vec<String> {
        names(self.0.choices())
    }

    /// How many stones, of both colours, that seat still places before a choice of colour.
    #[getter]
    fn stones_to_place(&self) -> usize {
        self.0.stones_to_place()
    }

    /// How many offers that seat still makes.
    #[getter]
    fn offers_to_make(&self) -> usize {
        self.0.offers_to_make()
    }

    /// The cells offered so far, until white has picked one.
    #[getter]
    fn offers(&self) -> Vec<String> {
        names(self.0.offers())
    }

    /// The side that a seat ends up with: "first" (black) or "second". None while a swap may still come.
    fn colour(&self, seat: &Object) -> PyResult<Option<String>> {
        let seat = one_of(seat, "seat", &[("opener", Seat::Opener), ("other", Seat::Other)])?;
        Ok(self.0.colour(seat).map(|side| side.to_string()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __str__(&self) -> String {
        self.0.board().to_string()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (class, tree) = (this.get_type().name()?, this.try_borrow()?);
        let (rules, depth, seat) = (tree.rules(), tree.0.cursor().depth(), tree.seat_to_act());
        Ok(format!("<{class} {rules} after {depth} steps: {seat} to act>"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce::<Self>(py, &self.0)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        pickle::state(version, state).map(Self)
    }
}

/// A copy of a `GameTree` argument.
pub(crate) fn copy_of(value: &Object) -> PyResult<Tree> {
    Ok(value
        .cast::<GameTree>()
        .map_err(|_| wrong_type(value, "tree", "a GameTree"))?
        .try_borrow()?
        .0
        .clone())
}

/// The step of a name, an action, or a declared number.
pub(crate) fn step_of(tree: &Tree, value: &Object) -> PyResult<Step> {
    if value.is_instance_of::<PyString>() {
        tree.parse_step(text(value, "the step")?).map_err(raise::<IllegalMoveError>)
    } else if let Some(&choice) =
        tree.choices().iter().find(|choice| choice.to_string() == shown(value))
    {
        Ok(choice.into())
    } else {
        move_of(tree.board(), value).map(Step::Move)
    }
}

pub(crate) fn ending(
    claim: Option<&Object>,
    ended_by: Option<&Object>,
) -> PyResult<Option<Ending>> {
    let ways: Vec<_> = EndedBy::ALL.iter().map(|&way| (way.name(), way)).collect();
    let ended_by = ended_by.map(|way| one_of(way, "ended_by", &ways)).transpose()?;
    let [first, second] = Player::ALL.map(Outcome::Win);
    let claims = [("first", first), ("second", second), ("draw", Outcome::Draw)];
    match claim.map(|claim| one_of(claim, "claim", &claims)).transpose()? {
        None if ended_by.is_some() => {
            Err(KinarowError::new_err("ended_by needs a claim, to say who won"))
        }
        claim => Ok(claim.map(|claim| Ending { claim, ended_by })),
    }
}
