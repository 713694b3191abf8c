//! Keeping subtrees from one move to the next.

use super::memory::bytes;
use super::{Account, Block, Forest, Id, LANES, ROOT_BLOCKS, Status};
use kinarow_core::Outcome;

impl Forest {
    /// For each tree, makes a node its root and drops all that is not below it, or with no node drops
    /// all. `scratch` is overwritten.
    pub(crate) fn keep(&mut self, nodes: &[Option<Id>], scratch: &mut Self) {
        scratch.blocks.clear();
        scratch.blocks.resize(ROOT_BLOCKS, Block::EMPTY);
        scratch.policies.clear();
        for (tree, node) in nodes.iter().enumerate() {
            let Some(node) = node else { continue };
            let (root, old) = (Id::root(tree), &self.blocks[node.block()]);
            let (new, lane) = (&mut scratch.blocks[root.block()], root.lane());
            new.nodes[lane] = old.nodes[node.lane()];
            (new.visits[lane], new.totals[lane]) =
                (old.visits[node.lane()], old.totals[node.lane()]);
        }
        self.accounts.fill(Account::default());

        // Breadth first. A block that has not had its turn still points into the old lists.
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

        for child in (0..nodes.len()).flat_map(|tree| scratch.children(Id::root(tree))) {
            if let Status::Proved { outcome: Outcome::Draw, .. } = self.node(child).status {
                self.blocks[child.block()].priors[child.lane()] = self.prior(child);
            }
        }
    }

    /// Copies a node's policy and the blocks of its children from the old lists, and enters them in
    /// the accounts there.
    fn adopt(&mut self, id: Id, old: &mut Self) {
        let (node, start) = (*self.node(id), self.policies.len() as u32);
        let account = &mut old.accounts[self.tree_of(id)];
        self.policies.extend(&old.policies[node.policy()]);
        account.bytes += bytes(0, node.policy().len());
        let next_index =
            |forest: &Self, old: u32| if old == 0 { 0 } else { forest.blocks.len() as u32 };
        self.node_mut(id).policy = start;
        self.node_mut(id).children = next_index(self, node.children);
        let mut next = node.children;
        while next != 0 {
            let index = self.blocks.len();
            self.blocks.push(old.blocks[next as usize]);
            next = self.blocks[index].older;
            (self.blocks[index].parent, self.blocks[index].older) = (id, next_index(self, next));
            account.bytes += bytes(1, 0);
            account.root_blocks.extend(id.is_root().then_some(index as u32));
        }
    }
}
