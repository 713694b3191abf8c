//! The search tree. It knows no game: a move is an index in its parent's policy.
//!
//! Siblings lie side by side in blocks of eight, so that one pass of vector instructions scores them.
//! A node with more moves than that gets its children one at a time, the likeliest first. All
//! unvisited moves have the same value, so no other could be selected before it.

mod backup;
mod expand;
mod prefetch;
mod reuse;

use crate::policy::Cost;
use kinarow_core::{Outcome, Player};
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::iter;
use wide::f32x8;

pub(crate) const LANES: usize = 8;
/// Visits are floats, which count exactly up to here.
pub(crate) const MAX_VISITS: f32 = (1 << 24) as f32;

/// A node: its block, and its lane there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(u32);

impl Id {
    pub(crate) const ROOT: Self = Self(0);

    #[inline(always)]
    fn new(block: u32, lane: usize) -> Self {
        Self(block * LANES as u32 + lane as u32)
    }

    #[inline]
    fn block(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline]
    fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// It has not been evaluated.
    Unseen,
    /// `can_draw` is whether one of the mover's moves is a proved draw.
    Open { mover: Player, can_draw: bool },
    /// The outcome with best play, and the moves to it that the proof takes.
    Proved { outcome: Outcome, plies: u16 },
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The move that leads here.
    pub(crate) action: u32,
    pub(crate) status: Status,
    /// The value that it was given as a leaf.
    pub(crate) estimate: f32,
    /// The newest block of its children, or 0.
    children: u32,
    /// The start and the length of its policy, which is empty if it has been given none.
    policy: u32,
    moves: u32,
}

/// Some children of one node. All values are for the first player, from -1 to 1.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block {
    /// Negated if the child is not to be selected, as it is proved or waits for its evaluation. A
    /// lane with no child has 0.
    pub(crate) priors: [f32; LANES],
    pub(crate) visits: [f32; LANES],
    /// The sum of the values of those visits.
    pub(crate) totals: [f32; LANES],
    parent: Id,
    /// The block before this one of the same parent, or 0.
    older: u32,
    /// The parent's moves that have no node yet, and the sum of their priors. Only the newest block
    /// keeps these up.
    unopened: u32,
    unopened_prior: f32,
    /// A prior over its weight in the policy.
    scale: f32,
    /// The lanes in use.
    len: u8,
    /// The parent's.
    mover: Player,
    nodes: [Node; LANES],
}

impl Block {
    const EMPTY: Self = Self {
        priors: [0.0; LANES],
        visits: [0.0; LANES],
        totals: [0.0; LANES],
        parent: Id::ROOT,
        older: 0,
        unopened: 0,
        unopened_prior: 0.0,
        scale: 0.0,
        len: 0,
        mover: Player::First,
        nodes: [Node {
            action: 0,
            status: Status::Unseen,
            estimate: 0.0,
            children: 0,
            policy: 0,
            moves: 0,
        }; LANES],
    };

    /// Each child's mean value for the parent's mover, or `unvisited`.
    #[inline(always)]
    pub(crate) fn means(&self, unvisited: f32) -> f32x8 {
        let visits = f32x8::from(self.visits);
        let means = f32x8::from(self.totals) / visits * sign(self.mover);
        visits.simd_gt(f32x8::ZERO).select(means, f32x8::splat(unvisited))
    }

    /// The children that can be selected.
    #[inline(always)]
    pub(crate) fn selectable(&self) -> f32x8 {
        f32x8::from(self.priors).simd_gt(f32x8::ZERO)
    }
}

/// What turns the first player's value into this side's, and back.
#[inline(always)]
pub(crate) fn sign(side: Player) -> f32 {
    [1.0, -1.0][side]
}

pub(crate) fn value_of(outcome: Outcome) -> f32 {
    outcome.winner().map_or(0.0, sign)
}

pub(crate) struct Tree {
    /// The first holds only the root.
    blocks: Vec<Block>,
    policies: Vec<Cost>,
    /// The most bytes that those two may take.
    memory: usize,
    /// The blocks of the root's children, so that all can be prefetched at once.
    root_blocks: SmallVec<[u32; 8]>,
}

