//! Whether a side wins within so many stones.

use crate::continuous::By;
use crate::meter::Meter;
use crate::query::Query;
use crate::solution::Unknown;
use crate::solver::{self, Solver};
use crate::win_search::{Question, WinSearch};
use crate::worker::Halted;
use kinarow_core::{Board, Move, Outcome, Player, Rules};

/// What goes into a quicker win by fours or by threats, unless the query is weak.
const NODES_TO_SHORTEN_FOURS: u64 = 200_000;
const NODES_TO_SHORTEN_THREATS: u64 = 4000;

/// The answer of [`Solver::solve_within`] and [`Solver::solve_by`]. With the `serde` feature it serializes as the keys of
/// `kinarow solve --within N --json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Within {
    /// The rules of the game.
    pub rules: Rules,
    /// The side whose win was looked for, which is the side to move.
    pub side: Player,
    /// Its quickest win, or the proof that it has none in time.
    pub win: Result<Option<ForcedWin>, Unknown>,
    /// The positions that were searched.
    pub nodes: u64,
    /// Which moves win in time, if the query [asked](Query::all_moves), in the order of
    /// `Board::legal_cells` and then renju's pass.
    pub all_moves: Option<Vec<MoveWithin>>,
    /// Whether a number of stones that is not proved the least will not do.
    pub(crate) needs_least: bool,
}

impl Within {
    pub(crate) fn new(
        rules: Rules,
        side: Player,
        win: Result<Option<ForcedWin>, Unknown>,
        nodes: u64,
    ) -> Self {
        Self { rules, side, win, nodes, all_moves: None, needs_least: false }
    }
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
    /// The stones that it takes at most, both sides' counted.
    pub plies: u32,
    /// Whether it is proved that fewer stones are not enough. [`Solver::solve_within`] goes on until it is,
    /// unless the query is weak or the limit comes first.
    pub is_least: bool,
    /// The moves to the end of the game, against the longest defence.
    pub line: Vec<Move>,
}

impl ForcedWin {
    pub(crate) fn new(plies: u32, line: Vec<Move>) -> Self {
        Self { plies, is_least: false, line }
    }

    pub(crate) fn least(self) -> Self {
        Self { is_least: true, ..self }
    }
}

impl Solver {
    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    /// Unlike a full solve, that is within reach on large boards. It runs on one thread where the
    /// rules have neither gravity nor misère.
    ///
    /// Finding a long win is far quicker than proving that none is shorter. A [weak](Query::weak) query
    /// leaves that out.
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
        let nodes_to_shorten = match by {
            _ if query.is_weak => 0,
            Some(By::Fours) => NODES_TO_SHORTEN_FOURS,
            Some(By::Threats) => NODES_TO_SHORTEN_THREATS,
            None => u64::MAX,
        };
        let question = Question { attacker: side, by, stones, nodes_to_shorten, needs_line: true };
        let win = self.find_win(board, question, &mut meter);
        let win = win.map_err(|cause| Unknown::new(cause, meter.nodes()));
        let all_moves = query.has_all_moves.then(|| {
            let mut next = board.clone();
            let of_move = |mv| {
                // After a pass, the other side can pass for a draw.
                let plies = match win == Ok(None) || mv == Move::Pass {
                    true => Ok(None),
                    false => self.win_after(&mut next, mv, question, &mut meter),
                };
                MoveWithin { mv, plies: plies.map_err(|cause| Unknown::new(cause, meter.nodes())) }
            };
            solver::legal_moves(board).map(of_move).collect()
        });
        Within {
            all_moves,
            needs_least: nodes_to_shorten == u64::MAX,
            ..Within::new(rules, side, win, meter.nodes())
        }
    }

    /// The stones of a win that starts with this one.
    fn win_after(
        &mut self,
        board: &mut impl Board,
        mv: Move,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halted> {
        meter.check()?;
        let Some(stones) = question.stones.checked_sub(1) else { return Ok(None) };
        let question = Question { stones, needs_line: false, ..question };
        match solver::after(board, mv, |board| self.find_win(board, question, meter))? {
            Some(win) if !win.is_least && question.nodes_to_shorten == u64::MAX => {
                Err(Halted::Interrupted)
            }
            win => Ok(win.map(|win| win.plies + 1)),
        }
    }

    pub(crate) fn find_win(
        &mut self,
        board: &impl Board,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Option<ForcedWin>, Halted> {
        let Some(outcome) = board.outcome() else {
            return WinSearch::new(question).run(self, board, meter);
        };
        Ok((outcome == Outcome::Win(question.attacker))
            .then(|| ForcedWin::new(0, Vec::new()).least()))
    }
}
