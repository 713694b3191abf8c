//! Whose rules count: the caller's, the file's, or those that are assumed.

use super::common::missing_rules;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use crate::text::quote;
use crate::warning::Warning;
use kinarow_core::{Rules, RulesSpec, Size};

/// The rules of a file that has rules of its `own`, and may state a size.
pub(super) fn choose(
    given: Option<RulesSpec>,
    own: Rules,
    stated: Option<Size>,
) -> Result<Rules, ReadError> {
    let own = own.with_size(stated.or_else(|| size_of(given?)).unwrap_or(own.size()));
    let Some(given) = given else { return Ok(own) };
    given.over(own.into()).and_then(|spec| spec.complete(None, None)).map_err(ReadError::rules)
}

/// A game with no moves yet, from a file that states no rule or an `unknown` one. Unless the caller
/// names the game it is gomoku, on the `usual` board if no size is stated either.
pub(super) fn assume(
    given: Option<RulesSpec>,
    unknown: Option<&str>,
    stated: Option<Size>,
    usual: Size,
) -> Result<Record, ReadError> {
    let gomoku = Rules::GOMOKU.with_size(usual);
    let mut record = Record::empty(choose(given, gomoku, stated)?);
    let size = record.rules.size();
    if given.is_some_and(RulesSpec::names_game) {
        return Ok(record);
    }
    match (unknown, size.longer_side() >= gomoku.k()) {
        (None, true) => record.is_rule_assumed = record.rules == gomoku.with_size(size),
        (None, false) => record.rules = of_bare_board(given, size, "game")?,
        (Some(name), true) => record.warnings.push(Warning::UnknownRule(name.into())),
        (Some(name), false) => {
            let cause = format_args!("unknown rule {}, on a {size} board", quote(name));
            return Err(ReadError::new(ReadErrorKind::MissingRules, cause));
        }
    }
    Ok(record)
}

/// The rules of a picture or a game (`what`) of which only the size is known: 3x3 is tic-tac-toe.
pub(super) fn of_bare_board(
    given: Option<RulesSpec>,
    size: Size,
    what: &str,
) -> Result<Rules, ReadError> {
    let is_tictactoe = size == Rules::TICTACTOE.size();
    match given {
        Some(given) => {
            given.complete(Some(size), is_tictactoe.then_some(3)).map_err(ReadError::rules)
        }
        None if is_tictactoe => Ok(Rules::TICTACTOE),
        None => Err(missing_rules(format_args!("a {size} {what}"))),
    }
}

/// The size that the rules have by themselves. It settles what a picture leaves open.
pub(super) fn own_size(rules: Option<RulesSpec>) -> Option<Size> {
    rules.map_or(Some(Rules::TICTACTOE.size()), size_of)
}

/// The size that is written out, or else the preset's.
fn size_of(rules: RulesSpec) -> Option<Size> {
    rules.complete(None, Some(1)).ok().map(Rules::size)
}
