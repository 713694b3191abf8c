//! Parity: what the side to move can hope for when the opponent answers each stone on top of it.
//!
//! Split the empty cells of each column into pairs, from the top down. Whenever the mover takes the
//! lower cell of a pair, the opponent takes the upper one (Allis's *claimeven*). A column may have
//! one cell left over at the bottom. If an even number of them do, the opponent answers one of
//! those with another (*baseinverse*), and never has to open a pair.
//!
//! A column can also be cut off at a threat of the opponent's, as the game ends there, and be paired
//! from that cell down. That is how a threat in the other rows turns the parity round.
//!
//! A run among the cells that the mover then gets is still harmless if it takes too many moves, or
//! if the cells beneath it give the opponent a run first (*aftereven*).

use super::layout::{Layout, Word, any_bit};
use super::node::Node;
use crate::score::Score;

/// Whether following up keeps the mover's score below `target`. The opponent must have no threat on
/// a playable cell.
#[inline(always)]
pub(super) fn holds<W: Word, const S: usize, const K: usize>(
    layout: &Layout<W, S, K>,
    node: &Node<W>,
    target: Score,
) -> bool {
    let lowest = node.other_threats & layout.up_to_lowest(node.other_threats);
    let turning = lowest & !layout.top_parity;
    if (node.empty_count as u32 + turning.count_ones()).is_multiple_of(2) {
        return holds_with(layout, node, turning, target);
    }
    any_bit(
        turning,
        #[inline(always)]
        |unused| holds_with(layout, node, turning ^ unused, target),
    )
}

/// The same, when the columns of the threats in `turning` are paired from those threats down.
#[inline(always)]
fn holds_with<W: Word, const S: usize, const K: usize>(
    layout: &Layout<W, S, K>,
    node: &Node<W>,
    turning: W,
    target: Score,
) -> bool {
    let count = |set: W| set.count_ones() as Score;
    let (empty, upper) = (node.empty(layout), layout.top_parity ^ layout.columns_of(turning));
    let reachable = empty & layout.up_to_lowest(node.other_threats & upper);
    let left_over = node.playable(layout) & upper;
    let claimed = reachable & upper & !left_over;
    let opponent_wins = layout.has_run(node.other | claimed);
    if target <= 0 && !(opponent_wins && target >= -count(empty ^ reachable)) {
        return false;
    }

    let own_moves = (node.empty_count - target) / 2 + 1;
    let (mut unpaired, mut pair) = (left_over, W::zero());
    layout.all_runs(
        node.own | (reachable ^ claimed),
        #[inline(always)]
        |run| {
            let run = run & empty;
            let beneath = empty & layout.up_to_lowest(run) & layout.columns_of(run);
            let is_too_slow = target > 1 && count(beneath & !upper | run) > own_moves;
            let is_beaten = opponent_wins && layout.has_run(node.other | claimed & beneath);
            if is_too_slow || is_beaten || (run & pair).has_several() {
                return true;
            }
            // Two left-over cells of the run can be made each other's answer.
            let free = run & unpaired;
            pair = free.lowest() | (free ^ free.lowest()).lowest();
            unpaired = unpaired ^ pair;
            pair.has_several()
        },
    )
}
