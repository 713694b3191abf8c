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
use kinarow_core::{Board, Cell, Rules};
use layout::{Layout, Word};
use node::Node;
use search::Root;

/// A prover for this position, if its board fits and has no blocked cell. A `book` must be for
/// its rules.
pub(crate) fn prover(board: &impl Board, book: Option<Book>) -> Option<Box<dyn Prover>> {
    if board.blocked_count() > 0 {
        return None;
    }
    let [mut own, mut other] =
        [board.to_move(), board.to_move().opponent()].map(|side| board.stones(side));
    with_first_layout(board.rules(), &mut [&mut own, &mut other], book)
}

/// The mover's and the opponent's.
type Stones<'a> = [&'a mut dyn Iterator<Item = Cell>; 2];

/// It is not generic, so that the searches are compiled here, and not again in each dependent crate.
fn with_first_layout(
    rules: Rules,
    stones: &mut Stones,
    book: Option<Book>,
) -> Option<Box<dyn Prover>> {
    with_layout::<u64, 8, 4>(rules, stones, book)
        .or_else(|| with_layout::<u64, 0, 4>(rules, stones, None))
        .or_else(|| with_layout::<u64, 0, 0>(rules, stones, None))
        .or_else(|| with_layout::<u128, 0, 4>(rules, stones, None))
        .or_else(|| with_layout::<u128, 0, 0>(rules, stones, None))
}

fn with_layout<W: Word, const STRIDE: usize, const K: usize>(
    rules: Rules,
    stones: &mut Stones,
    book: Option<Book>,
) -> Option<Box<dyn Prover>> {
    let layout = Layout::<W, STRIDE, K>::new(rules)?;
    let [own, other] =
        stones.each_mut().map(|cells| cells.fold(W::zero(), |set, cell| set | layout.bit(cell)));
    let node = Node::new(&layout, own, other);
    Some(Box::new(Root::new(layout, node, book)))
}
