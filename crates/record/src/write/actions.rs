use super::loss::Loss;
use crate::error::WriteError;
use crate::format::Format;
use crate::record::Record;

pub(super) fn write(record: &Record, losses: &mut Vec<Loss>) -> Result<String, WriteError> {
    record.check_bare_start(Format::Actions)?;
    losses.push(Loss::Rules(record.rules));
    let actions = record.moves.iter().filter_map(|&mv| record.rules.action(mv));
    Ok(format!("{:?}\n", actions.collect::<Vec<_>>()))
}
