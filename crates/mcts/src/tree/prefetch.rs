//! A thousand trees do not fit in a core's cache, and waiting for memory would take most of the time.
//! So each is asked for while others are worked on.

use super::{Block, Id, LANES, Tree};
use prefetch_index::prefetch_index;

const LINE_BYTES: usize = 64;
/// The processor goes on by itself after so many lines in a row.
const MOST_LINES: usize = 8;

impl Tree {
    /// For giving the leaf at the end of this path a policy of so many moves, for backing it up, and
    /// for the first step of the next descent.
    #[inline]
    pub(crate) fn prefetch_path(&self, path: &[Id], moves: usize) {
        prefetch(&self.blocks[0].priors, 0, 3 * LINE_BYTES);
        self.root_blocks.iter().for_each(|&index| self.prefetch_block(index as usize));
        path.iter().skip(1).for_each(|id| self.prefetch_block(id.block()));
        prefetch(&self.policies, self.policies.len() + moves.min(LANES), 2 * moves);
        if moves > LANES {
            prefetch(&self.policies, 0, 2 * moves);
        }
    }

    /// For the step from an open node.
    #[inline]
    pub(crate) fn prefetch_below(&self, id: Id) {
        let node = self.node(id);
        let index = if node.children == 0 { self.blocks.len() } else { node.children as usize };
        self.prefetch_block(index);
        if node.children == 0 || node.moves as usize > LANES {
            prefetch(&self.policies, node.policy as usize, 2 * node.moves as usize);
        }
    }

    /// It may be the one that comes next.
    #[inline(always)]
    fn prefetch_block(&self, index: usize) {
        let words = index * size_of::<Block>() / size_of::<f32>();
        prefetch(&self.blocks[0].priors, words, size_of::<Block>() + LINE_BYTES);
    }
}

/// So many bytes from an index on, which need not be within the slice.
#[inline(always)]
fn prefetch<T>(values: &[T], start: usize, bytes: usize) {
    for line in 0..bytes.div_ceil(LINE_BYTES).min(MOST_LINES) {
        prefetch_index(values, start + line * LINE_BYTES / size_of::<T>());
    }
}
