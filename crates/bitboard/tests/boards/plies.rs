use kinarow_bitboard::Board;
use std::collections::HashSet;
use std::iter;

/// How many different positions there are after no move, one move, and so on to the end.
pub(crate) fn positions_per_ply<B: Board>(start: B) -> impl Iterator<Item = usize> {
    let mut layer = HashSet::from([start]);
    iter::once(1).chain(iter::from_fn(move || {
        let mut next = HashSet::new();
        for board in layer.drain() {
            next.extend(board.legal_cells().map(|cell| {
                let mut child = board.clone();
                child.play(cell).unwrap();
                child
            }));
        }
        layer = next;
        (!layer.is_empty()).then_some(layer.len())
    }))
}
