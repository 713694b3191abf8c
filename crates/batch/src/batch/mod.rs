//! `Batch`: here its making and its settings, and in the other files what it does.

mod games;
mod output;
mod snapshot;
mod step;

pub use snapshot::Snapshot;
pub use step::Results;

use crate::error::BatchError;
use crate::history::Histories;
use crate::path::Path;
use crate::random::Random;
use crate::shard::{Reset, Shard, filled};
use crate::workers::Workers;
use crate::{boards, lanes};
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Encoding, Game, Rules, Stones, Verdict};
use std::fmt;

/// Games under the same rules that move in lockstep. A game that ends starts again at once.
///
/// The `write` methods fill a slice that has just the right length, game after game.
pub struct Batch {
    path: Path,
    /// Whether the shards have room for blocked cells. Only the fixed boards have none.
    serves_blocked: bool,
    parts: Vec<Part>,
    /// The games in each part but the last.
    part_games: usize,
    game_bytes: usize,
    verdicts: Vec<Verdict>,
    start: Game<AnyBoard>,
    encoding: Encoding,
    histories: Option<Histories>,
    restarts: bool,
    random: Random,
    workers: Workers,
}

struct Part {
    shard: Box<dyn Shard>,
    /// How its last attempt went.
    attempt: Result<(), usize>,
}

impl Batch {
    /// So many games at their start, on the fastest path and one thread, with seed 0.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) fails.
    pub fn new(rules: Rules, games: usize) -> Self {
        Self::try_new(rules, games).unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`new`](Self::new), unless there is not enough memory.
    pub fn try_new(rules: Rules, games: usize) -> Result<Self, BatchError> {
        let mut attempts = Path::ALL.iter().map(|&path| Self::on_path(rules, games, path));
        let served = attempts.find(|attempt| !matches!(attempt, Err(BatchError::Unsupported(_))));
        served.expect("the general path serves all rules")
    }

    /// As [`try_new`](Self::try_new), on a path of your choice.
    pub fn on_path(rules: Rules, games: usize, path: Path) -> Result<Self, BatchError> {
        Self::build(rules, games, path, false)
    }

    fn build(
        rules: Rules,
        games: usize,
        path: Path,
        serves_blocked: bool,
    ) -> Result<Self, BatchError> {
        let tuned = lanes::maker(rules, path);
        let serves_blocked = serves_blocked || tuned.is_some() || !boards::is_fixed(rules);
        let (part_games, game_bytes) = match tuned {
            Some((_, bytes)) => (lanes::SHARD_GAMES, bytes),
            None if path == Path::General => (boards::SHARD_GAMES, boards::bytes_per_game(rules)),
            None => return Err(BatchError::Unsupported(path)),
        };
        check_memory(games, game_bytes)?;

        let too_large = BatchError::TooLarge(games);
        let part = |first: usize| {
            let games = part_games.min(games - first);
            let shard = match &tuned {
                Some((make, _)) => make(games),
                None => boards::shard(rules, games, serves_blocked),
            };
            Some(Part { shard: shard?, attempt: Ok(()) })
        };
        Ok(Self {
            path,
            serves_blocked,
            parts: (0..games)
                .step_by(part_games)
                .map(part)
                .collect::<Option<_>>()
                .ok_or(too_large)?,
            part_games,
            game_bytes,
            verdicts: filled(Verdict::Ongoing, games).ok_or(too_large)?,
            start: Game::new(pick(rules)),
            encoding: Encoding::new(rules),
            histories: None,
            restarts: true,
            random: Random::new(0),
            workers: Workers::default(),
        })
    }

    /// A copy that goes on alike, random actions too, unless there is not enough memory. It works on
    /// one thread.
    pub fn try_clone(&self) -> Result<Self, BatchError> {
        check_memory(self.len(), self.game_bytes)?;
        let copy = |part: &Part| Part { shard: part.shard.duplicate(), ..*part };
        Ok(Self {
            parts: self.parts.iter().map(copy).collect(),
            verdicts: self.verdicts.clone(),
            start: self.start.clone(),
            encoding: self.encoding.clone(),
            histories: self.histories.clone(),
            workers: Workers::default(),
            ..*self
        })
    }

