//! Whether a side wins within so many stones.

use crate::continuous::By;
use crate::meter::Meter;
use crate::query::Query;
use crate::solution::Unknown;
use crate::solver::{self, Solver};
use crate::threats::{self, Attacks};
use crate::win_search::WinSearch;
use crate::worker::Halted;
use kinarow_core::{Board, Move, Outcome, Player, Rules};

/// The answer of [`Solver::solve_within`] and [`Solver::solve_by`]. With the `serde` feature it serializes as the keys of
/// `kinarow solve --within N --json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Within {
    /// The rules of the game.
    pub rules: Rules,
    /// The side to move.
    pub side: Player,
    /// Its quickest win, or the proof that it has none in time.
    pub win: Result<Option<ForcedWin>, Unknown>,
    /// The positions that were searched.
    pub nodes: u64,
    /// Which moves win in time, if the query [asked](Query::all_moves), in the order of
    /// `Board::legal_cells` and then renju's pass.
    pub all_moves: Option<Vec<MoveWithin>>,
}

/// Whether one move wins in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MoveWithin {
    /// The move.
    pub mv: Move,
    /// As [`ForcedWin::plies`], counting this move's own stone; or the proof that it does not win in time.
    pub plies: Result<Option<u32>, Unknown>,
}

/// A win against any defence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ForcedWin {
    /// The least number of stones that it takes, both sides' counted. For a weak query or a win
    /// [by](Solver::solve_by) fours or threats, a number that is enough.
    pub plies: u32,
    /// The moves to the end of the game, against the longest defence.
    pub line: Vec<Move>,
}

impl ForcedWin {
    pub(crate) fn of_line(line: Vec<Move>) -> Self {
        Self { plies: threats::stone_count(&line), line }
    }
}

/// Whether the attacker, who need not be to move, wins within so many stones.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) attacker: Player,
    pub(crate) stones: u32,
    pub(crate) is_weak: bool,
    /// If not, a win may come with no moves.
    pub(crate) needs_line: bool,
}

impl Solver {
    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    /// Unlike a full solve, that is within reach on large boards. It runs on one thread where the
    /// rules have neither gravity nor misère.
    ///
    /// A [weak](Query::weak) query tries continuous fours and threats first. That finds long wins far sooner,
    /// but not always the quickest.
    ///
    /// ```
    /// use kinarow_core::{Board, Grid, Rules};
    /// use kinarow_solver::{Query, Solver};
    ///
    /// let mut board = Grid::new(Rules::RENJU);
    /// for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
    ///     board.play(name.parse()?)?;
    /// }
    /// let win = Solver::new().solve_within(&board, 9, Query::new()).win?;
    /// assert_eq!(win.map(|win| win.plies), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_within<'a>(
        &mut self,
        board: &impl Board,
        stones: u32,
        query: impl Into<Query<'a>>,
    ) -> Within {
        self.answer(board, None, stones, query.into())
    }

    pub(crate) fn answer(
        &mut self,
        board: &impl Board,
        by: Option<By>,
        stones: u32,
        query: Query,
    ) -> Within {
        let (rules, side, mut meter) = (board.rules(), board.to_move(), Meter::start(query.limit));
        let question =
            Question { attacker: side, stones, is_weak: query.is_weak, needs_line: true };
        let win = self.find_win(board, by, question, &mut meter);
        let win = win.map_err(|cause| Unknown::new(cause, meter.nodes()));
        let all_moves = query.has_all_moves.then(|| {
            let mut next = board.clone();
            let of_move = |mv| {
                // After a pass, the other side can pass for a draw.
                let plies = match win == Ok(None) || mv == Move::Pass {
                    true => Ok(None),
                    false => self.win_after(&mut next, mv, by, question, &mut meter),
                };
                MoveWithin { mv, plies: plies.map_err(|cause| Unknown::new(cause, meter.nodes())) }
            };
            solver::legal_moves(board).map(of_move).collect()
        });
        Within { rules, side, win, nodes: meter.nodes(), all_moves }
    }

    /// The stones of a win that starts with this one.
    fn win_after(
        &mut self,
        board: &mut impl Board,
        mv: Move,
        by: Option<By>,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halted> {
        meter.check()?;
        let Some(stones) = question.stones.checked_sub(1) else { return Ok(None) };
        let question = Question { stones, needs_line: false, ..question };
        let win = solver::after(board, mv, |board| self.find_win(board, by, question, meter))?;
        Ok(win.map(|win| win.plies + 1))
    }

    fn find_win(
        &mut self,
        board: &impl Board,
        by: Option<By>,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Option<ForcedWin>, Halted> {
        let attacker = question.attacker;
        if let Some(outcome) = board.outcome() {
            return Ok((outcome == Outcome::Win(attacker)).then(|| ForcedWin::of_line(Vec::new())));
        } else if let Some(by) = by {
            return self.win_by(board, by, question, meter);
        } else if question.is_weak && threats::serves(board.rules()) {
            let win = self.try_fours(board, question, meter).or_else(|| {
                meter.begin_stage(2, u64::MAX);
                let mut search = WinSearch::new(self, attacker, Attacks::Forcing, meter);
                search.quickest_win(board, question).ok()?
            });
            meter.end_stage();
            if win.is_some() {
                return Ok(win);
            }
        }
        WinSearch::new(self, attacker, Attacks::All, meter).quickest_win(board, question)
    }
}
