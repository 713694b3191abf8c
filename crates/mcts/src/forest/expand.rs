//! How a leaf gets its policy, and then its children.

use super::{Block, Forest, Id, LANES, Status, sign};
use crate::policy::{self, ABSENT, Costs};
use fearless_simd::Simd;
use kinarow_core::Player;

impl Forest {
    /// Opens an unseen node. The `estimate` is for its mover.
    #[inline(always)]
    pub(crate) fn set_estimate(&mut self, id: Id, mover: Player, estimate: f32) {
        let node = self.node_mut(id);
        node.status = Status::Open { mover, can_draw: false };
        node.estimate = estimate * sign(mover);
    }

    /// Gives a node its policy, if memory allows. It returns false if a logit is NaN or plus infinity.
    #[inline(always)]
    pub(crate) fn set_policy(
        &mut self,
        simd: impl Simd,
        id: Id,
        logits: &[f32],
        mask: &[bool],
    ) -> bool {
        let (start, length) = (self.policies.len(), logits.len().div_ceil(LANES));
        if self.claim(id, 0, length).is_none() {
            return logits.iter().all(|&logit| logit < f32::INFINITY);
        }
        let are_valid = policy::push_costs(simd, logits, mask, &mut self.policies);
        let node = self.node_mut(id);
        (node.policy, node.moves) = (start as u32, logits.len() as u32);
        are_valid
    }

    /// Where a node's policy begins among all, in moves, unless it has none. Each policy is padded to
    /// a multiple of [`LANES`].
    pub(crate) fn policy_start(&self, id: Id) -> Option<usize> {
        (self.node(id).moves > 0).then(|| self.node(id).policy as usize * LANES)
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
        let costs =
            (0..).zip(if newest.unopened > 0 { self.policy(id).as_flattened() } else { &[] });
        let costs = costs.filter(|&(_, &cost)| cost != ABSENT);
        costs.map(|(action, &cost)| (action, policy::weight(cost) * newest.scale))
    }

    /// A widened root's child for a legal move, which is added if it is new.
    pub(crate) fn root_child(&mut self, root: Id, action: u32) -> Id {
        let child = self.children(root).find(|&child| self.node(child).action == action);
        child.or_else(|| self.open(root, action as usize)).expect("the root always has room")
    }

    /// The number of a widened root's moves.
    pub(crate) fn root_moves(&self, root: Id) -> usize {
        let newest = &self.blocks[self.node(root).children as usize];
        self.children(root).count() + newest.unopened as usize
    }

    /// Changes each of a widened root's priors. They must still add up to 1.
    pub(crate) fn map_root_priors(&mut self, id: Id, mut change: impl FnMut(f32) -> f32) {
        let root = *self.node(id);
        let mut next = root.children as usize;
        while next != 0 {
            for prior in self.blocks[next].priors.iter_mut().filter(|prior| **prior != 0.0) {
                *prior = change(prior.abs()).max(f32::MIN_POSITIVE).copysign(*prior);
            }
            next = self.blocks[next].older as usize;
        }
        let newest = &mut self.blocks[root.children as usize];
        if newest.unopened > 0 {
            let costs = &mut self.policies[root.policy()];
            for cost in costs.as_flattened_mut().iter_mut().filter(|cost| **cost != ABSENT) {
                *cost = policy::cost(change(policy::weight(*cost) * newest.scale));
            }
            (newest.scale, newest.unopened_prior) = (1.0, policy::total(costs).1);
            self.open_likeliest(id);
        }
    }

    #[inline]
    fn policy(&self, id: Id) -> &[Costs] {
        &self.policies[self.node(id).policy()]
    }

    fn add_first_block(&mut self, id: Id) -> Option<()> {
        let node = *self.node(id);
        let (Status::Open { mover, .. }, 1..) = (node.status, node.moves) else { return None };
        let index = self.add_block(id)?;
        let block = &mut self.blocks[index];
        block.mover = mover;
        if node.moves as usize > LANES {
            let (count, sum) = policy::total(&self.policies[node.policy()]);
            (block.unopened, block.unopened_prior, block.scale) = (count, 1.0, sum.recip());
            self.open_likeliest(id);
        } else {
            block.priors = policy::priors(&self.policies[node.policy as usize]);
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
        let costs = self.policies[node.policy()].as_flattened_mut();
        let cost = std::mem::replace(&mut costs[action], ABSENT);
        let block = &mut self.blocks[index];
        let (lane, prior) = (usize::from(block.len), policy::weight(cost) * block.scale);
        (block.priors[lane], block.nodes[lane].action) = (prior, action as u32);
        (block.len, block.unopened) = (block.len + 1, block.unopened - 1);
        block.unopened_prior = (block.unopened_prior - prior).max(0.0);
        Some(Id::new(index as u32, lane))
    }

    #[inline(always)]
    fn add_block(&mut self, parent: Id) -> Option<usize> {
        self.claim(parent, 1, 0)?;
        let (index, tree) = (self.blocks.len(), self.tree_of(parent));
        let older = std::mem::replace(&mut self.node_mut(parent).children, index as u32);
        let block = self.blocks.push_mut(Block::EMPTY);
        (block.parent, block.older, block.tree) = (parent, older, tree as u8);
        if parent.is_root() {
            self.accounts[tree].root_blocks.push(index as u32);
        }
        Some(index)
    }
}
