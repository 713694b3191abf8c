//! An open node and its children, as the rules of selection see them.

use super::{Block, Forest, Id, LANES, Status, sign};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use std::iter;

/// The blocks of a node's children with their indices, the newest first.
pub(crate) trait Blocks<'a>: Iterator<Item = (u32, &'a Block)> + Clone {}

impl<'a, T: Iterator<Item = (u32, &'a Block)> + Clone> Blocks<'a> for T {}

/// Its values are for the node's mover.
pub(crate) struct Family<S, B> {
    pub(crate) simd: S,
    pub(crate) sign: f32,
    pub(crate) estimate: f32,
    pub(crate) visits: f32,
    pub(crate) total: f32,
    blocks: B,
}

/// The children in one block, a lane each.
pub(crate) struct Children<S: Simd> {
    pub(crate) priors: f32x8<S>,
    pub(crate) visits: f32x8<S>,
    /// For the parent's mover.
    totals: f32x8<S>,
}

impl<S: Simd> Children<S> {
    /// Each one's mean value, or `unvisited`.
    #[inline(always)]
    pub(crate) fn means(&self, unvisited: f32) -> f32x8<S> {
        let unvisited = f32x8::splat(self.visits.simd, unvisited);
        self.visits.simd_gt(0.0).select(self.totals / self.visits, unvisited)
    }

    #[inline(always)]
    pub(crate) fn selectable(&self) -> mask32x8<S> {
        self.priors.simd_gt(0.0)
    }
}

impl Forest {
    /// `None` unless the node is open.
    #[inline(always)]
    pub(crate) fn family<S>(
        &self,
        simd: S,
        id: Id,
    ) -> Option<Family<S, impl Blocks<'_> + use<'_, S>>> {
        self.family_of(simd, id, self.blocks_of(id))
    }

    /// `None` unless the node also has a child for each move, all in one block. The compiler leaves
    /// the loops over such a family out.
    #[inline(always)]
    pub(crate) fn small_family<S>(
        &self,
        simd: S,
        id: Id,
    ) -> Option<Family<S, impl Blocks<'_> + use<'_, S>>> {
        let node = self.node(id);
        if node.children == 0 || node.moves as usize > LANES {
            return None;
        }
        self.family_of(simd, id, iter::once((node.children, &self.blocks[node.children as usize])))
    }

    #[inline(always)]
    fn family_of<S, B>(&self, simd: S, id: Id, blocks: B) -> Option<Family<S, B>> {
        let (block, lane) = (&self.blocks[id.block()], id.lane());
        let Status::Open { mover, .. } = block.nodes[lane].status else { return None };
        let (sign, visits) = (sign(mover), block.visits[lane]);
        let (estimate, total) = (block.nodes[lane].estimate * sign, block.totals[lane] * sign);
        Some(Family { simd, sign, estimate, visits, total, blocks })
    }
}

impl<'a, S: Simd, B: Blocks<'a>> Family<S, B> {
    /// Calls `visit` with each block's index and children.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(u32, &Children<S>)) {
        for (index, block) in self.blocks.clone() {
            let children = Children {
                priors: block.priors.simd_into(self.simd),
                visits: block.visits.simd_into(self.simd),
                totals: f32x8::simd_from(self.simd, block.totals) * self.sign,
            };
            visit(index, &children);
        }
    }

    /// The sum of the priors of the moves that have no child, unless there are none.
    #[inline(always)]
    pub(crate) fn unopened_prior(&self) -> Option<f32> {
        let (_, newest) = self.blocks.clone().next()?;
        (newest.unopened > 0).then_some(newest.unopened_prior)
    }

    /// The selectable child with the highest score, and of those the oldest.
    #[inline(always)]
    pub(crate) fn argmax(&self, score: impl Fn(&Children<S>) -> f32x8<S>) -> Option<Id> {
        let (mut best, mut highest) = (None, f32::MIN);
        self.for_each(
            #[inline(always)]
            |index, children| {
                let never = f32x8::splat(self.simd, f32::NEG_INFINITY);
                let scores = children.selectable().select(score(children), never);
                let high = scores.reduce_max();
                let lane = scores.simd_eq(high).to_bitmask().trailing_zeros();
                if high >= highest {
                    (best, highest) = (Some(Id::new(index, lane as usize % LANES)), high);
                }
            },
        );
        best
    }
}
