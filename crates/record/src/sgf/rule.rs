//! The rules that `RU`, or a table's column, names. No two programs agree on how.

use crate::error::ReadError;
use crate::gomocup::GomocupRule;
use crate::league;
use crate::text::strip_prefix_ignoring_case;
use kinarow_core::{Rules, RulesErrorKind, RulesSpec, Size};
use std::cell::RefCell;

/// Renju's tools name the opening rule, as in `Taraguchi-10`.
const RENJU_OPENINGS: [&str; 7] =
    ["RIF", "Yamaguchi", "Taraguchi", "Soosyrv", "Soosõrv", "Sakata", "Tarannikov"];

struct Parsed {
    name: String,
    default: Rules,
    size: Option<Size>,
    rules: Option<Rules>,
}

thread_local! {
    /// The last question that [`parse`] could answer, and the answer. A file's games mostly have one
    /// rule, and parsing it takes longer than reading their moves.
    static LAST: RefCell<Option<Parsed>> = const { RefCell::new(None) };
}

/// `default` gives what a rules string leaves out. An unknown name is `None`, but a rules string
/// with a slip in it is an error.
pub(crate) fn parse(
    name: &str,
    default: Rules,
    size: Option<Size>,
) -> Result<Option<Rules>, ReadError> {
    LAST.with_borrow_mut(|last| match last {
        Some(known) if (&*known.name, known.default, known.size) == (name, default, size) => {
            Ok(known.rules)
        }
        _ => {
            let rules = parse_anew(name, default, size)?;
            *last = Some(Parsed { name: name.into(), default, size, rules });
            Ok(rules)
        }
    })
}

fn parse_anew(name: &str, default: Rules, size: Option<Size>) -> Result<Option<Rules>, ReadError> {
    match name.parse::<RulesSpec>() {
        Ok(spec) => {
            let is_tictactoe = size == Some(Rules::TICTACTOE.size());
            let k = if is_tictactoe { Rules::TICTACTOE.k() } else { default.k() };
            let complete = |size| spec.complete(size, Some(k));
            let rules = complete(size).or_else(|_| complete(size.or(Some(default.size()))));
            rules.map(Some).map_err(ReadError::rules)
        }
        Err(error) if matches!(error.kind(), RulesErrorKind::Limit(_)) || has_changes(name) => {
            Err(ReadError::rules(error))
        }
        Err(_) => Ok(foreign(name)),
    }
}

/// The rules that another program means by a name, on 15x15.
pub(crate) fn foreign(name: &str) -> Option<Rules> {
    let is_opening = |opening| {
        strip_prefix_ignoring_case(name, opening)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    if let Ok(number) = name.parse() {
        GomocupRule::from_number(number).map(GomocupRule::rules)
    } else if has_changes(name) {
        None
    } else if RENJU_OPENINGS.into_iter().any(is_opening) {
        Some(Rules::RENJU)
    } else {
        league::rules(strip_prefix_ignoring_case(name, "basicrule").unwrap_or(name))
    }
}

/// Whether a name is meant as a rules string, as `caro,misère` and `standard misere` are, so that
/// its first word does not say all.
fn has_changes(name: &str) -> bool {
    let is_change = |word: &str| {
        let is_bare = |spec: RulesSpec| !spec.names_game() && spec.size().is_none();
        word.parse().is_ok_and(|spec| is_bare(spec) || word.contains('='))
    };
    name.split_once(',').is_some_and(|(first, _)| first.parse::<RulesSpec>().is_ok())
        || name.split([' ', ',', ';']).any(is_change)
}
