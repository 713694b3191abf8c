//! A look for a short win or loss, on a board with too many cells for a full solve.

use crate::driver::MOST_CELLS_TO_BISECT;
use crate::score;
use crate::short::{self, Attacks};
use crate::solution::Solution;
use crate::solver::Solver;
use crate::within::{FEW_STONES, Inquiry};
use crate::worker::Limits;
use kinarow_core::{Board, Outcome};

/// The looks that each side gets: which attacks, how many stones ahead, and the most nodes in all.
const LOOKS: [(Attacks, u32, u64); 2] =
    [(Attacks::Forcing, 31, 2_000_000), (Attacks::All, FEW_STONES, 20_000_000)];

impl Solver {
    /// The solution, with no `plies` if they were not proved in time; or the nodes spent in vain.
    pub(crate) fn glance(&mut self, board: &impl Board, limits: Limits) -> Result<Solution, u64> {
        if !short::serves(board.rules()) || score::empty_count(board) <= MOST_CELLS_TO_BISECT {
            return Err(0);
        }
        let sides = [board.to_move(), board.to_move().opponent()];
        let mut inquiry = Inquiry::new(self, sides[0], Attacks::All, limits);
        let mut looks = LOOKS.into_iter().flat_map(|look| sides.map(|side| (side, look)));
        let found = looks.find_map(|(side, (attacks, stones, nodes))| {
            inquiry.go_on(side, attacks, limits.part(3, nodes));
            let stones = inquiry.least_stones(board, 0, stones).ok()??;
            Some((side, attacks, stones, inquiry.best_move(board, stones).ok()?))
        });
        let Some((winner, attacks, stones, mut best)) = found else { return Err(inquiry.nodes) };
        let mut plies = (!limits.query.weak).then_some(stones);
        if plies.is_some() && attacks == Attacks::Forcing {
            // A quiet move may win sooner.
            inquiry.go_on(winner, Attacks::All, limits);
            plies = inquiry.least_stones(board, 0, stones - 1).ok().and_then(|fewer| {
                if fewer.is_some() || winner != board.to_move() {
                    best = inquiry.best_move(board, fewer.unwrap_or(stones)).ok()?;
                }
                Some(fewer.unwrap_or(stones))
            });
        }
        Ok(Solution {
            outcome: Outcome::Win(winner),
            plies,
            best: Some(best),
            nodes: inquiry.nodes,
        })
    }
}
