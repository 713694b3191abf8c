//! What a leaf tells the nodes above it: values, proofs, and that it waits for the network.

use super::{Forest, Id, Status, sign, value_of};
use kinarow_core::Outcome;
use std::hint::cold_path;

impl Forest {
    /// Counts a visit with this value, which is for the first player, from a leaf up to the root.
    /// A proved node passes its own value on.
    #[inline(always)]
    pub(crate) fn back_up(&mut self, mut at: Id, mut value: f32) {
        let blocks = &mut self.blocks[..];
        loop {
            let (block, lane) = (&mut blocks[at.block()], at.lane());
            let (visits, mut total) = (block.visits[lane], block.totals[lane]);
            match block.nodes[lane].status {
                Status::Proved { outcome, .. } => {
                    cold_path();
                    value = value_of(outcome);
                    total = value * visits;
                }
                // The draw is never visited again, but the mover would take it over anything worse.
                Status::Open { mover, can_draw: true } if value * sign(mover) < 0.0 => value = 0.0,
                _ => {}
            }
            (block.visits[lane], block.totals[lane]) = (visits + 1.0, total + value);
            if at.is_root() {
                return;
            }
            at = block.parent;
        }
    }

    /// Notes that a leaf is the end of the game, and proves what follows above it.
    ///
    /// No proved node is selected again, so every simulation adds a node. The exception is a draw at
    /// the root, whose visits must show how it compares with the other moves.
    pub(crate) fn prove(&mut self, mut at: Id, outcome: Outcome) {
        let mut proof = Some((outcome, 0));
        while let Some((outcome, plies)) = proof {
            let (block, lane) = (&mut self.blocks[at.block()], at.lane());
            block.nodes[lane].status = Status::Proved { outcome, plies };
            if at.is_root() {
                return;
            }
            if outcome != Outcome::Draw || !block.parent.is_root() {
                block.priors[lane] = -block.priors[lane].abs();
            }
            let is_won = outcome == Outcome::Win(block.mover);
            at = block.parent;
            let Status::Open { can_draw, .. } = &mut self.node_mut(at).status else { return };
            *can_draw |= outcome == Outcome::Draw;
            proof = if is_won { Some((outcome, plies)) } else { self.best_of_all_proved(at) }
                .map(|(outcome, plies)| (outcome, plies.saturating_add(1)));
        }
    }

    /// The proof of a node's best move, if all its moves have one.
    fn best_of_all_proved(&self, id: Id) -> Option<(Outcome, u16)> {
        let proof = |child: Id| match self.node(child).status {
            Status::Proved { outcome, plies } => Some((outcome, plies)),
            _ => None,
        };
        let is_complete = self.blocks[self.node(id).children as usize].unopened == 0;
        (is_complete && self.children(id).all(|child| proof(child).is_some()))
            .then(|| proof(self.best_child(id)?))?
    }

    /// Steers the next descents away from a leaf while it waits for its evaluation: it cannot be
    /// selected, and each move to it has a visit that lost. A `count` of 1 adds that, and -1 takes it
    /// away.
    pub(crate) fn add_virtual_loss(&mut self, leaf: Id, count: f32) {
        self.blocks[leaf.block()].priors[leaf.lane()] *= -1.0;
        let mut at = leaf;
        while !at.is_root() {
            let block = &mut self.blocks[at.block()];
            block.visits[at.lane()] += count;
            block.totals[at.lane()] -= count * sign(block.mover);
            at = block.parent;
        }
    }

    /// Adds visits that would all go to this child of the proved root.
    pub(crate) fn add_visits(&mut self, id: Id, visits: f32) {
        self.blocks[id.block()].visits[id.lane()] += visits;
    }
}
