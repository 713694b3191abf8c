//! A part of a batch that one thread works on.

use crate::random::Random;
use crate::rows::Rows;
use kinarow_bench::AnyBoard;
use kinarow_core::{Fouls, Player, Turn, Verdict};
use std::any::Any;

/// Some games, stored as suits their rules.
///
/// A finished game keeps its last position until its next step. While restarts are on, it is *due*:
/// it is stepped and shown as if it stood at the start already.
pub(crate) trait Shard: Any + Send + Sync {
    /// Plays an action in each game that does not wait, for now. `waiting` may be empty. An error is
    /// the first game that refuses its action, and then nothing has changed.
    fn attempt(&mut self, actions: &[u32], waiting: &[bool]) -> Result<(), usize>;

    /// Takes a successful [`attempt`](Self::attempt) back.
    fn abandon(&mut self, actions: &[u32]);

    /// Makes a successful [`attempt`](Self::attempt) final, and writes the verdicts.
    fn commit(&mut self, actions: &[u32], waiting: &[bool], verdicts: &mut [Verdict]);

    fn duplicate(&self) -> Box<dyn Shard>;

    fn set_restarts(&mut self, restarts: bool);

    /// The position must be ongoing, and have the batch's rules.
    fn set_start(&mut self, start: &AnyBoard);

    /// Puts a game at the start.
    fn reset(&mut self, game: usize);

    fn reset_many(&mut self, which: Reset);

    /// Puts a game in any position of the batch's rules, with the reward of the step that led there.
    fn load(&mut self, game: usize, position: &AnyBoard, reward: i8);

    /// Copies a game as it is stored, unless the source stores its games in another way.
    fn copy(&mut self, game: usize, source: &dyn Shard, from: usize) -> Option<()>;

    /// A game as it is stored, even if it is due.
    fn board(&self, game: usize) -> AnyBoard;

    fn reward(&self, game: usize) -> i8;

    /// Reads a game as it is shown.
    fn read(&self, game: usize, stones: &mut Rows) -> Turn;

    fn write_observations(&self, out: &mut [bool]);

    fn write_masks(&self, fouls: Fouls, out: &mut [bool]);

    fn write_to_move(&self, out: &mut [Player]);

    fn write_rewards(&self, out: &mut [f32]);

    /// For each game a random action of its mask. `first` is the index that the shard's first game
    /// has in the batch.
    fn write_random_actions(&self, random: Random, first: usize, out: &mut [u32]);
}

/// Which games to put at the start.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reset {
    All,
    Finished,
}

/// So many copies, unless the memory is refused.
pub(crate) fn filled<T: Clone>(value: T, count: usize) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).ok()?;
    list.resize(count, value);
    Some(list)
}
