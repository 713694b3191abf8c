//! Each tree's share of the memory. What a tree may take does not depend on the others, so neither
//! does its search.

use super::{Block, Forest, Id, LANES, ROOT_BLOCKS};
use crate::policy::Costs;

/// The bytes for one tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    all: usize,
    /// Once a tree has so many, only its root gets more.
    below_root: usize,
}

impl Share {
    /// So many `bytes`, of which some are set aside for a root with so many moves and children.
    pub(crate) fn new(bytes: usize, moves: usize, children: usize) -> Self {
        // Places in the lists have 32 bits.
        let all = bytes.min(u32::MAX as usize / 4 * 3);
        Self { all, below_root: all.saturating_sub(Self::of_root(moves, children)) }
    }

    pub(crate) fn of_root(moves: usize, children: usize) -> usize {
        bytes(ROOT_BLOCKS + children.div_ceil(LANES), moves.div_ceil(LANES))
    }
}

impl Forest {
    /// The bytes that they hold.
    pub(crate) fn bytes(&self) -> usize {
        bytes(self.blocks.capacity(), self.policies.capacity())
    }

    /// Makes room below a node for so many blocks and costs, if its tree's share allows. A root gets
    /// all that it needs.
    #[inline(always)]
    pub(super) fn claim(&mut self, id: Id, blocks: usize, costs: usize) -> Option<()> {
        let tree = self.tree_of(id);
        let taken = self.accounts[tree].bytes + bytes(blocks, costs);
        let has_room = self.blocks.capacity() - self.blocks.len() >= blocks
            && self.policies.capacity() - self.policies.len() >= costs;
        let fits = taken <= self.share.below_root;
        if (fits || id.is_root())
            && (has_room || self.grow(blocks, costs).is_some() || id.is_root())
        {
            self.accounts[tree].bytes = taken;
            return Some(());
        }
        None
    }

    /// Each list doubles, but takes no more than half of what all shares have left.
    #[cold]
    fn grow(&mut self, blocks: usize, costs: usize) -> Option<()> {
        let needed = bytes(self.blocks.len() + blocks, self.policies.len() + costs);
        let spare = self.share.all.saturating_mul(self.accounts.len()).saturating_sub(needed) / 2;
        fit(&mut self.blocks, blocks, spare).and(fit(&mut self.policies, costs, spare))
    }
}

#[inline(always)]
pub(super) fn bytes(blocks: usize, costs: usize) -> usize {
    blocks * size_of::<Block>() + costs * size_of::<Costs>()
}

/// Makes room for so many `more` values, and beyond those for no more than the `spare` bytes.
fn fit<T>(list: &mut Vec<T>, more: usize, spare: usize) -> Option<()> {
    let least = list.len() + more;
    let most = least + spare / size_of::<T>();
    if list.capacity() < least {
        return list.try_reserve_exact((2 * list.capacity()).clamp(least, most) - list.len()).ok();
    }
    list.shrink_to(most);
    Some(())
}
