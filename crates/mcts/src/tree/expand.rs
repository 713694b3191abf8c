//! How a leaf gets its policy, and then its children.

use super::{Block, Id, LANES, Status, Tree, sign};
use crate::policy::{self, ABSENT, Cost};
use kinarow_core::Player;
use std::array;
use wide::f32x8;

impl Tree {
    /// Opens an unseen node. The `estimate` is for its mover.
    #[inline]
    pub(crate) fn set_estimate(&mut self, id: Id, mover: Player, estimate: f32) {
        let node = self.node_mut(id);
        node.status = Status::Open { mover, can_draw: false };
        node.estimate = estimate * sign(mover);
    }

    /// Makes room for a node's policy, which the caller must fill. `None` if memory is short.
    #[inline(always)]
    pub(crate) fn add_policy(&mut self, id: Id, moves: usize) -> Option<&mut [Cost]> {
        let start = self.policies.len();
        if self.policies.capacity() - start < moves {
            let spare = self.spare_bytes(id);
            grow(&mut self.policies, moves, spare)?;
        }
        let node = self.node_mut(id);
        (node.policy, node.moves) = (start as u32, moves as u32);
        // A fixed length spares the call of `memset`.
        if moves <= LANES && self.policies.capacity() - start >= LANES {
            self.policies.extend_from_slice(&[ABSENT; LANES]);
            self.policies.truncate(start + moves);
        } else {
            self.policies.resize(start + moves, ABSENT);
        }
        Some(&mut self.policies[start..])
    }

    /// Where a node's policy begins among all, unless it has none.
    pub(crate) fn policy_start(&self, id: Id) -> Option<usize> {
        (self.node(id).moves > 0).then(|| self.node(id).policy as usize)
    }

    /// Sees to it that an open node's likeliest unvisited move has a child, if memory allows.
    #[inline(always)]
    pub(crate) fn widen(&mut self, id: Id) {
        let node = self.node(id);
        if node.children == 0 {
            self.add_first_block(id);
        } else if node.moves as usize > LANES
            && let newest = &self.blocks[node.children as usize]
            && newest.unopened > 0
            && newest.visits[usize::from(newest.len - 1)] > 0.0
        {
            self.open_likeliest(id);
        }
    }

    /// The moves of a widened node that have no child, with their priors.
    pub(crate) fn unopened(&self, id: Id) -> impl Iterator<Item = (u32, f32)> {
        let newest = &self.blocks[self.node(id).children as usize];
        let costs = (0..).zip(if newest.unopened > 0 { self.policy(id) } else { &[] });
        let costs = costs.filter(|&(_, &cost)| cost != ABSENT);
        costs.map(|(action, &cost)| (action, policy::weight(cost) * newest.scale))
    }

    /// The sum of those priors, unless there are none.
    #[inline]
    pub(crate) fn unopened_prior(&self, id: Id) -> Option<f32> {
        let newest = &self.blocks[self.node(id).children as usize];
        (newest.unopened > 0).then_some(newest.unopened_prior)
    }

    /// The widened root's child for a legal move, which is added if it is new.
    pub(crate) fn root_child(&mut self, action: u32) -> Id {
        let child = self.children(Id::ROOT).find(|&child| self.node(child).action == action);
        child.or_else(|| self.open(Id::ROOT, action as usize)).expect("the root always has room")
    }

    /// The number of the widened root's moves.
    pub(crate) fn root_moves(&self) -> usize {
        let newest = &self.blocks[self.node(Id::ROOT).children as usize];
        self.children(Id::ROOT).count() + newest.unopened as usize
    }

    /// Changes each of the widened root's priors. They must still add up to 1.
    pub(crate) fn map_root_priors(&mut self, mut change: impl FnMut(f32) -> f32) {
        let root = *self.node(Id::ROOT);
        let mut next = root.children as usize;
        while next != 0 {
            for prior in self.blocks[next].priors.iter_mut().filter(|prior| **prior != 0.0) {
                *prior = change(prior.abs()).max(f32::MIN_POSITIVE).copysign(*prior);
            }
            next = self.blocks[next].older as usize;
        }
        let newest = &mut self.blocks[root.children as usize];
        if newest.unopened > 0 {
            let costs = &mut self.policies[root.policy as usize..][..root.moves as usize];
            for cost in costs.iter_mut().filter(|cost| **cost != ABSENT) {
                *cost = policy::cost(change(policy::weight(*cost) * newest.scale));
            }
            (newest.scale, newest.unopened_prior) = (1.0, policy::total(costs).1);
            self.open_likeliest(Id::ROOT);
        }
    }

