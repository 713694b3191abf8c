//! All that a batch holds beside its settings, in a form that does not depend on its path.

use super::Batch;
use crate::error::BatchError;
use crate::random::Random;
use kinarow_bench::AnyBoard;
use kinarow_core::Game;

/// The state of a [`Batch`], for storing. The games have their moves if the batch keeps them.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// What games start from.
    pub start: Game<AnyBoard>,
    /// Each game, as the last step left it.
    pub games: Vec<Game<AnyBoard>>,
    /// The rewards of that step.
    pub rewards: Vec<i8>,
    /// What [`Batch::take_finished`] would give.
    pub finished: Vec<Game<AnyBoard>>,
    /// The state of the random actions.
    pub random: u64,
}

impl Batch {
    /// The state, for [`restore`](Self::restore).
    pub fn snapshot(&self) -> Snapshot {
        let places = (0..self.len()).map(|game| self.place(game));
        Snapshot {
            start: self.start.clone(),
            games: (0..self.len()).map(|game| self.stored(game)).collect(),
            rewards: places.map(|(shard, index)| shard.reward(index)).collect(),
            finished: self.finished().to_vec(),
            random: self.random.0,
        }
    }

    /// Takes the state of a batch of the same rules and length. With that one's settings, this one
    /// then goes on alike, on any path.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BatchError> {
        self.check_length(&snapshot.games, 1)?;
        self.check_length(&snapshot.rewards, 1)?;
        let adopt = |games: &[Game<AnyBoard>]| {
            games.iter().map(|game| self.adopt(game)).collect::<Result<Vec<_>, _>>()
        };
        let (games, finished) = (adopt(&snapshot.games)?, adopt(&snapshot.finished)?);
        games.iter().try_for_each(|game| self.make_room_for(game.board()))?;
        self.set_start_game(&snapshot.start)?;
        for (index, (game, &reward)) in games.into_iter().zip(&snapshot.rewards).enumerate() {
            self.store(index, game, reward);
        }
        if let Some(own) = self.histories.as_mut().and_then(|histories| histories.finished.as_mut())
        {
            *own = finished;
        }
        self.random = Random(snapshot.random);
        Ok(())
    }
}
