use crate::score::Score;
use crate::table::{Bounds, EntrySize};
use crate::worker::{Halted, Worker};
use kinarow_core::Move;

/// A search that answers yes-or-no questions about one unfinished position.
pub(crate) trait Prover<M = Move>: Sync {
    /// The size of its table entries, which depends on the game, and not on the position.
    fn entry_size(&self) -> EntrySize;

    /// What is known of the score without a search.
    fn known_bounds(&self) -> Option<Bounds> {
        None
    }

    /// A move that scores at least `target`, if there is one.
    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<M>, Halted>;
}