    #[inline]
    fn policy(&self, id: Id) -> &[Cost] {
        let node = self.node(id);
        &self.policies[node.policy as usize..][..node.moves as usize]
    }

    fn add_first_block(&mut self, id: Id) -> Option<()> {
        let Status::Open { mover, .. } = self.node(id).status else { return None };
        self.policy_start(id)?;
        let index = self.add_block(id)?;
        let node = self.node(id);
        let costs = &self.policies[node.policy as usize..][..node.moves as usize];
        let block = &mut self.blocks[index];
        block.mover = mover;
        if costs.len() > LANES {
            let (count, sum) = policy::total(costs);
            (block.unopened, block.unopened_prior, block.scale) = (count, 1.0, sum.recip());
            self.open_likeliest(id);
        } else {
            let costs: [_; LANES] = array::from_fn(|lane| *costs.get(lane).unwrap_or(&ABSENT));
            let weights = f32x8::from(array::from_fn(|lane| policy::weight(costs[lane])));
            block.priors = (weights / weights.reduce_add()).to_array();
            (0..).zip(&mut block.nodes).for_each(|(action, node)| node.action = action);
        }
        Some(())
    }

    fn open_likeliest(&mut self, id: Id) {
        self.open(id, policy::likeliest(self.policy(id)));
    }

    /// Gives an unopened move its child.
    fn open(&mut self, id: Id, action: usize) -> Option<Id> {
        let node = *self.node(id);
        let mut index = node.children as usize;
        if usize::from(self.blocks[index].len) == LANES {
            let Block { unopened, unopened_prior, scale, mover, .. } = self.blocks[index];
            index = self.add_block(id)?;
            let block = &mut self.blocks[index];
            (block.unopened, block.unopened_prior) = (unopened, unopened_prior);
            (block.scale, block.mover) = (scale, mover);
        }
        let cost = std::mem::replace(&mut self.policies[node.policy as usize + action], ABSENT);
        let block = &mut self.blocks[index];
        let (lane, prior) = (usize::from(block.len), policy::weight(cost) * block.scale);
        (block.priors[lane], block.nodes[lane].action) = (prior, action as u32);
        (block.len, block.unopened) = (block.len + 1, block.unopened - 1);
        block.unopened_prior = (block.unopened_prior - prior).max(0.0);
        Some(Id::new(index as u32, lane))
    }

    #[inline]
    fn add_block(&mut self, parent: Id) -> Option<usize> {
        let index = self.blocks.len();
        if index == self.blocks.capacity() {
            let spare = self.spare_bytes(parent);
            grow(&mut self.blocks, 1, spare)?;
        }
        let older = std::mem::replace(&mut self.node_mut(parent).children, index as u32);
        self.blocks.push(Block::EMPTY);
        if parent == Id::ROOT {
            self.root_blocks.push(index as u32);
        }
        (self.blocks[index].parent, self.blocks[index].older) = (parent, older);
        Some(index)
    }

    /// What a node may still take; `None` for the root, which gets all that it needs.
    #[inline]
    fn spare_bytes(&self, id: Id) -> Option<usize> {
        (id != Id::ROOT).then(|| self.memory.saturating_sub(self.bytes()))
    }
}

/// Makes room for so many `more` values. A list doubles, but leaves half of the `spare` bytes to the
/// other one.
#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize, spare: Option<usize>) -> Option<()> {
    let lacking = (list.len() + more).saturating_sub(list.capacity());
    let Some(spare) = spare.map(|bytes| bytes / size_of::<T>()) else {
        list.reserve_exact(more);
        return Some(());
    };
    let capacity = list.capacity() + list.capacity().min(spare / 2).max(lacking);
    (lacking <= spare).then(|| list.try_reserve_exact(capacity - list.len()).ok())?
}
