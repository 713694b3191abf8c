use kinarow_core::renju::{self, Foul};
use kinarow_core::{Board, Cell, Player};
use std::collections::BTreeMap;

/// Black's forbidden points, if this is an ongoing game of renju with black to move.
pub(super) fn points(board: &impl Board) -> Option<BTreeMap<Cell, Foul>> {
    let applies =
        board.rules().is_renju() && board.outcome().is_none() && board.to_move() == Player::First;
    applies.then(|| renju::forbidden(board).collect())
}
