//! Lists of [actions](kinarow_core::Rules::action_count), with or without brackets.

use super::brackets;
use super::context::Context;
use super::moves::not_a_move;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use kinarow_core::{Board, Grid};

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let rules = context.whole_rules("a list of actions")?;
    let list = brackets::bare(text);
    let list = if list.starts_with('[') { brackets::inside(&list)? } else { &list };
    let (mut record, mut board) = (Record::empty(rules), Grid::new(rules));
    context.block_start(&mut record)?;
    record.set_up(&mut board).map_err(|cause| ReadError::new(ReadErrorKind::Illegal, cause))?;
    for (number, written) in (1..).zip(brackets::items(list)) {
        let action = written.parse().map_err(|_| not_a_move(number, written, "a number from 0"))?;
        let mv = board.move_of_action(action).map_err(|cause| {
            ReadError::new(
                ReadErrorKind::Illegal,
                format_args!("move {number} ({action}): {cause}"),
            )
        })?;
        // Only under gravity does an action's cell depend on the stones. The cell is free.
        if rules.has_gravity() {
            _ = board.play_move(mv);
        }
        record.moves.push(mv);
    }
    Ok(record)
}
