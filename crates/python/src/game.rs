//! `Game`

use crate::argument::{self, Object, integer, items, shown, text, wrong_type};
use crate::array::{Array, Integers, shaped, top_first};
use crate::error::{IllegalMoveError, KinarowError, PositionError, ReadError, WriteError, raise};
pub(crate) use crate::history::History;
use crate::history::{self, StoredGame};
use crate::pickle::{self, Reduced};
use crate::symmetry;
use crate::value::{instances, names, of_keys, plain};
use kinarow_batch::Fouls;
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{
    ActionError, Board, Explanation, Move, PlayError, Player, Rules, RulesSpec, Setup,
    StandardOpening, Stones, Summary, Symmetry, Winning,
};
use kinarow_record::{Format, Reader, Record};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use std::collections::BTreeSet;

/// One game under any rules, with its history.
///
/// `rules` is a preset such as "tictactoe", "connect4", "gomoku" or "renju", or words such as
/// "7x5,k=4,misere". `moves` is a list of what `play` takes, or one line of text such as "h8 i9".
/// `blocked` names cells that belong to nobody, and that no run passes through.
///
/// Two games are equal if they have the same rules, start and moves. A game changes, so it has no
/// hash: use its `key`.
#[pyclass(module = "kinarow", weakref)]
pub(crate) struct Game(pub(crate) History);

