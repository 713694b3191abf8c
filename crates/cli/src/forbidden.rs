//! Renju's forbidden points, as the commands show them.

use kinarow_core::renju::{self, Foul};
use kinarow_core::{Board, Cell};
use std::collections::BTreeMap;

/// Black's forbidden points, if this is an ongoing game of renju with black to move.
pub(crate) fn points(board: &impl Board) -> Option<BTreeMap<Cell, Foul>> {
    let applies = board.outcome().is_none() && board.rules().restricts(board.to_move());
    applies.then(|| renju::forbidden(board).collect())
}

/// A line that names them, or nothing if there are none.
pub(crate) fn line(points: &BTreeMap<Cell, Foul>) -> String {
    let named: Vec<_> = points.iter().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
    if named.is_empty() {
        String::new()
    } else {
        format!("Forbidden to X: {}.\n", named.join(", "))
    }
}
