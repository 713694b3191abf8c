//! Iterative deepening for one side's win, on the threat search or on a prover.

use crate::driver::MOST_CELLS_TO_BISECT;
use crate::meter::Meter;
use crate::score::{self, Score};
use crate::solver::Solver;
use crate::table::TranspositionTable;
use crate::threats::{self, Attacks};
use crate::within::{ForcedWin, Question};
use crate::worker::{Halted, Worker};
use kinarow_core::{Board, Move, Player};

/// So few stones are always left to the threat search, and on a roomy board any number.
pub(crate) const FEW_STONES: u32 = 9;

pub(crate) struct WinSearch<'a, 'm> {
    solver: &'a mut Solver,
    attacker: Player,
    attacks: Attacks,
    meter: &'a mut Meter<'m>,
    /// The threat search from the position in hand, once there is one.
    search: Option<threats::Search>,
}

impl<'a, 'm> WinSearch<'a, 'm> {
    pub(crate) fn new(
        solver: &'a mut Solver,
        attacker: Player,
        attacks: Attacks,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        Self { solver, attacker, attacks, meter, search: None }
    }

    /// The quickest win of an unfinished position.
    pub(crate) fn quickest_win(
        &mut self,
        board: &impl Board,
        question: Question,
    ) -> Result<Option<ForcedWin>, Halted> {
        let Some(plies) = self.least_stones(board, question.stones)? else { return Ok(None) };
        let (mut board, mut left, mut line) = (board.clone(), plies, Vec::new());
        while question.needs_line && board.outcome().is_none() {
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

    /// The least number of stones, up to `most`, within which the attacker wins.
    pub(crate) fn least_stones(
        &mut self,
        board: &impl Board,
        most: u32,
    ) -> Result<Option<u32>, Halted> {
        let (most, attacker) = (most.min(score::empty_count(board) as u32), self.attacker);
        let share = |stones: u32| score::movers_share(stones as Score, board.turn(), board.rules());
        // Nearly every win ends on the winner's stone, so other numbers can wait.
        let is_attackers =
            |stones: u32| (share(stones) > share(stones - 1)) == (board.to_move() == attacker);
        let mut too_few = 0;
        for mut stones in (1..=most).filter(|&stones| stones == most || is_attackers(stones)) {
            if self.attacks == Attacks::Forcing && stones > threats::MAX_STONES {
                return Err(Halted::TooDeep);
            } else if self.wins(board, stones)? {
                while stones - 1 > too_few && self.wins(board, stones - 1)? {
                    stones -= 1;
                }
                return Ok(Some(stones));
            }
            too_few = stones;
            if self.search.as_ref().is_some_and(threats::Search::is_exhausted) {
                break;
            }
        }
        Ok(None)
    }

    fn wins(&mut self, board: &impl Board, stones: u32) -> Result<bool, Halted> {
        Ok(self.ask(board, stones)?.is_some() == (board.to_move() == self.attacker))
    }

    /// A move by which the side to move gets its way, about a win within so many stones.
    fn ask(&mut self, board: &impl Board, stones: u32) -> Result<Option<Move>, Halted> {
        self.meter.check()?;
        let empty = score::empty_count(board);
        let is_roomy = empty > MOST_CELLS_TO_BISECT || self.attacks == Attacks::Forcing;
        let is_short = stones <= FEW_STONES || stones <= threats::MAX_STONES && is_roomy;
        if !(threats::serves(board.rules()) && is_short) {
            let win = empty + 1 - stones as Score;
            let target = if board.to_move() == self.attacker { win } else { 1 - win };
            return self.solver.drive(board, self.meter, |driver| driver.ask(target));
        }
        let Solver { memory_limit, progress, .. } = &*self.solver;
        let search = match &mut self.search {
            Some(search) => search,
            none => {
                let (side, attacks) = (self.attacker, self.attacks);
                none.insert(threats::Search::new(board, side, attacks, *memory_limit, self.meter)?)
            }
        };
        let meter = self.meter.fork(self.meter.nodes_left());
        let mut worker = Worker::new(TranspositionTable::NONE, None, meter, progress.as_deref());
        let answer = search.find(stones, &mut worker);
        self.meter.add_nodes(worker.finish());
        answer
    }
}
