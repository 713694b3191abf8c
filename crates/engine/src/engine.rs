//! The front of the crate: picks the search that suits the rules and the level.

use crate::analysis::{Analysis, GameOver};
use crate::five::{Model, OwnModel};
use crate::level::Level;
use crate::ranking::Ranking;
use crate::rng::Rng;
use crate::score::Score;
use crate::skill::{Family, Sight, Skill};
use crate::tactics::{Safety, Tactics};
use crate::transposition::LastTable;
use crate::view::{self, StoneLists, View};
use crate::{five, proof, spans};
use kinarow_core::{Board, Move, Player, Symmetry};
use kinarow_solver::{Book, Limit, Meter, Solver};
use std::fmt;
use std::time::Duration;

/// Finds good moves. Keep one for a whole game: each search builds on the last.
///
/// Two engines with the same settings and seed answer the same series of searches alike, unless a
/// time limit or a stop signal cuts in, or they have several threads.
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
    pub(crate) rng: Rng,
    pub(crate) memory: usize,
    threads: usize,
    model: OwnModel,
    pub(crate) last_table: LastTable,
    pub(crate) solver: Solver,
}

impl Engine {
    /// The most bytes that the tables take, unless [`with_memory`](Self::with_memory) says else.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// The time of a search that is given no limit at all, not even a stop signal.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// An engine at full strength, with seed 0. It allocates nothing yet.
    pub fn new() -> Self {
        Self {
            level: Level::Full,
            rng: Rng::new(0),
            memory: Self::DEFAULT_MEMORY,
            threads: 1,
            model: OwnModel::default(),
            last_table: LastTable::new(Self::DEFAULT_MEMORY / 2),
            solver: Solver::new().with_memory(Self::DEFAULT_MEMORY / 2),
        }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Seeds the choice among moves that look alike, and the misjudgements of the lower levels.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// Spreads the five-in-a-row search and the solver over this many threads, from 1 to 256. The
    /// default is 1. A limit of nodes then counts only the first thread's at five in a row.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = threads.clamp(1, Solver::MAX_THREADS);
        Self { threads, solver: self.solver.with_threads(threads), ..self }
    }

