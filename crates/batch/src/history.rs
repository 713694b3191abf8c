//! The moves of a batch's games, where they are kept.

use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Game};

/// Every game once more, on a board of its own. As in a shard, a finished one stays until its next
/// step.
#[derive(Clone)]
pub(crate) struct Histories {
    pub(crate) games: Vec<Game<AnyBoard>>,
    /// The games that have ended and were not taken yet, if they are collected.
    pub(crate) finished: Option<Vec<Game<AnyBoard>>>,
}

impl Histories {
    /// So many games at the start, which are collected if these are.
    pub(crate) fn blank(&self, start: &Game<AnyBoard>, games: usize) -> Self {
        Self {
            games: vec![start.clone(); games],
            finished: self.finished.as_ref().map(|_| Vec::new()),
        }
    }

    /// Follows a step that the batch has taken, in the games from the `first` on.
    /// `restart` is the start, if games start again.
    pub(crate) fn step(
        &mut self,
        first: usize,
        actions: &[u32],
        waiting: &[bool],
        restart: Option<&Game<AnyBoard>>,
    ) {
        for (index, (game, &action)) in self.games[first..].iter_mut().zip(actions).enumerate() {
            if let Some(start) = restart.filter(|_| game.board().outcome().is_some()) {
                game.clone_from(start);
            }
            if game.board().outcome().is_some() || waiting.get(index) == Some(&true) {
                continue;
            }
            let outcome = game.board().move_of_action(action).and_then(|mv| Ok(game.play(mv)?));
            let has_ended = outcome.expect("every path plays as a board does").is_some();
            if let Some(finished) = self.finished.as_mut().filter(|_| has_ended) {
                finished.push(game.clone());
            }
        }
    }
}
