//! Whether a few stones can block a set of threats.

use smallvec::SmallVec;

/// Runs that lack more stones than this are no threats yet, as they grow too many to list.
pub(crate) const MOST_MISSING: usize = kinarow_core::spans::LISTED;

/// The empty cells of a span, bottom first, so that under gravity they can be played in order.
pub(crate) type Gaps<P> = SmallVec<[P; MOST_MISSING]>;

/// Whether so many stones, besides those `placed`, can put one in each threat. Many always can.
pub(crate) fn can_block<P: Copy + Eq>(threats: &[Gaps<P>], placed: &[P], stones: usize) -> bool {
    let is_open = |threat: &Gaps<P>| !placed.iter().any(|stone| threat.contains(stone));
    let Some(first) = threats.iter().position(is_open) else { return true };
    let blocks_all = |&stone: &P| {
        let mut placed = Gaps::from_slice(placed);
        placed.push(stone);
        can_block(&threats[first + 1..], &placed, stones - 1)
    };
    stones >= MOST_MISSING || stones > 0 && threats[first].iter().any(blocks_all)
}