    /// Spreads the work over up to so many threads. Each gets 4,096 games at least, or 512 on the
    /// general path.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), BatchError> {
        self.workers =
            Workers::new(threads.min(self.parts.len())).ok_or(BatchError::Threads(threads))?;
        Ok(())
    }

    /// Seeds the random actions. A seed gives the same games on every path and any number of threads.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// With restarts off, a finished game keeps its position and its verdict, has an empty mask, and
    /// ignores its actions.
    pub fn set_restarts(&mut self, restarts: bool) {
        if self.restarts && !restarts {
            self.restart_many(Reset::Finished);
        }
        self.restarts = restarts;
        self.parts.iter_mut().for_each(|part| part.shard.set_restarts(restarts));
    }

    /// Sets the planes and the axes of the observations. If they show last moves, each game's moves
    /// are kept from now on.
    pub fn set_encoding(&mut self, encoding: Encoding) -> Result<(), BatchError> {
        self.check_rules(encoding.rules())?;
        self.encoding = encoding;
        self.set_keep_moves(self.keeps_moves());
        Ok(())
    }

    /// Keeps each game's moves from now on, and every game that ends until
    /// [`take_finished`](Self::take_finished) is called.
    pub fn set_keep_moves(&mut self, keeps_moves: bool) {
        let old = self.histories.take();
        if keeps_moves || self.encoding.history() > 0 {
            let Histories { games, finished } = old.unwrap_or_else(|| {
                let games = (0..self.len()).map(|game| self.stored(game)).collect();
                Histories { games, finished: None }
            });
            let finished = keeps_moves.then(|| finished.unwrap_or_default());
            self.histories = Some(Histories { games, finished });
        }
    }

    /// Whether moves are [kept](Self::set_keep_moves).
    pub fn keeps_moves(&self) -> bool {
        self.histories.as_ref().is_some_and(|histories| histories.finished.is_some())
    }

    /// Whether finished games [start again](Self::set_restarts).
    pub fn restarts(&self) -> bool {
        self.restarts
    }

    /// The planes and the axes of the observations.
    pub fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.encoding.rules()
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.verdicts.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }

    /// The path in use.
    pub fn path(&self) -> Path {
        self.path
    }

    /// The verdicts of the last step. A game that has been reset since is ongoing.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// Moves the games to shards that serve blocked cells, if this position needs that.
    fn make_room_for(&mut self, position: &AnyBoard) -> Result<(), BatchError> {
        if position.blocked_count() == 0 || self.serves_blocked {
            return Ok(());
        }
        let mut roomy = Self::build(self.rules(), self.len(), self.path, true)?;
        roomy.parts.iter_mut().for_each(|part| part.shard.set_start(self.start.board()));
        roomy.set_restarts(self.restarts);
        for game in 0..self.len() {
            let ((old, index), (new, place)) = (self.place(game), roomy.place_mut(game));
            new.load(place, &old.board(index), old.reward(index));
        }
        (self.parts, self.serves_blocked) = (roomy.parts, true);
        Ok(())
    }

    /// A game's shard, and its index there.
    fn place(&self, game: usize) -> (&dyn Shard, usize) {
        (&*self.parts[game / self.part_games].shard, game % self.part_games)
    }

    fn place_mut(&mut self, game: usize) -> (&mut dyn Shard, usize) {
        (&mut *self.parts[game / self.part_games].shard, game % self.part_games)
    }

    /// Whether a game is over, and shown as the next one.
    fn is_due(&self, game: usize) -> bool {
        self.restarts && self.verdicts[game] != Verdict::Ongoing
    }

    /// A game as it is stored, even if it is due.
    fn stored(&self, game: usize) -> Game<AnyBoard> {
        let (shard, index) = self.place(game);
        match &self.histories {
            Some(histories) => histories.games[game].clone(),
            None => Game::new(shard.board(index)),
        }
    }

    /// Stores any game of these rules, with the reward of its last step.
    fn store(&mut self, index: usize, game: Game<AnyBoard>, reward: i8) {
        let (shard, place) = self.place_mut(index);
        shard.load(place, game.board(), reward);
        self.verdicts[index] = game.verdict();
        if let Some(histories) = &mut self.histories {
            histories.games[index] = game;
        }
    }

    fn restart(&mut self, game: usize) {
        let (shard, index) = self.place_mut(game);
        shard.reset(index);
        self.verdicts[game] = Verdict::Ongoing;
        if let Some(histories) = &mut self.histories {
            histories.games[game].clone_from(&self.start);
        }
    }

    fn restart_many(&mut self, which: Reset) {
        self.parts.iter_mut().for_each(|part| part.shard.reset_many(which));
        let kept = self.histories.iter_mut().flat_map(|histories| &mut histories.games);
        for game in kept.filter(|game| which == Reset::All || game.verdict() != Verdict::Ongoing) {
            game.clone_from(&self.start);
        }
        self.verdicts.fill(Verdict::Ongoing);
    }

    fn check_rules(&self, rules: Rules) -> Result<(), BatchError> {
        if rules == self.rules() { Ok(()) } else { Err(BatchError::OtherRules(self.rules())) }
    }

    fn check_index(&self, game: usize) -> Result<(), BatchError> {
        if game < self.len() {
            Ok(())
        } else {
            Err(BatchError::NoSuchGame { game, games: self.len() })
        }
    }

    fn check_length<T>(&self, values: &[T], each: usize) -> Result<(), BatchError> {
        let (expected, found) = (self.len().saturating_mul(each), values.len());
        if expected == found { Ok(()) } else { Err(BatchError::Length { expected, found }) }
    }
}

/// The system grants many small pieces that it cannot back, but refuses them as one.
fn check_memory(games: usize, game_bytes: usize) -> Result<(), BatchError> {
    let mut whole = Vec::<u8>::new();
    let granted = whole.try_reserve_exact(games.saturating_mul(game_bytes + 1));
    drop(std::hint::black_box(whole));
    granted.map_err(|_| BatchError::TooLarge(games))
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut batch = f.debug_struct("Batch");
        batch
            .field("rules", &self.rules())
            .field("games", &self.len())
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}