impl Tree {
    /// An unseen root. Only its own policy and children may take more than `memory` bytes.
    pub(crate) fn new(memory: usize) -> Self {
        let memory = memory.min(u32::MAX as usize);
        Self {
            blocks: vec![Block::EMPTY],
            policies: Vec::new(),
            memory,
            root_blocks: SmallVec::new(),
        }
    }

    /// The bytes that a root takes with so many moves, and so many children.
    pub(crate) fn root_bytes(moves: usize, children: usize) -> usize {
        moves * size_of::<Cost>() + (1 + children.div_ceil(LANES)) * size_of::<Block>()
    }

    /// The bytes that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>() + self.policies.capacity() * size_of::<Cost>()
    }

    pub(crate) fn clear(&mut self) {
        self.blocks.truncate(1);
        self.blocks[0] = Block::EMPTY;
        self.policies.clear();
        self.root_blocks.clear();
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.blocks[id.block()].nodes[id.lane()]
    }

    #[inline]
    fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.blocks[id.block()].nodes[id.lane()]
    }

    #[inline]
    pub(crate) fn visits(&self, id: Id) -> f32 {
        self.blocks[id.block()].visits[id.lane()]
    }

    pub(crate) fn prior(&self, id: Id) -> f32 {
        self.blocks[id.block()].priors[id.lane()].abs()
    }

    /// A node's mean value for a side, or 0 if it has no visits.
    #[inline]
    pub(crate) fn mean(&self, id: Id, side: Player) -> f32 {
        self.blocks[id.block()].totals[id.lane()] * sign(side) / self.visits(id).max(1.0)
    }

    /// 1 if the move to this node is proved to win, -1 if to lose, and otherwise 0.
    #[inline]
    pub(crate) fn verdict(&self, id: Id) -> i8 {
        match self.node(id).status {
            Status::Proved { outcome, .. } => {
                (value_of(outcome) * sign(self.blocks[id.block()].mover)) as i8
            }
            _ => 0,
        }
    }

    /// The blocks of a node's children with their indices, the newest first.
    #[inline(always)]
    pub(crate) fn blocks_of(&self, id: Id) -> impl Iterator<Item = (u32, &Block)> {
        let mut next = self.node(id).children;
        iter::from_fn(move || {
            let (index, block) = (next, self.blocks.get(next as usize).filter(|_| next != 0)?);
            next = block.older;
            Some((index, block))
        })
    }

    pub(crate) fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        self.blocks_of(id).flat_map(|(index, block)| {
            let lanes = (0..LANES).filter(|&lane| block.priors[lane] != 0.0);
            lanes.map(move |lane| Id::new(index, lane))
        })
    }

    /// A quick win, or else the move that was visited most, or else a slow loss.
    pub(crate) fn best_child(&self, id: Id) -> Option<Id> {
        let merit = |child: Id| {
            let (node, verdict) = (self.node(child), self.verdict(child));
            let plies = if let Status::Proved { plies, .. } = node.status { plies } else { 0 };
            let mean = self.mean(child, self.blocks[child.block()].mover);
            let speed = -i32::from(verdict) * i32::from(plies);
            (verdict, speed, self.visits(child), mean, self.prior(child), !node.action)
        };
        let merits = self.children(id).map(|child| (merit(child), child));
        Some(merits.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))?.1)
    }

    /// The selectable child with the highest score, and of those the oldest.
    #[inline(always)]
    pub(crate) fn argmax(&self, id: Id, mut score: impl FnMut(&Block) -> f32x8) -> Option<Id> {
        let (mut best, mut highest) = (None, f32::MIN);
        for (index, block) in self.blocks_of(id) {
            let scores = block.selectable().select(score(block), f32x8::splat(f32::NEG_INFINITY));
            let high = scores.fast_reduce_max();
            let lane = scores.simd_eq(f32x8::splat(high)).to_bitmask().trailing_zeros();
            if high >= highest {
                (best, highest) = (Some(Id::new(index, lane as usize % LANES)), high);
            }
        }
        best
    }

    /// One step of a descent, by `select`, which gets the node's mover. There is none from a node that
    /// is not open, or has no child that can be selected.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        id: Id,
        select: impl FnOnce(&Self, Player) -> Option<Id>,
    ) -> Option<Id> {
        let Status::Open { mover, .. } = self.node(id).status else { return None };
        self.widen(id);
        select(self, mover)
    }
}
