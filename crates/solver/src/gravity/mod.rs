//! Boards with gravity that fit 128 bits, where the sides place one stone in turn and any k in a
//! row wins.

mod layout;
#[cfg(feature = "unstable-book-maker")]
pub mod maker;
mod node;
mod parity;
mod search;

use crate::book::Book;
use crate::prover::Prover;
use kinarow_core::Board;
use layout::{Layout, Word};
use node::Node;
use search::Root;

/// A prover for this position, if its board fits and has no blocked cell. A `book` must be for
/// its rules.
pub(crate) fn prover(board: &impl Board, book: Option<Book>) -> Option<Box<dyn Prover>> {
    if board.blocked_count() > 0 {
        return None;
    }
    with_layout::<u64, 8, 4>(board, book)
        .or_else(|| with_layout::<u64, 0, 4>(board, None))
        .or_else(|| with_layout::<u64, 0, 0>(board, None))
        .or_else(|| with_layout::<u128, 0, 4>(board, None))
        .or_else(|| with_layout::<u128, 0, 0>(board, None))
}

fn with_layout<W: Word, const STRIDE: usize, const K: usize>(
    board: &impl Board,
    book: Option<Book>,
) -> Option<Box<dyn Prover>> {
    let layout = Layout::<W, STRIDE, K>::new(board.rules())?;
    let stones = |player| board.stones(player).fold(W::zero(), |set, cell| set | layout.bit(cell));
    let node = Node::new(&layout, stones(board.to_move()), stones(board.to_move().opponent()));
    Some(Box::new(Root::new(layout, node, book)))
}
