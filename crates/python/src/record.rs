//! `Record`

use crate::argument::{Object, items, optional, text, within, wrong_type};
use crate::error::{KinarowError, WriteError, raise};
use crate::game::Game;
use crate::history::{self, History};
use crate::pickle::{self, Reduced};
use crate::tree::{self, GameTree, ending};
use crate::value::names;
use kinarow_bench::pick;
use kinarow_core::{Board, EndedBy, Player, Reason, Verdict};
use kinarow_record::{Format, Reader, Record as Content, ReplayError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A game as a file tells it: with names, a claimed result, and whatever else the file held, such as
/// variations. It never changes.
///
/// `read` and `parse` give records. To make one, give a `Game` or a `GameTree`, and perhaps the `names`
/// of the first and the second player, a `claim` ("first", "second" or "draw") and how the game was
/// `ended_by`: "resignation", "time", "forfeit" or "agreement".
///
/// Two records are equal if their rules, start, moves, names, ending, event, date and comments are.
#[pyclass(module = "kinarow", frozen, weakref)]
pub(crate) struct Record {
    /// It is a legal game.
    pub(crate) content: Content,
    result: (Verdict, Option<Reason>),
    /// The name of the file that it was read from, or "".
    #[pyo3(get)]
    pub(crate) source: String,
    /// Its place in that file, from 1; None if it was not read.
    #[pyo3(get)]
    pub(crate) number: Option<usize>,
    /// What the reader had to assume about this game.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    content: Content,
    source: String,
    number: Option<usize>,
    warnings: Vec<String>,
}

/// The game as text in one of the formats.
#[derive(Deserialize)]
struct Version1 {
    format: String,
    text: String,
    source: String,
    number: Option<usize>,
    warnings: Vec<String>,
    /// As it was given: SGF spells it its own way.
    date: Option<String>,
}

impl Version1 {
    fn upgrade(self) -> PyResult<StoredRecord> {
        let Self { format, text, source, number, warnings, date } = self;
        let mut reader = Reader::new(text.as_bytes())
            .with_format(format.parse::<Format>().map_err(pickle::damaged)?);
        let mut content =
            reader.next().expect("a reader gives at least one item").map_err(pickle::damaged)?;
        if let Some(date) = date {
            let event = content.event().unwrap_or_default().to_owned();
            content = content.with_occasion(&event, &date);
        }
        Ok(StoredRecord { content, source, number, warnings })
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, names=None, claim=None, ended_by=None, event=None, date=None))]
    fn new(
        game: &Object,
        names: Option<&Object>,
        claim: Option<&Object>,
        ended_by: Option<&Object>,
        event: Option<&Object>,
        date: Option<&Object>,
    ) -> PyResult<Self> {
        let [event, date] = [(event, "event"), (date, "date")]
            .map(|(value, name)| value.map_or(Ok(""), |value| text(value, name)));
        let mut content = of_game_or_tree(game)?.with_occasion(event?, date?);
        for (player, name) in Player::ALL.into_iter().zip(names.map_or(Ok(Vec::new()), pair)?) {
            let name = optional(&name, |name| text(name, "a name"))?;
            content = content.with_name(player, name.unwrap_or_default());
        }
        let content = ending(claim, ended_by)?.into_iter().fold(content, Content::with_claim);
        Self::of(content, "", None).map_err(raise::<WriteError>)
    }

    /// The rules, spelt out.
    #[getter]
    fn rules(&self) -> String {
        self.content.rules().to_string()
    }

    /// The names of the moves; of an SGF game, its main line. A picture has none.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.content.moves())
    }

    /// The names of the blocked cells, by column and then row.
    #[getter]
    fn blocked(&self) -> Vec<String> {
        names(self.content.blocked().collect::<BTreeSet<_>>())
    }

    /// What the stones show: "first", "second", "draw" or "ongoing".
    #[getter]
    fn result(&self) -> String {
        self.result.0.to_string()
    }

    /// Why the game ended: "line", "foul", "full" or "passes". None if it did not.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.result.1.map(|reason| reason.to_string())
    }

    /// The result that the file states: "first", "second", "draw" or None. It never decides.
    #[getter]
    fn claim(&self) -> Option<String> {
        self.content.claim().map(|claim| claim.to_string())
    }

    /// How the game ended away from the board: "resignation", "time", "forfeit", "agreement" or None.
    #[getter]
    fn ended_by(&self) -> Option<&'static str> {
        self.content.ended_by().map(EndedBy::name)
    }

    /// The names of the first player (black) and the second (white). Either may be None.
    #[getter]
    fn names(&self) -> (Option<&str>, Option<&str>) {
        Player::ALL.map(|player| self.content.name(player)).into()
    }

    /// The tournament or other occasion, or None.
    #[getter]
    fn event(&self) -> Option<&str> {
        self.content.event()
    }

    /// The date as the file gives it, or None.
    #[getter]
    fn date(&self) -> Option<&str> {
        self.content.date()
    }

    /// The comments on the main line, in order.
    #[getter]
    fn comments(&self) -> Vec<String> {
        self.content.comments()
    }

    /// A new `Game`, after the last move.
    fn to_game(&self) -> PyResult<Game> {
        to_game(&self.content).map(Game)
    }

    /// A new `GameTree` with the game's variations, comments, opening and ending. Its cursor is at the root.
    fn tree(&self) -> PyResult<GameTree> {
        self.content.tree().map(GameTree).map_err(raise::<KinarowError>)
    }

    /// The record with another tree from the same start. The tree's main line and ending become the
    /// record's moves and claim; the names and other properties stay.
    fn with_tree(&self, tree: &Object) -> PyResult<Self> {
        self.edited(
            self.content.clone().with_tree(&tree::copy_of(tree)?).map_err(raise::<KinarowError>)?,
        )
    }

    /// The record as it stood after so many moves. It loses its claim if that leaves moves out.
    fn at(&self, moves: &Object) -> PyResult<Self> {
        let moves = within(moves, "moves", 0..=self.content.moves().len())?;
        self.edited(self.content.clone().at(moves).map_err(raise::<WriteError>)?)
    }

    /// A drawing, with numbered stones, the winning lines, the names and the result.
    fn to_svg(&self) -> PyResult<String> {
        Ok(self.content.to_svg().map_err(raise::<WriteError>)?.text)
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.to_svg().ok()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.content.moves())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Record {} of {} moves: {}>",
            self.rules(),
            self.content.moves().len(),
            self.result()
        )
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Object) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let (content, source, warnings) =
            (self.content.clone(), self.source.clone(), self.warnings.clone());
        pickle::reduce_as::<Self>(
            py,
            2,
            &StoredRecord { content, source, number: self.number, warnings },
        )
    }

    #[staticmethod]
    fn _unpickle(version: &Object, state: &Object) -> PyResult<Self> {
        let StoredRecord { content, source, number, warnings } =
            match pickle::version_up_to(2, version)? {
                1 => pickle::parse::<Version1>(state)?.upgrade()?,
                _ => pickle::parse(state)?,
            };
        Ok(Self { warnings, ..Self::of(content, &source, number).map_err(pickle::damaged)? })
    }
}

