//! The legal cells of a board that has blocked ones. A store's own methods know nothing of those.

use super::interface::Board;
use super::store::{Store, nth_cell};
use crate::geometry::Cell;
use crate::stones::{Stones, next_in_column, row_pieces, vacant_bits};

/// The lowest empty cell of a column.
#[cold]
#[inline(never)]
pub(super) fn landing(stones: &impl Stones, col: u16) -> Option<Cell> {
    (0..stones.size().height()).map(|row| Cell { col, row }).find(|&cell| stones.is_vacant(cell))
}

#[cold]
#[inline(never)]
pub(super) fn legal_count(board: &impl Board) -> usize {
    if board.rules().has_gravity() { open_columns(board).count() } else { board.empty_count() }
}

#[cold]
#[inline(never)]
pub(super) fn nth_legal(store: &impl Store, n: usize) -> Option<Cell> {
    if store.rules().has_gravity() {
        landing(store, open_columns(store).nth(n)?)
    } else {
        nth_cell(row_pieces(store.size()), |start| vacant_bits(store, start), n)
    }
}

fn open_columns(stones: &impl Stones) -> impl Iterator<Item = u16> {
    (0..stones.size().width()).filter(|&col| {
        let top = next_in_column(stones, Cell::new(col, stones.size().height()), -1);
        top.is_some_and(|top| stones.stone(top).is_none())
    })
}
