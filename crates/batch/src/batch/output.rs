//! The arrays that a batch writes.

use super::Batch;
use crate::error::BatchError;
use crate::rows::Rows;
use crate::shard::Shard;
use kinarow_core::{Element, Fouls, Player};

impl Batch {
    /// Writes an observation of each game. Unless an [encoding](Self::set_encoding) says else, that
    /// is `(height, width, 2)` values, top row first: the stones of the side to move, and then the
    /// other side's.
    pub fn write_observations<T: Element>(&self, out: &mut [T]) -> Result<(), BatchError> {
        let (encoding, values) = (&self.encoding, self.encoding.values());
        let is_plain = encoding.planes().is_empty() && !encoding.is_channels_first();
        if let Some(out) = T::as_booleans(out).filter(|_| is_plain) {
            return self.write(out, values, |_, shard, out| shard.write_observations(out));
        }
        self.write(out, values, |first, shard, out| {
            let mut stones = Rows::new(self.rules().size());
            for (index, out) in out.chunks_mut(values).enumerate() {
                let turn = shard.read(index, &mut stones);
                encoding.write(&stones, turn, self.last_moves(first + index), out);
            }
        })
    }

    /// Writes whether each [action](crate::Rules::action_count) is legal.
    pub fn write_masks(&self, fouls: Fouls, out: &mut [bool]) -> Result<(), BatchError> {
        self.write(out, self.rules().action_count() as usize, |_, shard, out| {
            shard.write_masks(fouls, out)
        })
    }

    /// Writes the side to move. With several stones a turn, it may be the one that moved last.
    pub fn write_to_move(&self, out: &mut [Player]) -> Result<(), BatchError> {
        self.write(out, 1, |_, shard, out| shard.write_to_move(out))
    }

    /// Writes 1 if the side that moved in the last step won by it, -1 if it lost, and otherwise 0.
    pub fn write_rewards(&self, out: &mut [f32]) -> Result<(), BatchError> {
        self.write(out, 1, |_, shard, out| shard.write_rewards(out))
    }

    /// Writes a random action of the default mask, or 0 if that is empty.
    pub fn write_random_actions(&mut self, out: &mut [u32]) -> Result<(), BatchError> {
        self.check_length(out, 1)?;
        let (random, part_games) = (self.random.take(), self.part_games);
        self.workers.each(&mut self.parts, (out, part_games), |index, part, out| {
            part.shard.write_random_actions(random, index * part_games, out);
        });
        Ok(())
    }

    /// `write` gets the index of a shard's first game, the shard, and its piece of `out`.
    fn write<T: Send>(
        &self,
        out: &mut [T],
        each: usize,
        write: impl Fn(usize, &dyn Shard, &mut [T]) + Sync,
    ) -> Result<(), BatchError> {
        self.check_length(out, each)?;
        // A list of nothings takes no memory.
        let piece = self.part_games.saturating_mul(each);
        self.workers.each(&mut vec![(); self.parts.len()], (out, piece), |index, (), out| {
            write(index * self.part_games, &*self.parts[index].shard, out);
        });
        Ok(())
    }
}
