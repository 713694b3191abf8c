//! Matches between two agents, with all games played at once.

mod openings;
mod score;

pub use openings::random_openings;
pub use score::Score;

use crate::batch::Batch;
use crate::error::BatchError;
use crate::random::Random;
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Game, Player, Verdict};
use std::collections::HashSet;

/// A match in which each opening is played twice, with the colours swapped. Agent 0 is the first
/// player in the even games, and agent 1 in the odd ones.
///
/// ```
/// use kinarow_batch::{Batch, BatchError, Match, Rules};
///
/// let result = Match::new(Batch::new(Rules::CONNECT4, 100), None, 0)?.play(|_agent, mut games| {
///     let mut actions = vec![0; games.len()];
///     games.write_random_actions(&mut actions).map(|()| actions)
/// })?;
/// let [low, high] = result.interval;
/// assert!(low < 0.5 && 0.5 < high && result.games.len() == 100);
/// # Ok::<(), BatchError>(())
/// ```
#[derive(Debug)]
pub struct Match {
    batch: Batch,
    seed: u64,
}

/// How agent 0 did in a [`Match`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchResult {
    /// The points of all pairs.
    pub score: Score,
    /// The 95% interval of the score's mean. A pair that repeats another, move for move, does not
    /// narrow it.
    pub interval: [f64; 2],
    /// The games, with their openings.
    pub games: Vec<Game<AnyBoard>>,
}

impl Match {
    /// A match on the games of a batch, which gives the rules, the start and the encoding.
    ///
    /// Each pair begins with one of the [`random_openings`] of so many moves. They repeat if there
    /// are too few.
    pub fn new(mut batch: Batch, opening: Option<usize>, seed: u64) -> Result<Self, BatchError> {
        if batch.is_empty() || !batch.len().is_multiple_of(2) {
            return Err(BatchError::NoPairs(batch.len()));
        }
        batch.set_restarts(false);
        batch.set_keep_moves(true);
        batch.reset();
        let (start, pairs) = (batch.game(0)?, batch.len() / 2);
        let openings = random_openings(&start, pairs, opening, seed)?;
        for game in 0..batch.len() {
            batch.load_game(game, &openings[game / 2 % openings.len()])?;
        }
        Ok(Self { batch, seed })
    }

    /// Plays all games to their end. `agents` is called with 0 or 1 and a batch of the games in which
    /// that agent is to move, and gives an action for each.
    pub fn play<E: From<BatchError>>(
        mut self,
        mut agents: impl FnMut(usize, Batch) -> Result<Vec<u32>, E>,
    ) -> Result<MatchResult, E> {
        let (batch, mut random) = (&mut self.batch, Random::new(self.seed).split(1));
        let (mut sides, mut actions) = (vec![Player::First; batch.len()], vec![0; batch.len()]);
        for agent in [0, 1].into_iter().cycle() {
            let is_open = |game: usize| batch.verdicts()[game] == Verdict::Ongoing;
            if !(0..batch.len()).any(is_open) {
                break;
            }
            batch.write_to_move(&mut sides)?;
            let waits =
                |game: usize| !is_open(game) || sides[game] != Player::ALL[(game + agent) % 2];
            let wait: Vec<_> = (0..batch.len()).map(waits).collect();
            let moving: Vec<_> = (0..batch.len()).filter(|&game| !wait[game]).collect();
            if moving.is_empty() {
                continue;
            }
            let mut games = batch.select(&moving)?;
            games.set_seed(random.take().0);
            let chosen = agents(agent, games)?;
            if chosen.len() != moving.len() {
                return Err(
                    BatchError::Length { expected: moving.len(), found: chosen.len() }.into()
                );
            }
            moving.iter().zip(chosen).for_each(|(&game, action)| actions[game] = action);
            batch.step_waiting(&actions, &wait)?;
        }
        Ok(MatchResult::of(batch.snapshot().games))
    }
}

impl MatchResult {
    fn of(games: Vec<Game<AnyBoard>>) -> Self {
        let (mut score, mut distinct, mut seen) =
            (Score::default(), Score::default(), HashSet::new());
        for pair in games.as_chunks::<2>().0 {
            let outcomes =
                pair.each_ref().map(|game| game.board().outcome().expect("it was played out"));
            score.add(outcomes);
            if seen.insert(pair.each_ref().map(|game| Vec::from_iter(game.moves()))) {
                distinct.add(outcomes);
            }
        }
        let [[low, high], [least, most]] = [score, distinct].map(Score::interval);
        Self { score, interval: [low.min(least), high.max(most)], games }
    }
}
