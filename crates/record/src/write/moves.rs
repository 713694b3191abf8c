use super::loss::Loss;
use crate::error::WriteError;
use crate::format::Format;
use crate::record::{Extras, Record};
use std::fmt::Write;

pub(super) fn write(record: &Record, losses: &mut Vec<Loss>) -> Result<String, WriteError> {
    record.check_bare_start(Format::Moves)?;
    losses.push(Loss::Rules(record.rules));
    // A blank line would be skipped, so a game with no moves is an empty list of pairs.
    let mut line = record.moves.first().map_or("[]".into(), ToString::to_string);
    for mv in record.moves.iter().skip(1) {
        _ = write!(line, " {mv}");
    }
    if let Extras::Comment(comment) = &record.extras {
        // Control characters would make the file look binary.
        let plain = comment.replace(|c: char| c.is_control() && c != '\t', " ");
        losses.extend((plain != **comment).then_some(Loss::Comments));
        _ = write!(line, " # {plain}");
    }
    Ok(line + "\n")
}
