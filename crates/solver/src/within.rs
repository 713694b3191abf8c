//! Whether a side wins within so many stones.

use crate::driver::MOST_CELLS_TO_BISECT;
use crate::query::Query;
use crate::score::{self, Score};
use crate::short::{self, Attacks};
use crate::solution::Unknown;
use crate::solver::Solver;
use crate::table::Table;
use crate::worker::{Halted, Limits, Worker};
use kinarow_core::{Board, Move, Outcome, Player, Rules};

/// So few stones are always left to the search by threats, and on a roomy board any number.
pub(crate) const FEW_STONES: u32 = 9;

/// The answer of [`Solver::solve_within`]. With the `serde` feature it serializes as the keys of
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
}

/// A win against any defence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ForcedWin {
    /// The least number of stones that it takes, both sides' counted. For a weak query, a number
    /// that is enough.
    pub plies: u32,
    /// The moves to the end of the game, against the longest defence.
    pub line: Vec<Move>,
}

impl Solver {
    /// Whether the side to move can force a win in at most so many stones, both sides' counted.
    /// Unlike a full solve, that is within reach on large boards. It runs on one thread where the
    /// rules have neither gravity nor misère.
    ///
    /// A [weak](Query::weak) query tries continuous threats first. That finds long wins far sooner,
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
    pub fn solve_within(&mut self, board: &impl Board, stones: u32, query: Query<'_>) -> Within {
        let (side, limits) = (board.to_move(), Limits::start(query));
        let mut inquiry = Inquiry::new(self, side, Attacks::Forcing, limits.part(2, u64::MAX));
        let by_threats = (query.weak && short::serves(board.rules()))
            .then(|| inquiry.quickest_win(board, stones.min(short::MAX_STONES)).ok()?)
            .flatten();
        inquiry.go_on(side, Attacks::All, limits);
        let win =
            by_threats.map_or_else(|| inquiry.quickest_win(board, stones), |win| Ok(Some(win)));
        let win = win.map_err(|cause| Unknown::new(cause, inquiry.nodes));
        Within { rules: board.rules(), side, win, nodes: inquiry.nodes }
    }
}

/// Questions about one side's win, under one limit.
pub(crate) struct Inquiry<'a> {
    solver: &'a mut Solver,
    attacker: Player,
    attacks: Attacks,
    limits: Limits<'a>,
    pub(crate) nodes: u64,
    /// The search from the position in hand, once there is one.
    search: Option<short::Search>,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(
        solver: &'a mut Solver,
        attacker: Player,
        attacks: Attacks,
        limits: Limits<'a>,
    ) -> Self {
        Self { solver, attacker, attacks, limits, nodes: 0, search: None }
    }

    /// Turns to other questions. The nodes so far count against their limits.
    pub(crate) fn go_on(&mut self, attacker: Player, attacks: Attacks, limits: Limits<'a>) {
        (self.attacker, self.attacks, self.limits, self.search) = (attacker, attacks, limits, None);
    }

    fn quickest_win(&mut self, board: &impl Board, most: u32) -> Result<Option<ForcedWin>, Halted> {
        if let Some(outcome) = board.outcome() {
            return Ok((outcome == Outcome::Win(self.attacker))
                .then(|| ForcedWin { plies: 0, line: Vec::new() }));
        }
        let Some(plies) = self.least_stones(board, 0, most)? else { return Ok(None) };
        let (mut board, mut left, mut line) = (board.clone(), plies, Vec::new());
        while board.outcome().is_none() {
            let mv = self.best_move(&board, left)?;
            board.play_move(mv).expect("the move is legal");
            line.push(mv);
            left -= u32::from(mv != Move::Pass);
            self.search = None;
        }
        Ok(Some(ForcedWin { plies, line }))
    }

    /// Given that the attacker wins within so many stones: a move that keeps to that, or one that
    /// holds out as long as any.
    pub(crate) fn best_move(&mut self, board: &impl Board, stones: u32) -> Result<Move, Halted> {
        if board.to_move() == self.attacker {
            let found = self.ask(board, stones)?;
            // Threats alone may not show the win against a defence that they never had to meet.
            return found.ok_or(Halted::Interrupted);
        }
        for stones in (1..stones).rev() {
            if let Some(mv) = self.ask(board, stones)? {
                return Ok(mv);
            }
        }
        Ok(board.nth_legal(0).map_or(Move::Pass, Move::Place))
    }

    /// The least number of stones, above `too_few` and up to `most`, within which the attacker wins.
    pub(crate) fn least_stones(
        &mut self,
        board: &impl Board,
        mut too_few: u32,
        most: u32,
    ) -> Result<Option<u32>, Halted> {
        let (most, attacker) = (most.min(score::empty_count(board) as u32), self.attacker);
        let share = |stones: u32| score::movers_share(stones as Score, board.turn(), board.rules());
        // Nearly every win ends on the winner's stone, so other numbers can wait.
        let is_attackers =
            |stones: u32| (share(stones) > share(stones - 1)) == (board.to_move() == attacker);
        for mut stones in
            (too_few + 1..=most).filter(|&stones| stones == most || is_attackers(stones))
        {
            if self.wins(board, stones)? {
                while stones - 1 > too_few && self.wins(board, stones - 1)? {
                    stones -= 1;
                }
                return Ok(Some(stones));
            }
            too_few = stones;
        }
        Ok(None)
    }

    fn wins(&mut self, board: &impl Board, stones: u32) -> Result<bool, Halted> {
        Ok(self.ask(board, stones)?.is_some() == (board.to_move() == self.attacker))
    }

    /// A move by which the side to move gets its way, about a win within so many stones.
    fn ask(&mut self, board: &impl Board, stones: u32) -> Result<Option<Move>, Halted> {
        let (mut limits, empty) = (self.limits, score::empty_count(board));
        limits.spend(self.nodes);
        let is_roomy = empty > MOST_CELLS_TO_BISECT || self.attacks == Attacks::Forcing;
        let is_short = stones <= FEW_STONES || stones <= short::MAX_STONES && is_roomy;
        let (answer, nodes) = if limits.are_reached() || limits.query.nodes == Some(0) {
            (Err(Halted::Interrupted), 0)
        } else if short::serves(board.rules()) && is_short {
            let new =
                || short::Search::new(board, self.attacker, self.attacks, self.solver.memory_limit);
            let mut worker =
                Worker::new(Table::NONE, None, limits, limits.query.nodes.unwrap_or(u64::MAX));
            (self.search.get_or_insert_with(new).find(stones, &mut worker), worker.finish())
        } else {
            let win = empty + 1 - stones as Score;
            self.solver.drive(board, limits, |driver| {
                driver.ask(if board.to_move() == self.attacker { win } else { 1 - win })
            })
        };
        self.nodes += nodes;
        answer
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Within {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let (mut map, win) =
            (serializer.serialize_map(None)?, self.win.as_ref().ok().and_then(Option::as_ref));
        map.serialize_entry("rules", &self.rules)?;
        match self.win {
            Ok(Some(_)) => map.serialize_entry("result", &self.side)?,
            Ok(None) => map.serialize_entry("result", "none")?,
            Err(_) => map.serialize_entry("result", "unknown")?,
        }
        map.serialize_entry("plies", &win.map(|win| win.plies))?;
        map.serialize_entry("best", &win.and_then(|win| win.line.first()))?;
        map.serialize_entry("line", &win.map(|win| &win.line))?;
        map.serialize_entry("nodes", &self.nodes)?;
        map.end()
    }
}
