use crate::book::{Book, BookChoice};
use crate::driver::{Driver, MOST_CELLS_TO_BISECT};
use crate::meter::Meter;
use crate::prover::Prover;
use crate::query::Query;
use crate::score::{self, Score};
use crate::solution::{MoveValue, Solution, Unknown};
use crate::table::{TableMemory, TranspositionTable};
use crate::worker::{Halted, Worker};
use crate::{general, gravity, mnk, threats, tictactoe};
use kinarow_core::{Board, Cell, LineGame, Move, PlayError, RuleWord, Rules};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

/// Solves positions, and remembers what it has proved until the game changes.
///
/// Its table starts small and grows when a position needs more, so a new solver is cheap. Only
/// other rules, other blocked cells or another memory limit empty it, so keep one solver for many positions.
///
/// ```
/// use kinarow_core::{Grid, Outcome, Player};
/// use kinarow_solver::{Query, Solver};
///
/// let mut solver = Solver::new().with_memory(64 << 20).with_threads(2);
/// let solution = solver.solve(&Grid::new("connect4,6x4".parse()?), Query::new())?;
/// assert_eq!((solution.outcome, solution.plies), (Outcome::Win(Player::Second), Some(24)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    pub(crate) memory_limit: usize,
    threads: usize,
    book: BookChoice,
    table: Option<(Game, TableMemory)>,
    pub(crate) progress: Option<Arc<AtomicU64>>,
}

/// What the entries of a table hold for.
#[derive(Debug, PartialEq)]
pub(crate) enum Game {
    /// The rules, and the blocked cells.
    Board(Rules, Vec<Cell>),
    /// The game at its start.
    Lines(LineGame),
}

/// What the driver must know of a position.
pub(crate) struct Task {
    pub(crate) game: Game,
    pub(crate) empty: Score,
    /// Whether its prover gains from threads.
    pub(crate) is_parallel: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The most bytes that the table takes, unless [`with_memory`](Self::with_memory) says else.
    pub const DEFAULT_MEMORY: usize = 1 << 30;

    /// The most threads that a solver starts.
    pub const MAX_THREADS: usize = 256;

    /// A solver on one thread. It allocates nothing yet.
    pub const fn new() -> Self {
        Self {
            memory_limit: Self::DEFAULT_MEMORY,
            threads: 1,
            book: BookChoice::Default,
            table: None,
            progress: None,
        }
    }

