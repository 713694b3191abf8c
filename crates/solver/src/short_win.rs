//! The first stage of a solve on a board with too many cells for a full search: a short win or loss.

use crate::driver::MOST_CELLS_TO_BISECT;
use crate::meter::Meter;
use crate::score;
use crate::solution::Solution;
use crate::solver::Solver;
use crate::threats::{self, Attacks};
use crate::win_search::{FEW_STONES, WinSearch};
use crate::within::Question;
use kinarow_core::{Board, Outcome};

/// The stages that each side gets: which attacks, how many stones ahead, and the most nodes of all
/// stages up to its end.
const STAGES: [(Attacks, u32, u64); 2] =
    [(Attacks::Forcing, 31, 2_000_000), (Attacks::All, FEW_STONES, 20_000_000)];

impl Solver {
    /// The solution, if either side has a short win. It has no `plies` if they were not proved in time.
    pub(crate) fn solve_by_short_win(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Option<Solution> {
        if !threats::serves(board.rules()) || score::empty_count(board) <= MOST_CELLS_TO_BISECT {
            return None;
        }
        let attacker = board.to_move();
        let question = Question { attacker, stones: u32::MAX, is_weak, needs_line: true };
        if is_weak && let Some(win) = self.try_fours(board, question, meter) {
            return Some(Solution::new(Outcome::Win(attacker), None, win.line.first().copied()));
        }
        let (sides, start) = ([board.to_move(), board.to_move().opponent()], meter.nodes());
        let mut stages = STAGES.into_iter().flat_map(|stage| sides.map(|side| (side, stage)));
        let found = stages.find_map(|(side, (attacks, stones, nodes))| {
            meter.begin_stage(3, nodes.saturating_sub(meter.nodes() - start));
            let mut search = WinSearch::new(self, side, attacks, meter);
            let stones = search.least_stones(board, stones).ok()??;
            Some((side, attacks, stones, search.best_move(board, stones).ok()?))
        });
        meter.end_stage();
        let (winner, attacks, stones, mut best) = found?;
        let mut plies = (!is_weak).then_some(stones);
        if plies.is_some() && attacks == Attacks::Forcing {
            // A quiet move may win sooner.
            let mut search = WinSearch::new(self, winner, Attacks::All, meter);
            plies = search.least_stones(board, stones - 1).ok().and_then(|fewer| {
                if fewer.is_some() || winner != board.to_move() {
                    best = search.best_move(board, fewer.unwrap_or(stones)).ok()?;
                }
                Some(fewer.unwrap_or(stones))
            });
        }
        Some(Solution::new(Outcome::Win(winner), plies, Some(best)))
    }
}
