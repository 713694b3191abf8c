//! A win by continuous fours of any length.
//!
//! A depth-first search finds a long, narrow win at once, but can lose itself among fours that have
//! nothing to do with each other. So it takes turns with a limited discrepancy search, which allows only
//! so many detours. The two share their failures.

use super::fours::{ANY, Failures, Fours, Verdict};
use super::state::State;
use crate::worker::{Halted, Worker};
use kinarow_core::Player;
use kinarow_core::spans::Point;

/// The nodes of each search's first turn. They double with every round.
const FIRST_NODES: u64 = 1000;

pub(super) struct LongFours {
    failures: Failures,
    detours: u32,
    is_depth_first: bool,
    turn_nodes: u64,
    /// What is left of the current turn.
    nodes_left: u64,
}

impl LongFours {
    pub(super) fn new(state: &State, bytes: usize) -> Self {
        let (failures, nodes) = (Failures::new(state, bytes), FIRST_NODES);
        Self { failures, detours: 0, is_depth_first: false, turn_nodes: nodes, nodes_left: nodes }
    }

    /// The moves of a win within so many stones. After an interruption it can be asked again, and after a
    /// win it can be asked with fewer stones.
    pub(super) fn find(
        &mut self,
        state: &mut State,
        [attacker, mover]: [Player; 2],
        stones: u32,
        worker: &mut Worker,
    ) -> Result<Option<Vec<Point>>, Halted> {
        loop {
            let (detours, start) =
                (if self.is_depth_first { ANY } else { self.detours }, worker.nodes());
            let verdict = worker.within(self.nodes_left, |worker| {
                let mut fours = Fours::new(state, attacker, worker);
                fours.failures = Some(&mut self.failures);
                match mover == attacker {
                    true => fours.attack(stones, detours, None),
                    false => fours.defend(stones, detours, None),
                }
            });
            self.nodes_left = self.nodes_left.saturating_sub(worker.nodes() - start);
            match verdict {
                Ok(Verdict::Wins(win)) => {
                    (self.detours, self.is_depth_first) = (0, false);
                    return Ok(Some(win.line().collect()));
                }
                Ok(Verdict::Fails { is_complete: true }) => return Ok(None),
                Ok(Verdict::Fails { is_complete: false }) => self.detours += 1,
                Err(Halted::Interrupted) if self.nodes_left == 0 => {
                    self.turn_nodes =
                        self.turn_nodes.saturating_mul(1 + u64::from(self.is_depth_first));
                    (self.nodes_left, self.is_depth_first) =
                        (self.turn_nodes, !self.is_depth_first);
                }
                Err(cause) => return Err(cause),
            }
            worker.check()?;
        }
    }
}
