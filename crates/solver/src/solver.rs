use crate::driver::Driver;
use crate::prover::Prover;
use crate::query::Query;
use crate::score;
use crate::solution::{MoveValue, Solution, Unknown};
use crate::spans::has_spans;
use crate::table::Memory;
use crate::worker::{Halted, Limits};
use crate::{general, gravity, mnk, tictactoe};
use kinarow_core::{Board, Move, PlayError, RuleWord, Rules};

/// Solves positions, and remembers what it has proved until the rules change.
///
/// Its table starts small and grows when a position needs more, so a new solver is cheap. Only
/// other rules or another memory limit empty it, so keep one solver for many positions.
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
    table: Option<(Rules, Memory)>,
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
        Self { memory_limit: Self::DEFAULT_MEMORY, threads: 1, table: None }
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

    /// The value of a position, and a best move.
    ///
    /// # Errors
    ///
    /// [`Unknown`], if a limit of the query is reached first. A later solve builds on the work.
    pub fn solve(&mut self, board: &impl Board, query: Query<'_>) -> Result<Solution, Unknown> {
        self.solve_under(board, Limits::start(query))
    }

    /// The value of every legal move, in the order of [`Board::legal_cells`] and then renju's pass.
    /// Each is solved when the iterator gets to it.
    ///
    /// The limits of the query are for all moves together, and its time runs from this call. Once
    /// one is reached, the iterator gives [`Unknown`] with the nodes of the unfinished move, and ends.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Outcome, Rules};
    /// use kinarow_solver::{Query, Solver};
    ///
    /// let mut board = Grid::new(Rules::TICTACTOE);
    /// board.play("a1".parse()?)?;
    /// for value in Solver::new().solve_moves(&board, Query::new()) {
    ///     let value = value?;
    ///     assert_eq!(value.outcome == Outcome::Draw, value.mv == "b2".parse()?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_moves(
        &mut self,
        board: &impl Board,
        query: Query<'_>,
    ) -> impl Iterator<Item = Result<MoveValue, Unknown>> {
        self.solve_moves_under(board, Limits::start(query))
    }

    pub(crate) fn solve_moves_under(
        &mut self,
        board: &impl Board,
        limits: Limits<'_>,
    ) -> impl Iterator<Item = Result<MoveValue, Unknown>> {
        let (mut limits, mut next) = (Some(limits), board.clone());
        let moves = board.legal_cells().map(Move::Place).chain([Move::Pass]);
        let values = moves.map_while(move |mv| {
            let left = limits.as_mut()?;
            let solution = match next.make(mv) {
                Err(PlayError::Tangled(point)) => Err(Unknown::new(Halted::Tangled(point), 0)),
                Err(_) => return None,
                Ok(_) if left.are_reached() => Err(Unknown::new(Halted::Interrupted, 0)),
                Ok(token) => {
                    let solution = self.solve_under(&next, *left);
                    next.undo(token).expect("this was the last move");
                    solution
                }
            };
            match solution {
                Ok(solution) => left.spend(solution.nodes),
                Err(_) => limits = None,
            }
            Some(solution.map(|solution| value_of_move(board, mv, solution)))
        });
        values.fuse()
    }

    fn solve_under(&mut self, board: &impl Board, limits: Limits) -> Result<Solution, Unknown> {
        let solution = self.solve_at_least_weakly(board, limits)?;
        let is_whole = limits.query.weak || solution.plies.is_some();
        if is_whole { Ok(solution) } else { Err(Unknown::new(Halted::Interrupted, solution.nodes)) }
    }

    /// The winner may be proved, though a limit is reached before the distance is.
    pub(crate) fn solve_at_least_weakly(
        &mut self,
        board: &impl Board,
        mut limits: Limits,
    ) -> Result<Solution, Unknown> {
        let is_strong = !limits.query.weak;
        if let Some(outcome) = board.outcome() {
            return Ok(Solution { outcome, plies: is_strong.then_some(0), best: None, nodes: 0 });
        }
        let (rules, empty) = (board.rules(), score::empty_count(board));
        let (found, nodes) = if rules == Rules::TICTACTOE {
            let (score, best) = tictactoe::look_up(board);
            (Ok((score, Some(best.into()))), 1)
        } else if !has_spans(rules) && general::is_won_only_in_a_span(board, empty) {
            (Ok((0, None)), 1)
        } else {
            let glanced = match self.glance(board, limits) {
                Ok(solution) => return Ok(solution),
                Err(nodes) => nodes,
            };
            limits.spend(glanced);
            let (found, nodes) = self.drive(board, limits, |driver| driver.solve());
            (found, glanced + nodes)
        };
        let (score, best) = found.map_err(|cause| Unknown::new(cause, nodes))?;
        Ok(Solution {
            outcome: score::outcome(board, score),
            plies: is_strong.then(|| score::plies(empty, score)),
            best: best.or_else(|| board.nth_legal(0).map(Move::Place)),
            nodes,
        })
    }

    /// Puts questions to the fastest prover for the board, and counts the nodes.
    pub(crate) fn drive<T>(
        &mut self,
        board: &impl Board,
        limits: Limits,
        questions: impl FnOnce(&mut Driver) -> T,
    ) -> (T, u64) {
        match shortcut_prover(board) {
            Some(prover) => self.drive_with(&*prover, board, limits, questions),
            None => self.drive_with(&general::Root(board), board, limits, questions),
        }
    }

    fn drive_with<T>(
        &mut self,
        prover: &dyn Prover,
        board: &impl Board,
        limits: Limits,
        questions: impl FnOnce(&mut Driver) -> T,
    ) -> (T, u64) {
        let (rules, empty) = (board.rules(), score::empty_count(board));
        self.table.take_if(|(table_rules, _)| *table_rules != rules);
        let (_, memory) =
            self.table.get_or_insert_with(|| (rules, Memory::none(prover.entry_size())));
        // With no table, threads would only repeat each other.
        let threads = if general::is_huge(rules) { 1 } else { self.threads };
        let memory_limit = self.memory_limit;
        let mut driver = Driver { prover, empty, memory, memory_limit, threads, limits, nodes: 0 };
        (questions(&mut driver), driver.nodes)
    }
}

/// The value of a move on `board`, given that of the position after it.
fn value_of_move(board: &impl Board, mv: Move, after: Solution) -> MoveValue {
    let Solution { outcome, plies, nodes, .. } = after;
    let plies = plies.map(|plies| match outcome.winner() {
        Some(_) => plies + u32::from(mv != Move::Pass),
        None => score::empty_count(board) as u32,
    });
    MoveValue { mv, outcome, plies, nodes }
}

/// One of the fast searches, if the board fits it. Both assume that the sides place one stone in
/// turn, and that any k in a row wins.
fn shortcut_prover(board: &impl Board) -> Option<Box<dyn Prover>> {
    if !has_spans(board.rules()) {
        None
    } else if board.rules().uses_only(&[RuleWord::Wrap]) {
        mnk::prover(board)
    } else if board.rules().uses_only(&[RuleWord::Gravity]) {
        gravity::prover(board)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::Score;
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
                let limits = Limits::start(Query::new());
                let score = |driver: &mut Driver| driver.solve().unwrap().0;
                let expected = plain.drive_with(&general::Root(&board), &board, limits, score);
                let prover = shortcut_prover(&board).unwrap();
                let found = fast.drive_with(&*prover, &board, limits, score);
                assert_eq!(found.0, expected.0, "{rules}\n{board}");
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
