//! A thousand trees do not fit in a core's cache, and waiting for memory would take most of the time.
//! So each is asked for while others are worked on.

use super::{Block, Forest, Id, LANES, Node, ROOT_BLOCKS};
use crate::policy::Costs;
use prefetch_index::prefetch_index;
use std::mem::offset_of;

const LINE_BYTES: usize = 64;
/// The processor goes on by itself after so many lines in a row.
const MOST_LINES: usize = 8;

impl Forest {
    /// For the roots, and for the policies that the next round adds.
    pub(crate) fn prefetch_roots(&self) {
        (0..ROOT_BLOCKS).for_each(|index| self.blocks[0].prefetch_block(index));
        (0..self.accounts.len()).for_each(|tree| prefetch_index(&self.accounts, tree));
        self.prefetch_policy(self.policies.len(), LANES * self.accounts.len());
    }

    /// For backing a leaf up through these nodes, and for the first step of its tree's next descent.
    #[inline(always)]
    pub(crate) fn prefetch_path(&self, tree: usize, path: [Id; 3]) {
        let first = &self.blocks[0];
        path.into_iter().for_each(|id| first.prefetch_node(id));
        for &index in &self.accounts[tree].root_blocks {
            first.prefetch_block(index as usize);
        }
    }

    /// For the step from a node. Asking first whether it is open would cost more.
    #[inline(always)]
    pub(crate) fn prefetch_below(&self, node: &Node) {
        let index = if node.children == 0 { self.blocks.len() } else { node.children as usize };
        self.blocks[0].prefetch_block(index);
        if node.moves as usize > LANES {
            self.prefetch_policy(node.policy as usize, node.moves as usize);
        } else {
            prefetch_index(&self.policies, node.policy as usize);
        }
    }

    #[inline]
    fn prefetch_policy(&self, start: usize, moves: usize) {
        const LINE: usize = LINE_BYTES / size_of::<Costs>();
        for line in 0..moves.div_ceil(LINE * LANES).min(MOST_LINES) {
            prefetch_index(&self.policies, start + line * LINE);
        }
    }
}

/// These are called on the first block, and count from there. An index may be past the end.
impl Block {
    #[inline(always)]
    fn prefetch_node(&self, id: Id) {
        let node = offset_of!(Self, nodes) + id.lane() * size_of::<Node>();
        for byte in [0, LINE_BYTES, node + size_of::<Node>() / 2] {
            self.prefetch_byte(id.block(), byte);
        }
    }

    #[inline(always)]
    fn prefetch_block(&self, index: usize) {
        for line in 0..size_of::<Self>() / LINE_BYTES {
            self.prefetch_byte(index, line * LINE_BYTES);
        }
    }

    #[inline(always)]
    fn prefetch_byte(&self, block: usize, byte: usize) {
        prefetch_index(&self.priors[..], (block * size_of::<Self>() + byte) / size_of::<f32>());
    }
}
