//! The front of the crate: picks the search that suits the rules and the level.

use crate::analysis::{Analysis, GameOver};
use crate::dice::Dice;
use crate::level::Level;
use crate::limit::{Budget, Limit};
use crate::ranking::Ranking;
use crate::score::Score;
use crate::{five, general, proof};
use kinarow_core::{Board, Move};
use kinarow_solver::Solver;
use std::fmt;

/// Finds good moves, on one thread. Keep one for a whole game: each search builds on the last.
///
/// Two engines with the same settings and seed answer the same series of searches alike, unless a
/// time limit or a stop signal cuts in.
///
/// ```
/// use kinarow_core::{Board, Grid, Outcome, Rules};
/// use kinarow_engine::{Engine, Limit};
/// use std::time::Duration;
///
/// let mut engine = Engine::new().with_seed(7);
/// let mut board = Grid::new(Rules::TICTACTOE);
/// while let Ok(analysis) = engine.search(&board, Limit::new().with_time(Duration::from_secs(1))) {
///     board.play_move(analysis.best)?;
/// }
/// assert_eq!(board.outcome(), Some(Outcome::Draw));
/// # Ok::<(), kinarow_core::PlayError>(())
/// ```
pub struct Engine {
    pub(crate) level: Level,
    pub(crate) dice: Dice,
    pub(crate) memory: usize,
    five: five::Searcher,
    pub(crate) solver: Solver,
}

impl Engine {
    /// The most bytes that the tables take, unless [`with_memory`](Self::with_memory) says else.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// An engine at full strength, with seed 0. It allocates nothing yet.
    pub fn new() -> Self {
        Self {
            level: Level::Full,
            dice: Dice::new(0),
            memory: Self::DEFAULT_MEMORY,
            five: five::Searcher::new(Self::DEFAULT_MEMORY / 2),
            solver: Solver::new().with_memory(Self::DEFAULT_MEMORY / 2),
        }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Seeds the choice among moves that look alike, and the beginner's random moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { dice: Dice::new(seed), ..self }
    }

    /// Keeps the tables of searched positions within this many bytes, and empties them. All else
    /// takes about 2 MB for each five-in-a-row rule played, and a copy of the board.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            five: five::Searcher::new(bytes / 2),
            solver: self.solver.with_memory(bytes / 2),
            ..self
        }
    }

    /// A move for the side to move: one stone, even if the turn has several.
    ///
    /// Whatever the limit, it takes a win in one and, above [`Level::Beginner`], stops a loss in one
    /// that can be stopped. With several stones a turn, that means in one turn, for runs that lack up
    /// to four stones. Under renju it passes rather than foul, and to draw when it stands worse and
    /// the other side has just passed.
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the game has ended.
    pub fn search(&mut self, board: &impl Board, limit: Limit<'_>) -> Result<Analysis, GameOver> {
        if self.level == Level::Beginner && board.outcome().is_none() && self.dice.flip() {
            return Ok(general::careless_move(board, &mut self.dice));
        }
        Ok(self.analyse(board, 1, limit, |_| ())?.swap_remove(0))
    }

    /// The `count` best moves, the best first, each with its score and line. There is at least one,
    /// and fewer than `count` if no more are worth a look. `on_depth` hears of them whenever a round
    /// of deepening is finished, which is never if the solver answers first.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Rules};
    /// use kinarow_engine::{Engine, Limit};
    ///
    /// let mut board = Grid::new(Rules::GOMOKU);
    /// board.play("h8".parse()?)?;
    /// let mut depths = Vec::new();
    /// let limit = Limit::new().with_depth(3);
    /// let best = Engine::new().analyse(&board, 5, limit, |lines| depths.push(lines[0].depth))?;
    /// assert_eq!((best.len(), depths), (5, vec![1, 2, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the game has ended.
    pub fn analyse(
        &mut self,
        board: &impl Board,
        count: usize,
        limit: Limit<'_>,
        mut on_depth: impl FnMut(&[Analysis]),
    ) -> Result<Vec<Analysis>, GameOver> {
        if board.outcome().is_some() {
            return Err(GameOver);
        }
        let mut budget = Budget::start(match self.level {
            Level::Beginner => limit.capped(1, None),
            Level::Easy => limit.capped(2, None),
            Level::Medium => limit.capped(4, None),
            Level::Hard if five::serves(board.rules()) => limit.capped(u32::MAX, Some(5_000)),
            Level::Hard => limit.capped(8, Some(200_000)),
            Level::Full => limit,
        });
        let mut ranking = Ranking::new(count.max(1), &mut on_depth);
        if self.level == Level::Full {
            let proved = proof::best_moves(&mut self.solver, board, ranking.room(), &mut budget);
            proved.into_iter().for_each(|analysis| ranking.settle(analysis));
        }
        Ok(self.rank(board, self.level, ranking, &mut budget))
    }

    /// Fills the ranking by searching.
    pub(crate) fn rank(
        &mut self,
        board: &impl Board,
        level: Level,
        mut ranking: Ranking,
        budget: &mut Budget,
    ) -> Vec<Analysis> {
        let is_five = level >= Level::Hard && five::serves(board.rules());
        if is_five {
            self.five.search(board, &mut ranking, budget, &mut self.dice);
        }
        // The general search also knows what is left to do when every cell is a foul.
        if ranking.is_empty() || !is_five && ranking.room() > 0 {
            general::search(board, &mut ranking, budget, &mut self.dice);
        }
        let mut lines = ranking.into_lines();
        let stands_worse = matches!(lines[0].score, Score::Loss { .. } | Score::Estimate(..0));
        if stands_worse && board.turn().is_pass_pending() {
            lines.pop();
            lines.insert(0, Analysis::of(Move::Pass, Score::Draw));
        }
        lines.iter_mut().for_each(|analysis| analysis.nodes = budget.nodes);
        lines
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("level", &self.level).finish_non_exhaustive()
    }
}
