//! The rules that `RU` names. No two programs agree on how.

use crate::error::ReadError;
use crate::gomocup::GomocupRule;
use crate::league;
use crate::read::choose_rules;
use crate::text::strip_prefix_ignoring_case;
use kinarow_core::{Rules, RulesErrorKind, RulesSpec, Size};

/// Renju's tools name the opening rule, as in `Taraguchi-10`.
const RENJU_OPENINGS: [&str; 7] =
    ["RIF", "Yamaguchi", "Taraguchi", "Soosyrv", "Soosõrv", "Sakata", "Tarannikov"];

/// `default` gives what a rules string leaves out. An unknown name is `None`.
pub(crate) fn parse(
    name: &str,
    default: Rules,
    size: Option<Size>,
) -> Result<Option<Rules>, ReadError> {
    match name.parse::<RulesSpec>() {
        Ok(spec) => choose_rules(Some(spec), default, size).map(Some),
        Err(error) if matches!(error.kind(), RulesErrorKind::Limit(_)) => {
            Err(ReadError::rules(error))
        }
        Err(_) if name.is_empty() => Ok(Some(default)),
        Err(_) => Ok(foreign(name)),
    }
}

/// The rules that another program means by a name.
pub(crate) fn foreign(name: &str) -> Option<Rules> {
    let is_opening = |opening| {
        strip_prefix_ignoring_case(name, opening)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    if let Ok(number) = name.parse() {
        GomocupRule::from_number(number).map(GomocupRule::rules)
    } else if RENJU_OPENINGS.into_iter().any(is_opening) {
        Some(Rules::RENJU)
    } else if let Some(katagomo) = strip_prefix_ignoring_case(name, "basicrule") {
        league::rules(katagomo)
    } else {
        league::rules(name).filter(|_| !name.contains(','))
    }
}
