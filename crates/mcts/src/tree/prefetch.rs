//! A thousand trees do not fit in a core's cache, and waiting for memory would take most of the time.
//! So each is asked for while others are worked on.

use super::{Block, Id, LANES, Node, Tree};
use prefetch_index::prefetch_index;
use std::mem::offset_of;

const LINE_BYTES: usize = 64;
/// The processor goes on by itself after so many lines in a row.
const MOST_LINES: usize = 8;

impl Tree {
    /// For giving a leaf a policy of so many moves, for backing it up along its path, and for the
    /// first step of the next descent.
    #[inline(always)]
    pub(crate) fn prefetch_path(&self, path: &[Id], moves: usize) {
        self.prefetch_node(Id::ROOT);
        self.root_blocks.iter().for_each(|&index| self.prefetch_block(index as usize));
        path.iter().skip(1).for_each(|&id| self.prefetch_node(id));
        prefetch_index(&self.policies, self.policies.len() + LANES);
        if moves > LANES {
            self.prefetch_policy(self.policies.len(), moves);
            self.prefetch_policy(0, moves);
        }
    }

    /// For the step from an open node.
    #[inline(always)]
    pub(crate) fn prefetch_below(&self, node: &Node) {
        let index = if node.children == 0 { self.blocks.len() } else { node.children as usize };
        self.prefetch_block(index);
        if node.moves as usize > LANES {
            self.prefetch_policy(node.policy as usize, node.moves as usize);
        } else if node.children == 0 {
            prefetch_index(&self.policies, node.policy as usize);
        }
    }

    #[inline(always)]
    fn prefetch_node(&self, id: Id) {
        let node = offset_of!(Block, nodes) + id.lane() * size_of::<Node>();
        for byte in [0, LINE_BYTES, node + size_of::<Node>() / 2] {
            self.prefetch_byte(id.block(), byte);
        }
    }

    /// It may be the one that comes next.
    #[inline(always)]
    fn prefetch_block(&self, index: usize) {
        for line in 0..size_of::<Block>() / LINE_BYTES {
            self.prefetch_byte(index, line * LINE_BYTES);
        }
    }

    /// The first block's first array is where all blocks begin, and an index may be past its end.
    #[inline(always)]
    fn prefetch_byte(&self, block: usize, byte: usize) {
        let first = &self.blocks[0].priors;
        prefetch_index(first, (block * size_of::<Block>() + byte) / size_of::<f32>());
    }

    #[inline]
    fn prefetch_policy(&self, start: usize, moves: usize) {
        const LINE: usize = LINE_BYTES / size_of::<crate::policy::Cost>();
        for line in 0..moves.div_ceil(LINE).min(MOST_LINES) {
            prefetch_index(&self.policies, start + line * LINE);
        }
    }
}
