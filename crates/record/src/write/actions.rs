use super::loss::Loss;
use crate::error::WriteError;
use crate::format::Format;
use crate::record::Record;
use kinarow_core::Move;

pub(super) fn write(record: &Record, losses: &mut Vec<Loss>) -> Result<String, WriteError> {
    if record.setup.is_some() {
        return Err(WriteError::Setup(Format::Actions));
    }
    losses.push(Loss::Rules(record.rules));
    let size = record.rules.size();
    let action = |mv: &Move| match mv.cell() {
        Some(cell) if record.rules.has_gravity() => usize::from(cell.col),
        Some(cell) => {
            let above = usize::from(size.height() - 1 - cell.row);
            above * usize::from(size.width()) + usize::from(cell.col)
        }
        None => size.area(),
    };
    Ok(format!("{:?}\n", record.moves.iter().map(action).collect::<Vec<_>>()))
}
