use crate::crew::Crew;
use crate::dice::Dice;
use crate::error::BatchError;
use crate::path::{Path, Vectors};
use crate::shard::{Shard, filled};
use crate::{boards, lanes};
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Grid, Move, Player, Rules, Verdict};
use std::fmt;

/// Games under the same rules that move in lockstep. A game that ends starts again at once.
///
/// The `write` methods fill a slice that has just the right length, game after game.
pub struct Batch {
    path: Path,
    parts: Vec<Part>,
    /// The games in each part but the last.
    part_games: usize,
    game_bytes: usize,
    verdicts: Vec<Verdict>,
    start: Grid,
    restarts: bool,
    dice: Dice,
    crew: Crew,
}

struct Part {
    shard: Box<dyn Shard>,
    /// How its last attempt went.
    attempt: Result<(), usize>,
}

/// Whether a mask has the points that lose by a foul.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fouls {
    /// They are left out, unless nothing else is left.
    #[default]
    LeftOut,
    /// They are legal moves like any other. This spares the test, which takes most of the time.
    Included,
}

impl Fouls {
    /// The mask that a batch would give for one position. That of a finished game is empty.
    pub fn mask(self, board: &impl Board) -> Vec<bool> {
        let rules = board.rules();
        let mut mask = vec![false; rules.action_count() as usize];
        let moves = board.legal_cells().map(Move::Place);
        let pass = board.outcome().is_none().then_some(Move::Pass);
        for action in moves.chain(pass).filter_map(|mv| rules.action(mv)) {
            mask[action as usize] = true;
        }
        if self == Self::LeftOut {
            boards::leave_out_fouls(board, &mut mask);
        }
        mask
    }
}

