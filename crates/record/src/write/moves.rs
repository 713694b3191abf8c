use super::loss::Loss;
use crate::error::WriteError;
use crate::format::Format;
use crate::record::{Extras, Record};
use std::fmt::Write;

pub(super) fn write(record: &Record, losses: &mut Vec<Loss>) -> Result<String, WriteError> {
    if record.setup.is_some() {
        return Err(WriteError::Setup(Format::Moves));
    }
    losses.push(Loss::Rules(record.rules));
    // A blank line would be skipped, so a game with no moves is an empty list of pairs.
    let mut line = record.moves.first().map_or("[]".into(), ToString::to_string);
    for mv in record.moves.iter().skip(1) {
        _ = write!(line, " {mv}");
    }
    if let Extras::Comment(comment) = &record.extras {
        _ = write!(line, " # {comment}");
    }
    Ok(line + "\n")
}
