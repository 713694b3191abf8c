//! A position's stones: those of its store, seen across the seams and among the blocked cells.

use super::Position;
use crate::board::{Board, Store};
use crate::geometry::{Cell, Direction, Size};
use crate::judge::scan;
use crate::stones::{Player, Run, Stones, Window};

impl<S: Store> Stones for Position<S> {
    #[inline]
    fn size(&self) -> Size {
        self.store.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.store.stone(cell)
    }

    #[inline]
    fn run(&self, cell: Cell, direction: Direction) -> Option<Run> {
        self.rules().run(&self.store, cell, direction)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        if self.rules().has_flat_runs() {
            return self.store.has_run(player, length);
        }
        let mut found = false;
        scan::for_each_run(self.rules().surface(), &self.store, length, |run| {
            found |= run.player() == player
        });
        found
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        self.store.row_bits(start)
    }

    #[inline]
    fn column_bytes(&self) -> Option<[u64; 2]> {
        self.store.column_bytes()
    }

    #[inline(always)]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        self.store.window(centre, direction).among(self, centre, direction)
    }

    #[inline(always)]
    fn own_windows(&self, centre: Cell, player: Player) -> [u32; 4] {
        self.store.own_windows(centre, player)
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        if self.has_blocked() { self.store.blocked_count() } else { 0 }
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.store.is_blocked(cell)
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        if self.has_blocked() { self.store.blocked_bits(start) } else { 0 }
    }

    #[inline]
    fn skip_empty_rows(&self, player: Player, row: u16) -> u16 {
        self.store.skip_empty_rows(player, row)
    }
}
