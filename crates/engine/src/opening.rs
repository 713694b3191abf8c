//! The engine's part in swap2.

use crate::analysis::GameOver;
use crate::engine::Engine;
use crate::level::Level;
use crate::view::{around, stone_lists};
use kinarow_core::{Board, Cell, Choice, Player, Undo};
use kinarow_solver::Limit;

/// So many random openings get a short search, and the most even of them a longer one.
pub(crate) const CANDIDATES: u32 = 48;
const FINALISTS: u32 = 6;
const CANDIDATE_NODES: u64 = 3_000;
const FINALIST_NODES: u64 = 100_000;

impl Engine {
    /// So many stones to place in turn, both colours', that leave neither side ahead: swap2's first
    /// three, or its next two. They differ from call to call, and are fewer if they end the game.
    pub fn propose_opening(
        &mut self,
        board: &impl Board,
        stones: usize,
        limit: Limit<'_>,
    ) -> Vec<Cell> {
        let (first, mut board) = (board.stones(Player::First).next(), board.clone());
        let openings =
            (0..CANDIDATES).map(|_| self.random_opening(&mut board, first, stones)).collect();
        self.most_even(&mut board, openings, limit.or_time(Self::DEFAULT_TIME))
    }

    /// The stones of the opening whose position is the most even.
    pub(crate) fn most_even(
        &mut self,
        board: &mut impl Board,
        mut openings: Vec<Vec<Cell>>,
        limit: Limit<'_>,
    ) -> Vec<Cell> {
        let level = std::mem::replace(&mut self.level, Level::Full);
        let before = stone_lists(board);
        for (count, nodes) in [(CANDIDATES, CANDIDATE_NODES), (FINALISTS, FINALIST_NODES)] {
            let share = limit.divided(2 * count).capped(u32::MAX, Some(nodes));
            openings.truncate(count as usize);
            openings.sort_by_cached_key(|cells| {
                let made: Vec<_> = cells.iter().map_while(|&cell| board.make(cell).ok()).collect();
                let mut stones = before.clone();
                made.iter()
                    .for_each(|token| stones[token.turn().player()].extend(token.mv().cell()));
                let found = self.search_among(board, &stones, share);
                take_back(board, made);
                found.map_or(i32::MAX, |found| found.score.value().abs())
            });
        }
        self.level = level;
        openings.swap_remove(0)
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
        let mover_is_better = self.search(board, limit)?.score.value() >= 0;
        Ok(if mover_is_better == (board.to_move() == Player::First) {
            Choice::Black
        } else {
            Choice::White
        })
    }

    /// Stones near each other, and near black's `first` if it has one. The board is left as it was.
    fn random_opening(
        &mut self,
        board: &mut impl Board,
        first: Option<Cell>,
        stones: usize,
    ) -> Vec<Cell> {
        let (mut made, mut cells, size) = (Vec::new(), Vec::new(), board.size());
        // Near an edge, black loses some of its lead.
        let mut near_edge = |side: u16| {
            let inset = (1 + self.rng.below(5) as u16).min(side - 1);
            if self.rng.bool() { inset } else { side - 1 - inset }
        };
        let mut last = Cell::new(near_edge(size.width()), near_edge(size.height()));
        last = first.unwrap_or(last);
        while cells.len() < stones && board.outcome().is_none() {
            let is_open = |cell: &Cell| {
                board.landing(cell.col).map_or(board.is_vacant(*cell), |low| low == *cell)
            };
            let near: Vec<_> = around(board.rules(), last).filter(is_open).collect();
            let cell = self.rng.choice(&near).or_else(|| board.nth_legal(0));
            let Some((cell, Ok(token))) = cell.map(|cell| (cell, board.make(cell))) else { break };
            made.push(token);
            cells.push(cell);
            last = cell;
        }
        take_back(board, made);
        cells
    }
}

fn take_back(board: &mut impl Board, made: Vec<Undo>) {
    made.into_iter().rev().for_each(|token| board.undo(token).expect("this was the last move"));
}