    /// Keeps the tables of searched positions within this many bytes, and empties them. All else
    /// takes about 2 MB for each five-in-a-row rule played, and a copy of the board.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            last_table: LastTable::new(bytes / 2),
            solver: self.solver.with_memory(bytes / 2),
            ..self
        }
    }

    /// Plays five in a row with these weights.
    #[must_use]
    pub fn with_model(mut self, model: Model) -> Self {
        self.last_table.forget();
        Self { model: OwnModel::new(model), ..self }
    }

    /// Uses this opening book for Connect Four at the full level and in reviews, or none. The default
    /// is the built-in one with the feature `book`, and otherwise none.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { solver: self.solver.with_book(book), ..self }
    }

    /// A move for the side to move: one stone, even if the turn has several.
    ///
    /// Whatever the limit, it takes a win in one and, above [`Level::Beginner`], stops a loss in one
    /// that can be stopped. With several stones a turn, that means in one turn, for runs that lack up
    /// to four stones. Under renju it passes rather than foul, and to draw when it stands worse and
    /// the other side has just passed.
    ///
    /// Two steps overrun a very short time: the look for wins in one, which takes a few microseconds
    /// for each stone on the board, and building the five-in-a-row tables, once for each rule.
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the game has ended.
    pub fn search(&mut self, board: &impl Board, limit: Limit<'_>) -> Result<Analysis, GameOver> {
        self.search_among(board, &view::stone_lists(board), limit)
    }

    /// As [`search`](Self::search), for a caller who has listed the stones.
    pub(crate) fn search_among(
        &mut self,
        board: &impl Board,
        stones: &StoneLists,
        limit: Limit<'_>,
    ) -> Result<Analysis, GameOver> {
        if board.outcome().is_none() && self.is_careless() {
            let (mut meter, mut ignore) = (Meter::start(limit), |_: &[Analysis]| ());
            let ranking = Ranking::new(1, &mut ignore);
            return Ok(self.rank(board, stones, Sight::Own, ranking, &mut meter).swap_remove(0));
        }
        let (skill, mut ignore) =
            (Skill::of(self.level, Family::of(board.rules())), |_: &[Analysis]| ());
        let ranking = Ranking::new(skill.map_or(1, |skill| skill.multi_pv), &mut ignore);
        let lines = self.rank_at_level(board, stones, ranking, limit)?;
        Ok(Skill::pick(skill, lines, &mut self.rng))
    }

    /// Whether this is one of the moves at which a beginner minds only their own stones.
    pub(crate) fn is_careless(&mut self) -> bool {
        self.level == Level::Beginner && self.rng.below(3) == 0
    }

    /// The `count` best moves, the best first, each with its score and line. There is at least one,
    /// and fewer than `count` if no more are worth a look. Of moves that a symmetry of the position
    /// maps onto each other, it gives one. `on_depth` hears of them whenever an iteration is finished,
    /// which is never if the solver answers first.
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
        let stones = &view::stone_lists(board);
        let symmetries = if count > 1 { own_symmetries(board, stones) } else { Vec::new() };
        let twins = |mv: Move| {
            let image = |symmetry: &Symmetry| symmetry.apply(mv.cell()?, board.size());
            symmetries.iter().filter_map(image).map(Move::from).collect()
        };
        let ranking = Ranking::new(count.max(1), &mut on_depth).without_twins(&twins);
        self.rank_at_level(board, stones, ranking, limit)
    }

    fn rank_at_level(
        &mut self,
        board: &impl Board,
        stones: &StoneLists,
        mut ranking: Ranking,
        limit: Limit<'_>,
    ) -> Result<Vec<Analysis>, GameOver> {
        if board.outcome().is_some() {
            return Err(GameOver);
        }
        let skill = Skill::of(self.level, Family::of(board.rules()));
        let sight = Skill::sight(skill, &mut self.rng);
        let mut meter = Skill::meter(skill, sight, limit);
        if self.level == Level::Full {
            proof::settle_best_moves(
                &mut self.solver,
                board,
                &mut ranking,
                &mut meter,
                &mut self.rng,
            );
        }
        Ok(self.rank(board, stones, sight, ranking, &mut meter))
    }

    /// Fills the ranking by the search for these rules, and checks it against the whole board.
    pub(crate) fn rank(
        &mut self,
        board: &impl Board,
        stones: &StoneLists,
        sight: Sight,
        mut ranking: Ranking,
        meter: &mut Meter,
    ) -> Vec<Analysis> {
        let (rules, rng) = (board.rules(), &mut self.rng);
        let tactics = Tactics::of(board, stones);
        tactics.win().into_iter().for_each(|win| ranking.settle(win));
        let view = |side| View::around(board, stones, side, tactics.urgent());
        if ranking.room() > 0 && sight == Sight::Threats && five::serves(rules) {
            let shared = (&mut self.model, &mut self.last_table, self.threads);
            five::search(&view(five::WINDOW_SIDE), shared, &mut ranking, meter, rng);
        } else if let Some(side) = spans::window_side(rules).filter(|_| ranking.room() > 0) {
            // This search knows of fouls only at its root.
            let has_fouls = rules.restricts(Player::First);
            let view = &if has_fouls { view(side).unfaithful() } else { view(side) };
            // Only with short runs, gravity or misère does it pay to search for a first stone.
            let is_open = rules.k() > 4 && !rules.has_gravity() && !rules.is_misere();
            if is_open
                && board.stone_count() == 0
                && let Some(centre) = view.centre()
            {
                ranking.settle(Analysis::of(centre.into(), Score::Estimate(0)));
            }
            let position = (spans::State::of_view(view), &spans::Cells { view, tactics: &tactics });
            let table = self.last_table.of(view.rules, 1);
            spans::search(position, (table, sight), &mut ranking, meter, rng);
        }
        let (unwanted, mut lines) = (ranking.unwanted(), ranking.into_lines());
        if sight != Sight::Own {
            tactics.correct(&mut lines);
        }
        let best = lines.first().filter(|best| !best.is_proved && sight != Sight::Own);
        let safety = best.and_then(|best| best.best.cell()).map(|cell| tactics.safety(cell));
        if lines.is_empty() || safety == Some(Safety::Unsafe) {
            let (safest, its_safety) = tactics.safest();
            let is_wanted = unwanted != Some(safest.best) || safest.is_proved;
            if is_wanted && safety < Some(its_safety) {
                lines.pop();
                lines.insert(0, safest);
            }
        }
        let stands_worse =
            |best: &Analysis| matches!(best.score, Score::Loss { .. } | Score::Estimate(..0));
        if lines.first().is_none_or(stands_worse) && board.turn().is_pass_pending() {
            lines.pop();
            lines.insert(0, Analysis::of(Move::Pass, Score::Draw));
        }
        lines.iter_mut().for_each(|analysis| analysis.nodes = meter.nodes());
        lines
    }
}

/// The symmetries that map a position onto itself.
fn own_symmetries(board: &impl Board, stones: &StoneLists) -> Vec<Symmetry> {
    let stones = stones.concat();
    let keeps = |symmetry: Symmetry, cell| {
        symmetry.apply(cell, board.size()).is_some_and(|at| board.stone(at) == board.stone(cell))
    };
    board.symmetries().filter(|&symmetry| stones.iter().all(|&at| keeps(symmetry, at))).collect()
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
