//! Single games: reading them, putting them in a position, and copying them.

use super::Batch;
use crate::boards::picked;
use crate::error::BatchError;
use crate::shard::Reset;
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Game, Move, Verdict};

impl Batch {
    /// Makes this the position that games start from, and [`reset`](Self::reset)s them all.
    pub fn set_start(&mut self, start: &impl Board) -> Result<(), BatchError> {
        self.set_start_game(&Game::new(start.clone()))
    }

    /// As [`set_start`](Self::set_start), with the moves that led there.
    pub fn set_start_game(&mut self, start: &Game<impl Board>) -> Result<(), BatchError> {
        let start = self.ongoing(start)?;
        self.make_room_for(start.board())?;
        self.start = start;
        self.parts.iter_mut().for_each(|part| part.shard.set_start(self.start.board()));
        self.reset();
        Ok(())
    }

    /// Puts every game at the start.
    pub fn reset(&mut self) {
        self.restart_many(Reset::All);
    }

    /// Puts some games at the start.
    pub fn reset_games(&mut self, games: &[usize]) -> Result<(), BatchError> {
        games.iter().try_for_each(|&game| self.check_index(game))?;
        games.iter().for_each(|&game| self.restart(game));
        Ok(())
    }

    /// Puts one game in a position. Its next game begins at the start, as ever.
    pub fn load(&mut self, game: usize, position: &impl Board) -> Result<(), BatchError> {
        self.load_game(game, &Game::new(position.clone()))
    }

    /// As [`load`](Self::load), with the moves that led there.
    pub fn load_game(&mut self, index: usize, game: &Game<impl Board>) -> Result<(), BatchError> {
        self.check_index(index)?;
        let game = self.ongoing(game)?;
        self.make_room_for(game.board())?;
        self.store(index, game, 0);
        Ok(())
    }

    /// A copy of a game's position: if the game has just ended, that of the new one.
    pub fn board(&self, game: usize) -> Result<AnyBoard, BatchError> {
        self.check_index(game)?;
        let (shard, index) = self.place(game);
        Ok(if self.is_due(game) { self.start.board().clone() } else { shard.board(index) })
    }

    /// As [`board`](Self::board), with the moves if they are [kept](Self::set_keep_moves).
    pub fn game(&self, game: usize) -> Result<Game<AnyBoard>, BatchError> {
        self.check_index(game)?;
        self.history(game).map_or_else(|| self.board(game).map(Game::new), |game| Ok(game.clone()))
    }

    /// The position that a game ended in; `None` if its [verdict](Self::verdicts) is ongoing.
    pub fn last_position(&self, game: usize) -> Result<Option<AnyBoard>, BatchError> {
        self.check_index(game)?;
        let (shard, index) = self.place(game);
        Ok((self.verdicts[game] != Verdict::Ongoing).then(|| shard.board(index)))
    }

    /// The kept moves of a game as it is shown, from the latest backwards.
    pub fn last_moves(&self, game: usize) -> impl Iterator<Item = Move> + Clone {
        self.history(game).into_iter().flat_map(|game| game.moves().rev())
    }

    /// The games that have ended and were not taken yet, in that order, if moves are
    /// [kept](Self::set_keep_moves).
    pub fn finished(&self) -> &[Game<AnyBoard>] {
        self.histories.as_ref().and_then(|all| all.finished.as_deref()).unwrap_or_default()
    }

    /// Takes the [`finished`](Self::finished) games.
    pub fn take_finished(&mut self) -> Vec<Game<AnyBoard>> {
        let finished = self.histories.as_mut().and_then(|histories| histories.finished.as_mut());
        finished.map(std::mem::take).unwrap_or_default()
    }

    /// A new batch of copies of these games, which may repeat. It has this one's settings, and works
    /// on one thread.
    pub fn select(&self, games: &[usize]) -> Result<Self, BatchError> {
        let mut copy = Self::build(self.rules(), games.len(), self.path, self.serves_blocked)?;
        (copy.start, copy.random) = (self.start.clone(), self.random);
        copy.parts.iter_mut().for_each(|part| part.shard.set_start(self.start.board()));
        copy.set_restarts(self.restarts);
        copy.encoding.clone_from(&self.encoding);
        copy.histories = self.histories.as_ref().map(|own| own.blank(&self.start, games.len()));
        copy.copy_games(games, &Vec::from_iter(0..games.len()), Some(self))?;
        Ok(copy)
    }

    /// Copies the games with the indices `from` over those with the indices `to`. They come from the
    /// `source`, or else from this batch as it was before the call.
    pub fn copy_games(
        &mut self,
        from: &[usize],
        to: &[usize],
        source: Option<&Self>,
    ) -> Result<(), BatchError> {
        if from.len() != to.len() {
            return Err(BatchError::Unpaired { from: from.len(), to: to.len() });
        }
        let Some(source) = source else {
            return self.copy_games(&Vec::from_iter(0..to.len()), to, Some(&self.select(from)?));
        };
        self.check_rules(source.rules())?;
        from.iter().try_for_each(|&game| source.check_index(game))?;
        to.iter().try_for_each(|&game| self.check_index(game))?;
        if source.serves_blocked && !self.serves_blocked {
            for &game in from {
                self.make_room_for(&source.board(game)?)?;
                self.make_room_for(source.stored(game).board())?;
            }
        }
        let restarts_alike = self.restarts && self.start.board() == source.start.board();
        for (&from, &to) in from.iter().zip(to) {
            let (shard, index) = source.place(from);
            if source.is_due(from) && !restarts_alike {
                self.store(to, source.start.clone(), 0);
            } else if let (own, place) = self.place_mut(to)
                && own.copy(place, shard, index).is_some()
            {
                self.verdicts[to] = source.verdicts[from];
                if let Some(histories) = &mut self.histories {
                    histories.games[to] = source.stored(from);
                }
            } else {
                self.store(to, source.stored(from), shard.reward(index));
            }
        }
        Ok(())
    }

    /// A game as it is shown, if its moves are kept.
    fn history(&self, game: usize) -> Option<&Game<AnyBoard>> {
        let kept = self.histories.as_ref()?.games.get(game)?;
        Some(if self.is_due(game) { &self.start } else { kept })
    }

    fn ongoing(&self, game: &Game<impl Board>) -> Result<Game<AnyBoard>, BatchError> {
        let copy = self.adopt(game)?;
        copy.board().outcome().map_or(Ok(copy), |_| Err(BatchError::GameOver))
    }

    /// A copy of a game of these rules, on the board that the batch uses.
    pub(super) fn adopt(&self, game: &Game<impl Board>) -> Result<Game<AnyBoard>, BatchError> {
        self.check_rules(game.board().rules())?;
        Ok(Game::from_moves(picked(&game.start()), game.moves()).expect("all boards play alike"))
    }
}
