//! The engine's part in swap2.

use crate::analysis::GameOver;
use crate::engine::Engine;
use crate::general::around;
use crate::level::Level;
use crate::limit::Limit;
use kinarow_core::swap2::Choice;
use kinarow_core::{Board, Cell, Player};

/// So many random openings get a glance, and the most even of them a closer look.
const GLANCES: u32 = 48;
const LOOKS: u32 = 6;
const GLANCE_NODES: u64 = 3_000;
const LOOK_NODES: u64 = 100_000;

impl Engine {
    /// So many stones to place in turn, both colours', that leave neither side ahead: swap2's first
    /// three, or its next two. They differ from call to call, and are fewer if they end the game.
    pub fn propose_opening(
        &mut self,
        board: &impl Board,
        stones: usize,
        limit: Limit<'_>,
    ) -> Vec<Cell> {
        let level = std::mem::replace(&mut self.level, Level::Full);
        let mut openings: Vec<_> =
            (0..GLANCES).map(|_| self.random_opening(board, stones)).collect();
        for (count, nodes) in [(GLANCES, GLANCE_NODES), (LOOKS, LOOK_NODES)] {
            let share = limit.divided(2 * count).capped(u32::MAX, Some(nodes));
            openings.truncate(count as usize);
            openings.sort_by_cached_key(|(_, after)| {
                self.search(after, share).map_or(i32::MAX, |found| found.score.lead().abs())
            });
        }
        self.level = level;
        openings.swap_remove(0).0
    }

    /// The colour that stands better, as far as a search shows.
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the game has ended.
    pub fn choose_colour(
        &mut self,
        board: &impl Board,
        limit: Limit<'_>,
    ) -> Result<Choice, GameOver> {
        let mover_is_better = self.search(board, limit)?.score.lead() >= 0;
        Ok(if mover_is_better == (board.to_move() == Player::First) {
            Choice::Black
        } else {
            Choice::White
        })
    }

    /// Stones near each other, and the position after them.
    fn random_opening<B: Board>(&mut self, board: &B, stones: usize) -> (Vec<Cell>, B) {
        let (mut board, mut cells, size) = (board.clone(), Vec::new(), board.size());
        // Near an edge, black loses some of its lead.
        let mut near_edge = |side: u16| {
            let inset = (1 + self.dice.below(5) as u16).min(side - 1);
            if self.dice.flip() { inset } else { side - 1 - inset }
        };
        let mut last = Cell::new(near_edge(size.width()), near_edge(size.height()));
        last = board.stones(Player::First).next().unwrap_or(last);
        while cells.len() < stones && board.outcome().is_none() {
            let is_open = |cell: &Cell| {
                board.landing(cell.col).map_or(board.stone(*cell).is_none(), |low| low == *cell)
            };
            let near: Vec<_> = around(board.rules(), last).filter(is_open).collect();
            let cell = self.dice.choice(&near).or_else(|| board.nth_legal(0));
            let Some(cell) = cell.filter(|&cell| board.play(cell).is_ok()) else { break };
            cells.push(cell);
            last = cell;
        }
        (cells, board)
    }
}
