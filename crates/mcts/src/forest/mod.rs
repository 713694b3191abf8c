//! The search trees. They know no game: a move is an index in its parent's policy.
//!
//! A few trees share their memory. They grow in step, so what one round reads of them lies on a few
//! pages. A thousand trees on pages of their own would overflow the processor's table of addresses.
//!
//! Siblings lie side by side in blocks of eight, so that one pass of vector instructions scores them.
//! A node with more moves than that gets its children one at a time, the likeliest first. All
//! unvisited moves have the same value, so no other could be selected before it.

mod backup;
mod expand;
mod family;
mod memory;
mod prefetch;
mod reuse;

pub(crate) use family::{Blocks, Children, Family};
pub(crate) use memory::Share;

use crate::policy::Costs;
use kinarow_core::{Outcome, Player};
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::iter;
use std::ops::Range;

pub(crate) const LANES: usize = 8;
/// The most trees that share their memory. Their roots are the lanes of the first blocks.
pub(crate) const MOST_TREES: usize = 16;
const ROOT_BLOCKS: usize = MOST_TREES / LANES;
/// Visits are floats, which count exactly up to here.
pub(crate) const MAX_VISITS: f32 = (1 << 24) as f32;

/// A node: its block, and its lane there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(u32);

impl Id {
    pub(crate) const fn root(tree: usize) -> Self {
        Self(tree as u32)
    }

    #[inline(always)]
    pub(crate) fn is_root(self) -> bool {
        (self.0 as usize) < MOST_TREES
    }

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
    /// Where its policy starts among the `policies`, and its moves: none if it has been given no policy.
    policy: u32,
    moves: u32,
}

impl Node {
    const UNSEEN: Self =
        Self { action: 0, status: Status::Unseen, estimate: 0.0, children: 0, policy: 0, moves: 0 };

    /// Its part of the `policies`.
    #[inline]
    fn policy(&self) -> Range<usize> {
        self.policy as usize..self.policy as usize + (self.moves as usize).div_ceil(LANES)
    }
}

/// Some children of one node. All values are for the first player, from -1 to 1.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block {
    /// Negated if the child is not to be selected, as it is proved or waits for its evaluation. A
    /// lane with no child has 0.
    priors: [f32; LANES],
    visits: [f32; LANES],
    /// The sum of the values of those visits.
    totals: [f32; LANES],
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
    /// The tree that it belongs to.
    tree: u8,
    nodes: [Node; LANES],
}

impl Block {
    /// Each lane has the action that it keeps if the parent has no more moves than lanes.
    const EMPTY: Self = Self {
        priors: [0.0; LANES],
        visits: [0.0; LANES],
        totals: [0.0; LANES],
        parent: Id::root(0),
        older: 0,
        unopened: 0,
        unopened_prior: 0.0,
        scale: 0.0,
        len: 0,
        mover: Player::First,
        tree: 0,
        nodes: {
            let mut nodes = [Node::UNSEEN; LANES];
            let mut lane = 0;
            while lane < LANES {
                nodes[lane].action = lane as u32;
                lane += 1;
            }
            nodes
        },
    };
}

/// What turns the first player's value into this side's, and back.
#[inline(always)]
pub(crate) fn sign(side: Player) -> f32 {
    [1.0, -1.0][side]
}

pub(crate) fn value_of(outcome: Outcome) -> f32 {
    outcome.winner().map_or(0.0, sign)
}

pub(crate) struct Forest {
    blocks: Vec<Block>,
    policies: Vec<Costs>,
    share: Share,
    accounts: Vec<Account>,
}

#[derive(Clone, Default)]
struct Account {
    /// The bytes that a tree has of its share.
    bytes: usize,
    /// The blocks of its root's children, so that all can be prefetched at once.
    root_blocks: SmallVec<[u32; 8]>,
}

impl Forest {
    /// So many unseen roots.
    pub(crate) fn new(trees: usize, share: Share) -> Self {
        let (blocks, accounts) = (vec![Block::EMPTY; ROOT_BLOCKS], vec![Account::default(); trees]);
        Self { blocks, policies: Vec::new(), share, accounts }
    }

    #[inline(always)]
    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.blocks[id.block()].nodes[id.lane()]
    }

    #[inline(always)]
    fn tree_of(&self, id: Id) -> usize {
        if id.is_root() { id.0 as usize } else { self.blocks[id.block()].tree.into() }
    }

    #[inline(always)]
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

    /// A node's mean value for the first player, or 0 if it has no visits.
    #[inline]
    pub(crate) fn mean(&self, id: Id) -> f32 {
        self.blocks[id.block()].totals[id.lane()] / self.visits(id).max(1.0)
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

    #[inline(always)]
    fn blocks_of(&self, id: Id) -> impl Blocks<'_> {
        let (blocks, mut next) = (&self.blocks[..], self.node(id).children);
        iter::from_fn(move || {
            let (index, block) = (next, blocks.get(next as usize).filter(|_| next != 0)?);
            next = block.older;
            Some((index, block))
        })
    }

    pub(crate) fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        let (mut blocks, mut index, mut lanes) = (self.blocks_of(id), 0, 0);
        iter::from_fn(move || {
            while lanes == 0 {
                let (next, block) = blocks.next()?;
                index = next;
                lanes = (0..LANES)
                    .map(|lane| u32::from(block.priors[lane] != 0.0) << lane)
                    .sum::<u32>();
            }
            let lane = lanes.trailing_zeros();
            lanes &= lanes - 1;
            Some(Id::new(index, lane as usize))
        })
    }

    /// A quick win, or else the move that was visited most, or else a slow loss.
    pub(crate) fn best_child(&self, id: Id) -> Option<Id> {
        let merit = |child: Id| {
            let (node, verdict) = (self.node(child), self.verdict(child));
            let plies = if let Status::Proved { plies, .. } = node.status { plies } else { 0 };
            let mean = self.mean(child) * sign(self.blocks[child.block()].mover);
            let speed = -i32::from(verdict) * i32::from(plies);
            (verdict, speed, self.visits(child), mean, self.prior(child), !node.action)
        };
        let merits = self.children(id).map(|child| (merit(child), child));
        Some(merits.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))?.1)
    }
}
