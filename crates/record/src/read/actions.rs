//! Lists of actions: a column under gravity, and otherwise a cell counted by rows from the top left.
//! All count from 0. The action after the last cell is a pass.

use super::brackets;
use super::common::off_board;
use super::context::{ColumnsFrom, Context};
use super::moves::{Drops, not_a_move};
use crate::error::ReadError;
use crate::record::Record;
use crate::text::{self, quote};
use kinarow_core::{Move, Rules};

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let rules = context.whole_rules("a list of actions")?;
    let list = brackets::bare(text);
    let list = if list.starts_with('[') { brackets::inside(&list)? } else { &list };
    let mut drops = Drops::new(rules.size(), Some(ColumnsFrom::Zero), list.len());
    for written in brackets::items(list) {
        let number = drops.moves.len() + 1;
        let column =
            text::number(written).ok_or_else(|| not_a_move(number, written, "a number from 0"))?;
        if rules.has_gravity() {
            drops.push(column, written)?;
        } else {
            let mv = written.parse().ok().and_then(|action| placement(action, rules));
            let outside =
                || off_board(number, format_args!("action {}", quote(written)), rules.size());
            drops.moves.push(mv.ok_or_else(outside)?);
        }
    }
    Ok(Record::new(rules, drops.moves))
}

fn placement(action: usize, rules: Rules) -> Option<Move> {
    let size = rules.size();
    match size.cell(action) {
        Some(flipped) => size.cell_from_top(flipped.col, flipped.row).map(Move::Place),
        None => (action == size.area() && rules.allows_pass()).then_some(Move::Pass),
    }
}
