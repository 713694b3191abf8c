//! The front of the crate: picks the search that suits the rules and the level.

use crate::analysis::{Analysis, GameOver};
use crate::level::Level;
use crate::limit::{Budget, Limit};
use crate::score::Score;
use crate::{endgame, five, general};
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
    pub(crate) rng: fastrand::Rng,
    pub(crate) memory: usize,
    five: five::Searcher,
    solver: Solver,
}

impl Engine {
    /// The most bytes that the tables take, unless [`with_memory`](Self::with_memory) says else.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// An engine at full strength, with seed 0. It allocates nothing yet.
    pub fn new() -> Self {
        Self {
            level: Level::Full,
            rng: fastrand::Rng::with_seed(0),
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
        Self { rng: fastrand::Rng::with_seed(seed), ..self }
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
        let analysis = self.choose(board, &mut budget);
        let stands_worse = matches!(analysis.score, Score::Loss { .. } | Score::Estimate(..0));
        let takes_draw = stands_worse && board.turn().is_pass_pending();
        let analysis = if takes_draw { Analysis::of(Move::Pass, Score::Draw) } else { analysis };
        Ok(Analysis { nodes: budget.nodes, ..analysis })
    }

    fn choose(&mut self, board: &impl Board, budget: &mut Budget) -> Analysis {
        if self.level == Level::Full
            && let Some(perfect) = endgame::solve(&mut self.solver, board, budget)
        {
            perfect
        } else if self.level >= Level::Hard && five::serves(board.rules()) {
            self.five.search(board, budget, &mut self.rng)
        } else if self.level == Level::Beginner && self.rng.bool() {
            general::careless_move(board, &mut self.rng)
        } else {
            general::search(board, budget, &mut self.rng)
        }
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