/// A blocked cell in an array.
const BLOCKED: i8 = 3;

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, moves=None, *, blocked=None))]
    fn new(rules: &Object, moves: Option<&Object>, blocked: Option<&Object>) -> PyResult<Self> {
        let mut start = pick(argument::rules(rules)?);
        let blocked = blocked.map_or(Ok(Vec::new()), |cells| argument::cells(cells, "blocked"))?;
        start.block(blocked).map_err(raise::<PositionError>)?;
        let mut game = History::new(start);
        let Some(moves) = moves else { return Ok(Self(game)) };
        if moves.is_instance_of::<PyString>() {
            return of_line(game.into_board(), text(moves, "moves")?).map(Self);
        } else if moves.is_instance_of::<PyBytes>() {
            return Err(wrong_type(moves, "moves", "a list or a str"));
        }
        for (number, mv) in (1..).zip(items(moves, "moves")?) {
            let (mv, py) = (mv?, moves.py());
            play(&mut game, &mv).map_err(|error| {
                if !error.is_instance_of::<KinarowError>(py) {
                    return error;
                }
                PyErr::from_type(error.get_type(py), format!("move {number}: {}", error.value(py)))
            })?;
        }
        Ok(Self(game))
    }

    /// A game that starts from `(height, width)` integers, top row first: 0 is empty, 1 the first
    /// player, 2 or -1 the second, and 3 blocked. Without `to_move`, the stones' counts tell whose move it is.
    #[staticmethod]
    #[pyo3(signature = (rules, board, to_move=None))]
    fn from_array(
        rules: &Object,
        board: &Object,
        #[pyo3(from_py_with = argument::to_move)] to_move: Option<Player>,
    ) -> PyResult<Self> {
        let rules: Rules = argument::rules(rules)?;
        let mut setup = setup_of(rules, board)?;
        setup.to_move = to_move;
        let mut start = pick(rules);
        start.load(&setup).map_err(raise::<PositionError>)?;
        Ok(Self(History::new(start)))
    }

    /// Plays a name such as "h8" or "pass", or an action, which is an integer. Under gravity the
    /// action 0 is the leftmost column, and so are the names "a" and "1".
    ///
    /// A foul can be played, and loses. An illegal move raises IllegalMoveError and changes nothing.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        play(&mut self.0, r#move)
    }

    /// Takes the last move back and returns it; None at the start.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    /// Plays again the move last taken back, and returns it; None if there is none.
    fn redo(&mut self) -> Option<String> {
        self.0.redo().map(|mv| mv.to_string())
    }

    /// The rules, spelt out.
    #[getter]
    fn rules(&self) -> String {
        self.0.board().rules().to_string()
    }

    /// The board's `(height, width)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        argument::shape(self.0.board().rules()).into()
    }

    /// The number of actions: the columns under gravity, or else the cells; and the pass, if any.
    #[getter]
    fn action_count(&self) -> u32 {
        self.0.board().rules().action_count()
    }

    /// The names of the moves so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.0.moves())
    }

    /// The moves so far, as actions.
    #[getter]
    fn actions(&self) -> Vec<u32> {
        self.0.moves().filter_map(|mv| self.0.board().rules().action(mv)).collect()
    }

    /// The names of the blocked cells, by column and then row.
    #[getter]
    fn blocked(&self) -> Vec<String> {
        names(self.0.board().blocked().collect::<BTreeSet<_>>())
    }

    /// "first" or "second".
    #[getter]
    fn to_move(&self) -> String {
        self.0.board().to_move().to_string()
    }

    /// Whether the game is over.
    #[getter]
    fn done(&self) -> bool {
        self.0.board().outcome().is_some()
    }

    /// "first", "second", "draw" or "ongoing".
    #[getter]
    fn result(&self) -> String {
        self.0.verdict().to_string()
    }

    /// Why the game ended: "line", "foul", "full" or "passes". None while it goes on.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.0.board().reason().map(|reason| reason.to_string())
    }

    /// The cells of each line that ended the game.
    #[getter]
    fn lines(&self) -> Vec<Vec<String>> {
        self.0.board().winning_lines().map(|line| names(line.cells())).collect()
    }

    /// The cells where the side to move would lose by a foul, each with its foul. None if that side
    /// has no fouls, or the game is over.
    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &Summary::of(self.0.board()).map_err(raise::<PositionError>)?.forbidden)
    }

    /// The threats: for "first" and "second", the cells where a stone of that side would win at once.
    #[getter]
    fn winning<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &Winning::of(self.0.board()))
    }

    /// What a move would do, as an `Explanation`. It is not played.
    fn explain<'py>(&self, r#move: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, board) = (r#move.py(), self.0.board());
        let explanation = Explanation::of(board, move_of(board, r#move)?)
            .map_err(|cause| illegal(r#move, cause))?;
        let keys = plain(py, &explanation)?;
        keys.set_item("makes", instances(py, "Threat", &explanation.makes)?)?;
        keys.set_item("blocks", instances(py, "Threat", &explanation.blocks)?)?;
        of_keys("Explanation", &keys)
    }

    /// How the game stands, in words for people.
    #[getter]
    fn sentence(&self) -> String {
        self.0.sentence().to_string()
    }

    /// The number of the renju opening that the first three moves make: "D1" to "D13" for the direct ones,
    /// and "I1" to "I13" for the indirect. None if they make none of the 26.
    #[getter]
    fn standard_opening(&self) -> Option<String> {
        StandardOpening::of(&self.0).map(|opening| opening.to_string())
    }

    /// A 64-bit hash of the stones and the turn, but not the rules. It is the same in every release.
    #[getter]
    fn key(&self) -> u64 {
        self.0.board().key()
    }

    /// The names of the ways to turn or flip the board that keep its rules and its blocked cells,
    /// "identity" first.
    #[getter]
    fn symmetries(&self) -> Vec<&'static str> {
        self.0.board().symmetries().map(symmetry::name).collect()
    }

    /// A boolean for each action: whether it is legal. Fouls are left out unless nothing else is
    /// left, or `fouls` is true.
    #[pyo3(signature = (*, fouls=false))]
    fn mask<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::fouls)] fouls: bool,
    ) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, fouls_of(fouls).mask(self.0.board()))
    }

    /// The actions of the `mask`, in rising order.
    #[pyo3(signature = (*, fouls=false))]
    fn legal_actions(&self, #[pyo3(from_py_with = argument::fouls)] fouls: bool) -> Vec<u32> {
        let mask = fouls_of(fouls).mask(self.0.board());
        (0..).zip(mask).filter_map(|(action, is_legal)| is_legal.then_some(action)).collect()
    }

    /// The names of the `legal_actions`.
    #[pyo3(signature = (*, fouls=false))]
    fn legal_moves(&self, #[pyo3(from_py_with = argument::fouls)] fouls: bool) -> Vec<String> {
        let actions = self.legal_actions(fouls).into_iter();
        names(actions.filter_map(|action| self.0.board().move_of_action(action).ok()))
    }

    /// The action of a move's name.
    #[pyo3(signature = (r#move, /))]
    fn action(&self, r#move: &Object) -> PyResult<u32> {
        let (mv, rules) = (move_of(self.0.board(), r#move)?, self.0.board().rules());
        let refusal = || IllegalMoveError::new_err(format!("{mv} is no move of {rules}"));
        rules.action(mv).ok_or_else(refusal)
    }

    /// The name of an action; under gravity, of the cell where its stone would land.
    fn move_of_action(&self, action: &Object) -> PyResult<String> {
        Ok(move_of(self.0.board(), action)?.to_string())
    }

    /// The board as `(height, width)` of int8, top row first: 0 is empty, 1 the first player, 2 the
    /// second, and 3 blocked.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let board = self.0.board();
        let code = |cell| match board.stone(cell) {
            Some(player) => player as i8 + 1,
            None => BLOCKED * i8::from(board.is_blocked(cell)),
        };
        shaped(py, top_first(board.size()).map(code).collect(), &argument::shape(board.rules()))
    }

    /// `(height, width, 2)` booleans, top row first: the stones of the side to move, then the other's.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let board = self.0.board();
        let ([height, width], own) = (argument::shape(board.rules()), board.to_move());
        let planes = |cell| [own, own.opponent()].map(|side| board.stone(cell) == Some(side));
        shaped(py, top_first(board.size()).flat_map(planes).collect(), &[height, width, 2])
    }

    /// A new game, with the start and every move turned or flipped by one of the `symmetries`.
    fn transformed(&self, symmetry: &Object) -> PyResult<Self> {
        self.turned(symmetry::among(self.0.board().symmetries(), symmetry)?)
    }

    /// The game in the one position that all its symmetric positions share, and the symmetry that
    /// leads there. Its `key` stands for them all.
    fn canonical(&self) -> PyResult<(Self, &'static str)> {
        let (_, symmetry) = self.0.board().canonical();
        Ok((self.turned(symmetry)?, symmetry::name(symmetry)))
    }

    /// A drawing, with numbered stones and the winning lines.
    fn to_svg(&self) -> PyResult<String> {
        Ok(history::to_record(&self.0)?.to_svg().map_err(raise::<WriteError>)?.text)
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
        self.0.board() == other.0.board() && self.0.moves().eq(other.0.moves())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game {} after {} moves: {}>", self.rules(), self.0.moves().len(), self.result())
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.to_svg().ok()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce::<Self>(py, &StoredGame::of(&self.0)?)
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        pickle::state::<StoredGame>(version, state)?.into_game().map(Self)
    }
}

