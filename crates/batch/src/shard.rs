//! A part of a batch that one thread works on.

use crate::batch::Fouls;
use crate::dice::Dice;
use kinarow_bench::AnyBoard;
use kinarow_core::{Grid, Player, Verdict};

/// Some games, stored as suits their rules.
///
/// A finished game keeps its last position until its next step. While restarts are on, it is *due*:
/// it is stepped and shown as if it stood at the start already.
pub(crate) trait Shard: Send + Sync {
    /// Plays an action in each game, for now. An error is the first game that refuses its action,
    /// and then nothing has changed.
    fn attempt(&mut self, actions: &[u32]) -> Result<(), usize>;

    /// Takes a successful [`attempt`](Self::attempt) back.
    fn abandon(&mut self);

    /// Makes a successful [`attempt`](Self::attempt) final, and writes the verdicts.
    fn commit(&mut self, actions: &[u32], verdicts: &mut [Verdict]);

    fn duplicate(&self) -> Box<dyn Shard>;

    fn set_restarts(&mut self, restarts: bool);

    /// The position must be ongoing, and have the batch's rules.
    fn set_start(&mut self, start: &Grid);

    /// Puts a game in such a position, or at the start.
    fn load(&mut self, game: usize, position: Option<&Grid>);

    /// A game as it is stored, even if it is due.
    fn board(&self, game: usize) -> AnyBoard;

    fn write_observations(&self, out: &mut [bool]);

    fn write_masks(&self, fouls: Fouls, out: &mut [bool]);

    fn write_to_move(&self, out: &mut [Player]);

    fn write_rewards(&self, out: &mut [f32]);

    /// For each game the `n`th action of its mask, with `n` rolled. `first` is the index that the
    /// shard's first game has in the batch.
    fn write_random_actions(&self, dice: Dice, first: usize, out: &mut [u32]);
}

/// So many copies, unless the memory is refused.
pub(crate) fn filled<T: Clone>(value: T, count: usize) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).ok()?;
    list.resize(count, value);
    Some(list)
}
