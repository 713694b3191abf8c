//! AlphaZero's rule for the child to visit.

use crate::tree::{Id, Tree, sign};
use kinarow_core::Player;
use wide::f32x8;

/// The child with the highest `Q + c * P * sqrt(N) / (1 + n)`.
///
/// An unvisited move's `Q` is the better of the node's estimate and its mean. The mean alone sinks
/// with every move that is refuted, and would keep the others from being tried.
#[inline(always)]
pub(crate) fn select(tree: &Tree, id: Id, mover: Player, c: f32) -> Option<Id> {
    let (estimate, mean) = (tree.node(id).estimate * sign(mover), tree.mean(id, mover));
    let unvisited = if mean > estimate { mean } else { estimate };
    let exploration = c * tree.visits(id).sqrt();
    tree.argmax(id, |block| {
        let bonus = f32x8::from(block.priors) * exploration / (f32x8::from(block.visits) + 1.0);
        block.means(unvisited) + bonus
    })
}