impl Game {
    fn turned(&self, symmetry: Symmetry) -> PyResult<Self> {
        let start =
            self.0.start().transformed(symmetry).expect("it is among the position's symmetries");
        let moves = self.0.moves().map(|mv| symmetry::image(symmetry, mv, start.size()));
        let moves: Vec<_> = moves.collect();
        History::from_moves(start, moves).map(Self).map_err(raise::<IllegalMoveError>)
    }
}

/// A copy of a `Game` argument, which other threads cannot change under a search.
pub(crate) fn history(value: &Object) -> PyResult<History> {
    Ok(borrowed(value)?.0.clone())
}

/// The same without the history.
pub(crate) fn board(value: &Object) -> PyResult<AnyBoard> {
    Ok(borrowed(value)?.0.board().clone())
}

fn borrowed<'py>(value: &Object<'py>) -> PyResult<PyRef<'py, Game>> {
    Ok(value.cast::<Game>().map_err(|_| wrong_type(value, "game", "a Game"))?.try_borrow()?)
}

pub(crate) fn fouls_of(are_included: bool) -> Fouls {
    if are_included { Fouls::Included } else { Fouls::LeftOut }
}

/// The move of a name or an action.
#[inline]
pub(crate) fn move_of(board: &impl Board, value: &Object) -> PyResult<Move> {
    if value.is_instance_of::<PyString>() {
        return board.parse_move(text(value, "the move")?).map_err(raise::<IllegalMoveError>);
    }
    let action = integer(value, "a move that is no str")?.unwrap_or(u32::MAX);
    board.move_of_action(action).map_err(|cause| refused(value, cause))
}

#[cold]
fn refused(action: &Object, cause: ActionError) -> PyErr {
    IllegalMoveError::new_err(format!("action {}: {cause}", shown(action)))
}

#[inline]
fn play(game: &mut History, value: &Object) -> PyResult<()> {
    game.play(move_of(game.board(), value)?).map(drop).map_err(|cause| illegal(value, cause))
}

fn illegal(value: &Object, cause: PlayError) -> PyErr {
    if value.is_instance_of::<PyString>() {
        raise::<IllegalMoveError>(cause)
    } else {
        refused(value, cause.into())
    }
}

fn of_line(start: AnyBoard, line: &str) -> PyResult<History> {
    if line.trim().is_empty() {
        return Ok(History::new(start));
    }
    let reader = Reader::new(line.as_bytes())
        .with_rules(RulesSpec::from(start.rules()))
        .with_blocked(start.blocked());
    let records: Result<Vec<Record>, _> = reader.with_format(Format::Moves).take(2).collect();
    match &records.map_err(raise::<ReadError>)?[..] {
        [record] if let [warning, ..] = record.warnings() => Err(raise::<ReadError>(warning)),
        [record] => record.to_game(start).map_err(raise::<IllegalMoveError>),
        _ => Err(KinarowError::new_err("moves must be one game; kinarow.parse reads several")),
    }
}

fn setup_of(rules: Rules, board: &Object) -> PyResult<Setup> {
    let shape = argument::shape(rules);
    let refuse = |index: usize, value: &dyn std::fmt::Display| {
        let (row, col) = (index / shape[1], index % shape[1]);
        PositionError::new_err(format!(
            "board[{row}, {col}] is {value}: expected 0, 1, 2 or -1, and 3 for blocked"
        ))
    };
    let codes: Vec<i8> = Integers::new(board, "board")?.with_shape(&shape)?.values(refuse)?;
    if codes.contains(&2) && codes.contains(&-1) {
        return Err(PositionError::new_err("the board has both 2 and -1 for the second player"));
    }
    let mut setup = Setup::new(rules.size());
    for (index, (cell, code)) in top_first(rules.size()).zip(codes).enumerate() {
        let placed = match code {
            0 => continue,
            1 => setup.stones.place(cell, Player::First),
            2 | -1 => setup.stones.place(cell, Player::Second),
            BLOCKED => setup.stones.block(cell),
            _ => return Err(refuse(index, &code)),
        };
        placed.map_err(raise::<PositionError>)?;
    }
    Ok(setup)
}