    /// Keeps the table within this many bytes, and empties it. A full table forgets its cheapest
    /// results, so less memory makes a hard solve slower, but never wrong.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, table: None, ..self }
    }

    /// Spreads a hard position over this many threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    /// With several, the node count and the choice among equally good moves vary from run to run.
    /// A board of over 4,096 cells gets only one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Uses this opening book for Connect Four, or none. The default is the built-in one with the
    /// feature `book`, and otherwise none.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { book: BookChoice::Given(book), ..self }
    }

    /// Whether it has an opening book for this game.
    pub fn has_book_for(&self, board: &impl Board) -> bool {
        self.book.for_game(board).is_some()
    }

    /// Adds the nodes to `counter` as they are searched, for another thread to show.
    #[must_use]
    pub fn with_progress(self, counter: Arc<AtomicU64>) -> Self {
        Self { progress: Some(counter), ..self }
    }

    /// The value of a position and a best move, and the value of every move if the query asks.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Outcome, Rules};
    /// use kinarow_solver::{Query, Solver};
    ///
    /// let mut board = Grid::new(Rules::TICTACTOE);
    /// board.play("a1".parse()?)?;
    /// for value in Solver::new().solve(&board, Query::new().all_moves())?.all_moves {
    ///     let value = value?;
    ///     assert_eq!(value.outcome == Outcome::Draw, value.mv == "b2".parse()?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unknown`], if the limit is reached before the winner is proved. A later solve builds on the
    /// work.
    pub fn solve<'a>(
        &mut self,
        board: &impl Board,
        query: impl Into<Query<'a>>,
    ) -> Result<Solution, Unknown> {
        let Query { is_weak, has_all_moves, limit } = query.into();
        let mut meter = Meter::start(limit);
        let found = self.solve_position(board, is_weak, &mut meter);
        let mut solution = found.map_err(|cause| Unknown::new(cause, meter.nodes()))?;
        if has_all_moves && board.outcome().is_none() {
            solution.all_moves = self.solve_moves(board, is_weak, &mut meter);
        }
        Ok(Solution { nodes: meter.nodes(), ..solution })
    }

    /// The values of the moves, up to the first that stays unknown.
    fn solve_moves(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Vec<Result<MoveValue, Unknown>> {
        let (mut next, mut values) = (board.clone(), Vec::new());
        for mv in legal_moves(board) {
            let value = self.solve_move(&mut next, mv, is_weak, meter);
            values.push(value.map_err(|cause| Unknown::new(cause, meter.nodes())));
            if value.is_err() {
                break;
            }
        }
        values
    }

    fn solve_move(
        &mut self,
        board: &mut impl Board,
        mv: Move,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<MoveValue, Halted> {
        meter.check()?;
        let after = after(board, mv, |board| self.solve_value(board, is_weak, meter))?;
        MoveValue::new(mv, u32::from(mv != Move::Pass), &after, is_weak, score::empty_count(board))
    }

    /// A solution that may lack the best move, which a book does not hold.
    fn solve_value(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution, Halted> {
        if board.outcome().is_some() || !self.has_book_for(board) {
            return self.solve_position(board, is_weak, meter);
        }
        let (score, _) = self.drive(board, meter, |driver| driver.narrow(is_weak))?;
        let plies = (!is_weak).then(|| score::plies(score::empty_count(board), score));
        Ok(Solution::new(score::outcome(board.to_move(), score), plies, None))
    }

    pub(crate) fn solve_position(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution, Halted> {
        if let Some(outcome) = board.outcome() {
            return Ok(Solution::new(outcome, (!is_weak).then_some(0), None));
        }
        let has_threats = threats::serves(board.rules()) && general::has_spans(board.rules());
        match has_threats && score::empty_count(board) > MOST_CELLS_TO_BISECT {
            true => self.solve_roomy(board, is_weak, meter),
            false => self.solve_fully(board, is_weak, meter),
        }
    }

    /// Searches an unfinished position to the end of the game.
    pub(crate) fn solve_fully(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution, Halted> {
        let (rules, empty) = (board.rules(), score::empty_count(board));
        let (score, best) = if tictactoe::serves(board) {
            meter.add_nodes(1);
            let (score, best) = tictactoe::look_up(board);
            (score, Some(best.into()))
        } else if !general::has_spans(rules) && general::is_won_only_in_a_span(board, empty) {
            meter.add_nodes(1);
            (0, None)
        } else {
            self.drive(board, meter, |driver| driver.solve(is_weak))?
        };
        let plies = (!is_weak).then(|| score::plies(empty, score));
        let best = best.or_else(|| board.nth_legal(0).map(Move::Place));
        Ok(Solution::new(score::outcome(board.to_move(), score), plies, best))
    }

    /// Runs a search that has its own tables, on the caller's thread.
    pub(crate) fn work<T>(&self, meter: &mut Meter, search: impl FnOnce(&mut Worker) -> T) -> T {
        let own = meter.fork(meter.nodes_left());
        let mut worker = Worker::new(TranspositionTable::NONE, None, own, self.progress.as_deref());
        let answer = search(&mut worker);
        meter.add_nodes(worker.finish());
        answer
    }

    /// Puts questions to the fastest prover for the board.
    pub(crate) fn drive<T>(
        &mut self,
        board: &impl Board,
        meter: &mut Meter,
        questions: impl FnOnce(&mut Driver) -> T,
    ) -> T {
        match shortcut_prover(board, self.book.for_game(board)) {
            Some(prover) => self.drive_with(&*prover, task(board), meter, questions),
            None => self.drive_with(&general::Root(board), task(board), meter, questions),
        }
    }

    pub(crate) fn drive_with<M, T>(
        &mut self,
        prover: &dyn Prover<M>,
        Task { game, empty, is_parallel }: Task,
        meter: &mut Meter,
        questions: impl FnOnce(&mut Driver<M>) -> T,
    ) -> T {
        self.table.take_if(|(known, _)| *known != game);
        let (_, memory) =
            self.table.get_or_insert_with(|| (game, TableMemory::none(prover.entry_size())));
        let mut driver = Driver {
            prover,
            empty,
            memory,
            memory_limit: self.memory_limit,
            threads: if is_parallel { self.threads } else { 1 },
            meter: meter.fork(meter.nodes_left()),
            progress: self.progress.as_deref(),
        };
        let answer = questions(&mut driver);
        meter.add_nodes(driver.meter.nodes());
        answer
    }
}

/// The legal cells, and then the pass.
pub(crate) fn legal_moves(board: &impl Board) -> impl Iterator<Item = Move> {
    let may_pass = board.rules().allows_pass() && board.outcome().is_none();
    board.legal_cells().map(Move::Place).chain(may_pass.then_some(Move::Pass))
}

/// What `solve` makes of the position after a legal move.
pub(crate) fn after<B: Board, T>(
    board: &mut B,
    mv: Move,
    solve: impl FnOnce(&B) -> Result<T, Halted>,
) -> Result<T, Halted> {
    let token = board.make(mv).map_err(|error| match error {
        PlayError::Tangled(point) => Halted::Tangled(point),
        _ => unreachable!("the move is legal"),
    })?;
    let answer = solve(board);
    board.undo(token).expect("this was the last move");
    answer
}

fn task(board: &impl Board) -> Task {
    Task {
        game: Game::Board(board.rules(), board.blocked().collect()),
        empty: score::empty_count(board),
        // With no table, threads would only repeat each other.
        is_parallel: !general::is_huge(board.rules()),
    }
}

/// One of the fast searches, if the board fits it. Both assume that the sides place one stone in
/// turn, and that any k in a row wins.
fn shortcut_prover(board: &impl Board, book: Option<&Book>) -> Option<Box<dyn Prover>> {
    if !general::has_spans(board.rules()) {
        None
    } else if board.rules().uses_only(&[RuleWord::Wrap]) {
        mnk::prover(board)
    } else if board.rules().uses_only(&[RuleWord::Gravity]) {
        gravity::prover(board, book.cloned())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limit::Limit;
    use kinarow_core::Grid;

    /// Zones, pairings and parity come into their own in positions too deep for plain minimax.
    #[test]
    fn the_shortcuts_agree_with_the_general_search_on_deep_positions() {
        let games = [
            ("5x5,k=4", 15),
            ("6x4,k=4", 15),
            ("6x5,k=4", 14),
            ("6x6,k=5", 14),
            ("5x4,k=4,wrap", 13),
            ("connect4", 20),
            ("connect4,6x5", 21),
            ("connect4,9x3", 20),
            ("8x4,k=5,gravity", 20),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for (rules, empty) in games {
            let (rules, mut fast, mut plain) =
                (rules.parse().unwrap(), Solver::new(), Solver::new());
            for empty in [empty, empty - 1].repeat(6) {
                let board = quiet_position(rules, empty, &mut rng);
                let meter = &mut Meter::start(Limit::new());
                let score = |driver: &mut Driver| driver.solve(false).unwrap().0;
                let expected = plain.drive_with(&general::Root(&board), task(&board), meter, score);
                let prover = shortcut_prover(&board, None).unwrap();
                let found = fast.drive_with(&*prover, task(&board), meter, score);
                assert_eq!(found, expected, "{rules}\n{board}");
            }
        }
    }

    /// A random position with no win in the next three stones.
    fn quiet_position(rules: Rules, empty: Score, rng: &mut fastrand::Rng) -> Grid {
        let mut solver = Solver::new();
        loop {
            let mut board = Grid::new(rules);
            while board.outcome().is_none() && score::empty_count(&board) > empty {
                board.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap()).unwrap();
            }
            if solver.solve(&board, Query::new()).unwrap().plies > Some(3) {
                return board;
            }
        }
    }
}
