//! Files whose columns count from 0. Their games with no column 0 are legal from 1 as well, and would be
//! read one column to the left.

use super::context::{ColumnsFrom, Context};
use crate::error::{ReadError, Remedy};
use crate::format::Format;
use crate::record::Record;
use kinarow_core::Rules;

/// Refuses such a file, unless the caller has said how it counts. `read` gives the games of the `sample`.
pub(super) fn check<G: Iterator<Item = Result<Record, ReadError>>>(
    sample: &[u8],
    format: Format,
    context: &Context,
    read: impl Fn(Context) -> G,
) -> Result<(), ReadError> {
    let may_have_columns = match format {
        Format::Csv | Format::Jsonl if !context.is_game_named() => true,
        Format::Csv | Format::Jsonl | Format::Moves | Format::Scored => {
            context.own_rules().is_some_and(Rules::has_gravity)
        }
        _ => false,
    };
    if !may_have_columns || context.columns_from.is_some() || !sample.contains(&b'0') {
        return Ok(());
    }
    let games = |columns_from| read(Context { columns_from, is_awaited: false, ..context.clone() });
    let has_zero = |error: &ReadError| error.remedy() == Some(Remedy::ColumnsFrom);
    let Some(zero) = games(None).filter_map(Result::err).find(has_zero) else { return Ok(()) };
    let mut is_at_risk = false;
    for readings in games(None).zip(games(Some(ColumnsFrom::Zero))) {
        match readings {
            // It has the last column from 1, so the 0 is a slip in one game.
            (Ok(_), Err(_)) => return Ok(()),
            (Ok(from_one), Ok(from_zero)) => is_at_risk |= from_one.moves() != from_zero.moves(),
            (Err(_), _) => {}
        }
    }
    let cause = "the file has a column 0, and columns count from 1 unless told otherwise";
    let error = ReadError::ambiguous(cause).below(zero.line().unwrap_or(1) - 1);
    if is_at_risk { Err(error.cured_by(Remedy::ColumnsFrom)) } else { Ok(()) }
}
