//! Keeping a subtree from one move to the next.

use super::{Id, LANES, Status, Tree};
use kinarow_core::Outcome;

impl Tree {
    /// Makes a node the root, and drops all that is not below it. `scratch` is overwritten.
    pub(crate) fn keep(&mut self, root: Id, scratch: &mut Self) {
        scratch.clear();
        let (old, new) = (&self.blocks[root.block()], &mut scratch.blocks[0]);
        new.nodes[0] = old.nodes[root.lane()];
        (new.visits[0], new.totals[0]) = (old.visits[root.lane()], old.totals[root.lane()]);

        // Breadth first. A block that has not had its turn still points into the old tree.
        let mut index = 0;
        while index < scratch.blocks.len() {
            for id in (0..LANES).map(|lane| Id::new(index as u32, lane)) {
                if scratch.node(id).moves > 0 {
                    scratch.adopt(id, self);
                }
            }
            index += 1;
        }
        self.blocks.clone_from(&scratch.blocks);
        self.policies.clone_from(&scratch.policies);
        self.root_blocks = scratch.blocks_of(Id::ROOT).map(|(index, _)| index).collect();

        for child in scratch.children(Id::ROOT) {
            if let Status::Proved { outcome: Outcome::Draw, .. } = self.node(child).status {
                self.blocks[child.block()].priors[child.lane()] = self.prior(child);
            }
        }
    }

    /// Copies a node's policy and the blocks of its children from the old tree.
    fn adopt(&mut self, id: Id, old: &Self) {
        let (node, start) = (*self.node(id), self.policies.len() as u32);
        self.policies.extend(&old.policies[node.policy as usize..][..node.moves as usize]);
        let next_index =
            |tree: &Self, old: u32| if old == 0 { 0 } else { tree.blocks.len() as u32 };
        self.node_mut(id).policy = start;
        self.node_mut(id).children = next_index(self, node.children);
        let mut next = node.children;
        while next != 0 {
            let index = self.blocks.len();
            self.blocks.push(old.blocks[next as usize]);
            next = self.blocks[index].older;
            (self.blocks[index].parent, self.blocks[index].older) = (id, next_index(self, next));
        }
    }
}
