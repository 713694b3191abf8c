use super::layout::{Layout, Word};
use crate::score::Score;

/// A position, seen by the side to move.
#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    pub(super) own: W,
    pub(super) other: W,
    /// The empty cells that would complete a run for the mover.
    pub(super) own_threats: W,
    /// The empty cells that would complete a run for the opponent.
    pub(super) other_threats: W,
    pub(super) empty_count: Score,
}

impl<W: Word> Node<W> {
    pub(super) fn new<const S: usize, const K: usize>(
        layout: &Layout<W, S, K>,
        own: W,
        other: W,
    ) -> Self {
        let empty = layout.cells ^ own ^ other;
        let [own_threats, other_threats] = [own, other].map(|set| layout.threats(set, empty));
        Self { own, other, own_threats, other_threats, empty_count: empty.count_ones() as Score }
    }

    #[inline(always)]
    pub(super) fn empty<const S: usize, const K: usize>(&self, layout: &Layout<W, S, K>) -> W {
        layout.cells ^ self.own ^ self.other
    }

    #[inline(always)]
    pub(super) fn playable<const S: usize, const K: usize>(&self, layout: &Layout<W, S, K>) -> W {
        ((self.own | self.other) + layout.floor) & layout.cells
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub(super) fn safe_moves<const S: usize, const K: usize>(&self, layout: &Layout<W, S, K>) -> W {
        let playable = self.playable(layout);
        let forced = playable & self.other_threats;
        let moves = if forced.any() { forced } else { playable };
        if forced.has_several() { W::zero() } else { moves & !(self.other_threats >> 1) }
    }

    #[inline(always)]
    pub(super) fn after<const S: usize, const K: usize>(
        &self,
        layout: &Layout<W, S, K>,
        bit: W,
    ) -> Self {
        Self {
            own: self.other,
            other: self.own | bit,
            own_threats: self.other_threats & !bit,
            other_threats: layout.threats(self.own | bit, self.empty(layout) ^ bit),
            empty_count: self.empty_count - 1,
        }
    }

    /// The whole position or its mirror image, whichever is less: the mover's stones, and a bit
    /// above each column's top stone.
    #[inline(always)]
    pub(super) fn key<const S: usize, const K: usize>(&self, layout: &Layout<W, S, K>) -> W::Key {
        let key = self.own | ((self.own | self.other) + layout.floor);
        key.min(layout.mirror(key)).key()
    }
}