/// How many games ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Results {
    /// Each player's wins.
    pub wins: [usize; 2],
    /// The draws.
    pub draws: usize,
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
        let tuned = Vectors::detect(path).zip(lanes::maker(rules));
        let (part_games, game_bytes) = match tuned {
            Some((_, (_, bytes))) => (lanes::SHARD_GAMES, bytes),
            None if path == Path::General => (boards::SHARD_GAMES, boards::bytes_per_game(rules)),
            None => return Err(BatchError::Unsupported(path)),
        };
        check_memory(games, game_bytes)?;

        let too_large = BatchError::TooLarge(games);
        let part = |first: usize| {
            let games = part_games.min(games - first);
            let shard = match tuned {
                Some((vectors, (make, _))) => make(rules, games, vectors),
                None => boards::shard(rules, games),
            };
            Some(Part { shard: shard?, attempt: Ok(()) })
        };
        Ok(Self {
            path,
            parts: (0..games)
                .step_by(part_games)
                .map(part)
                .collect::<Option<_>>()
                .ok_or(too_large)?,
            part_games,
            game_bytes,
            verdicts: filled(Verdict::Ongoing, games).ok_or(too_large)?,
            start: Grid::new(rules),
            restarts: true,
            dice: Dice::new(0),
            crew: Crew::default(),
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
            crew: Crew::default(),
            ..*self
        })
    }

    /// Spreads the work over up to so many threads. Each gets 4,096 games at least, or 512 on the
    /// general path.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), BatchError> {
        self.crew = Crew::new(threads.min(self.parts.len())).ok_or(BatchError::Threads(threads))?;
        Ok(())
    }

    /// Seeds the random actions. A seed gives the same games on every path and any number of threads.
    pub fn set_seed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    /// With restarts off, a finished game keeps its position and its verdict, has an empty mask, and
    /// ignores its actions.
    pub fn set_restarts(&mut self, restarts: bool) {
        if self.restarts && !restarts {
            for game in 0..self.len() {
                if self.verdicts[game] != Verdict::Ongoing {
                    self.put(game, None);
                }
            }
        }
        self.restarts = restarts;
        self.parts.iter_mut().for_each(|part| part.shard.set_restarts(restarts));
    }

    /// Makes this the position that games start from, and [`reset`](Self::reset)s them all.
    pub fn set_start(&mut self, start: &impl Board) -> Result<(), BatchError> {
        self.start = self.checked(start)?;
        self.parts.iter_mut().for_each(|part| part.shard.set_start(&self.start));
        self.reset();
        Ok(())
    }

    /// Puts every game at the start.
    pub fn reset(&mut self) {
        (0..self.len()).for_each(|game| self.put(game, None));
    }

    /// Puts some games at the start.
    pub fn reset_games(&mut self, games: &[usize]) -> Result<(), BatchError> {
        games.iter().try_for_each(|&game| self.check_index(game))?;
        games.iter().for_each(|&game| self.put(game, None));
        Ok(())
    }

    /// Puts one game in a position. Its next game begins at the start, as ever.
    pub fn load(&mut self, game: usize, position: &impl Board) -> Result<(), BatchError> {
        self.check_index(game)?;
        self.put(game, Some(&self.checked(position)?));
        Ok(())
    }

    /// Plays one [action](Rules::action_count) in each game, and gives the verdicts. On one thread it
    /// allocates nothing, unless it refuses.
    pub fn step(&mut self, actions: &[u32]) -> Result<&[Verdict], BatchError> {
        self.check_length(actions, 1)?;
        let Self { parts, verdicts, crew, part_games, .. } = self;
        let own = |index: usize, games: usize| &actions[index * *part_games..][..games];
        let refusal = crew.enter(|| {
            crew.each(parts, (verdicts, *part_games), |index, part, verdicts| {
                part.attempt = part.shard.attempt(own(index, verdicts.len()));
            });
            let refused =
                |(index, part): (usize, &Part)| Some(index * *part_games + part.attempt.err()?);
            let refusal = parts.iter().enumerate().find_map(refused);
            crew.each(parts, (verdicts, *part_games), |index, part, verdicts| match refusal {
                None => part.shard.commit(own(index, verdicts.len()), verdicts),
                Some(_) if part.attempt.is_ok() => part.shard.abandon(),
                Some(_) => {}
            });
            refusal
        });
        match refusal {
            None => Ok(&self.verdicts),
            Some(game) => Err(self.explain(game, actions[game])),
        }
    }

    /// Plays every game to its end with [random actions](Self::write_random_actions), and counts
    /// the results. For playouts from one position, [`set_start`](Self::set_start) first.
    pub fn play_out(&mut self) -> Results {
        self.play_out_until(&|| false)
    }

    /// As [`play_out`](Self::play_out), but leaves the games where they stand once `stop` holds.
    pub fn play_out_until(&mut self, stop: &(dyn Fn() -> bool + Sync)) -> Results {
        let (restarts, dice, part_games) = (self.restarts, self.next_dice(), self.part_games);
        self.set_restarts(false);
        self.crew.each(
            &mut self.parts,
            (&mut self.verdicts, part_games),
            |index, part, verdicts| {
                let (mut actions, mut round) = (vec![0; verdicts.len()], 0);
                while verdicts.contains(&Verdict::Ongoing) && !stop() {
                    part.shard.write_random_actions(
                        dice.fork(round),
                        index * part_games,
                        &mut actions,
                    );
                    if part.shard.attempt(&actions).is_err() {
                        // Nothing but tangled points is left in some game.
                        break;
                    }
                    part.shard.commit(&actions, verdicts);
                    round += 1;
                }
            },
        );
        self.set_restarts(restarts);
        let count = |wanted| self.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        Results { wins: [Verdict::First, Verdict::Second].map(count), draws: count(Verdict::Draw) }
    }

    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.start.rules()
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

    /// A copy of a game as it stands: if it has just ended, the new one.
    pub fn board(&self, game: usize) -> Result<AnyBoard, BatchError> {
        self.check_index(game)?;
        let is_due = self.restarts && self.verdicts[game] != Verdict::Ongoing;
        let (part, index) = (&self.parts[game / self.part_games], game % self.part_games);
        Ok(if is_due { self.start.clone().into() } else { part.shard.board(index) })
    }

    /// The position that a game ended in; `None` if its [verdict](Self::verdicts) is ongoing.
    pub fn last_position(&self, game: usize) -> Result<Option<AnyBoard>, BatchError> {
        self.check_index(game)?;
        let (part, index) = (&self.parts[game / self.part_games], game % self.part_games);
        Ok((self.verdicts[game] != Verdict::Ongoing).then(|| part.shard.board(index)))
    }

    /// Writes `(height, width, 2)` booleans a game, top row first: the stones of the side to move,
    /// and then the other side's.
    pub fn write_observations(&self, out: &mut [bool]) -> Result<(), BatchError> {
        self.write(out, 2 * self.rules().size().area(), |shard, out| shard.write_observations(out))
    }

    /// Writes whether each [action](Rules::action_count) is legal.
    pub fn write_masks(&self, fouls: Fouls, out: &mut [bool]) -> Result<(), BatchError> {
        self.write(out, self.rules().action_count() as usize, |shard, out| {
            shard.write_masks(fouls, out)
        })
    }

    /// Writes the side to move. With several stones a turn, it may be the one that moved last.
    pub fn write_to_move(&self, out: &mut [Player]) -> Result<(), BatchError> {
        self.write(out, 1, |shard, out| shard.write_to_move(out))
    }

    /// Writes 1 if the side that moved in the last step won by it, -1 if it lost, and otherwise 0.
    pub fn write_rewards(&self, out: &mut [f32]) -> Result<(), BatchError> {
        self.write(out, 1, |shard, out| shard.write_rewards(out))
    }

    /// Writes a random action of the default mask, or 0 if that is empty.
    pub fn write_random_actions(&mut self, out: &mut [u32]) -> Result<(), BatchError> {
        self.check_length(out, 1)?;
        let (dice, part_games) = (self.next_dice(), self.part_games);
        self.crew.each(&mut self.parts, (out, part_games), |index, part, out| {
            part.shard.write_random_actions(dice, index * part_games, out);
        });
        Ok(())
    }

    fn write<T: Send>(
        &self,
        out: &mut [T],
        each: usize,
        write: impl Fn(&dyn Shard, &mut [T]) + Sync,
    ) -> Result<(), BatchError> {
        self.check_length(out, each)?;
        let piece = self.part_games.saturating_mul(each);
        self.crew.read(&self.parts, (out, piece), |part, out| write(&*part.shard, out));
        Ok(())
    }

    fn next_dice(&mut self) -> Dice {
        let own = self.dice.fork(0);
        self.dice = self.dice.fork(1);
        own
    }

    fn put(&mut self, game: usize, position: Option<&Grid>) {
        self.parts[game / self.part_games].shard.load(game % self.part_games, position);
        self.verdicts[game] = Verdict::Ongoing;
    }

    /// Asks a board why it refuses, so that no path needs words of its own.
    #[cold]
    fn explain(&self, game: usize, action: u32) -> BatchError {
        let mut board = self.board(game).expect("the game is in the batch");
        let played = board.move_of_action(action).and_then(|mv| Ok(board.play_move(mv)?));
        BatchError::Illegal {
            game,
            action,
            cause: played.expect_err("every path refuses as a board does"),
        }
    }

    fn checked(&self, position: &impl Board) -> Result<Grid, BatchError> {
        let copy = Grid::of(position).ok().filter(|copy| copy.rules() == self.rules());
        let copy = copy.ok_or(BatchError::OtherRules(self.rules()))?;
        copy.outcome().map_or(Ok(copy), |_| Err(BatchError::GameOver))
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