impl Record {
    /// Fails unless the game is legal.
    pub(crate) fn of(
        content: Content,
        source: &str,
        number: Option<usize>,
    ) -> Result<Self, ReplayError> {
        let mut end = pick(content.rules());
        content.replay(&mut end)?;
        let assumed = "no rule is stated; taken as gomoku, unless you give rules";
        let mut warnings = names(content.warnings());
        warnings.extend(content.is_rule_assumed().then(|| assumed.into()));
        Ok(Self {
            content,
            result: (end.outcome().into(), end.reason()),
            source: source.into(),
            number,
            warnings,
        })
    }

    fn edited(&self, content: Content) -> PyResult<Self> {
        let edited = Self::of(content, &self.source, self.number).map_err(raise::<WriteError>)?;
        Ok(Self { warnings: self.warnings.clone(), ..edited })
    }

    fn facts(&self) -> impl PartialEq {
        let content = &self.content;
        // Set-ups that differ in whether they state the side to move may be the same position.
        let start = content.setup().and_then(|_| to_game(content).ok()).map(|game| game.start());
        let game = (content.rules(), start, content.moves());
        (game, self.names(), content.ending(), self.event(), self.date(), self.comments())
    }
}

pub(crate) fn to_game(content: &Content) -> PyResult<History> {
    content.to_game(pick(content.rules())).map_err(raise::<KinarowError>)
}

fn of_game_or_tree(value: &Object) -> PyResult<Content> {
    if let Ok(tree) = value.cast::<GameTree>() {
        return Content::from_tree(&tree.try_borrow()?.0).map_err(raise::<WriteError>);
    }
    let game =
        value.cast::<Game>().map_err(|_| wrong_type(value, "game", "a Game or a GameTree"))?;
    history::to_record(&game.try_borrow()?.0)
}

/// The content of a `Record`, or of a record of anything that one is made of.
pub(crate) fn content(value: &Object) -> PyResult<Content> {
    match value.cast::<Record>() {
        Ok(record) => Ok(record.get().content.clone()),
        Err(_) => of_game_or_tree(value),
    }
}

fn pair<'py>(names: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    let pair: Vec<_> = items(names, "names")?.take(3).collect::<PyResult<_>>()?;
    if pair.len() != 2 || names.is_instance_of::<PyString>() {
        return Err(KinarowError::new_err(
            "names must be two: the first player's and the second's",
        ));
    }
    Ok(pair)
}
