//! The two boards that keep a byte a cell.

use super::error::Unsupported;
use super::position::Position;
use super::store::Store;
use crate::geometry::{Cell, Size, Surface};
use crate::judge::scan;
use crate::rules::Rules;
use crate::stones::{Arrangement, Player, Stones};

/// The board for every size and rule. It counts the run through the last stone in four directions.
///
/// ```
/// use kinarow_core::{Board, Cell, Grid, PlayError};
///
/// let mut board = Grid::new("19x19,k=5".parse()?);
/// let centre = Cell { col: 9, row: 9 };
/// assert_eq!(board.play(centre), Ok(None));
/// assert_eq!(board.play(centre), Err(PlayError::Taken(centre)));
/// # Ok::<(), kinarow_core::RulesError>(())
/// ```
pub type Grid = Position<GridStore>;

/// The baseline as a board: it [`scan`]s every cell after each move. For comparisons only.
pub type Scan = Position<ScanStore>;

impl<const SCANS: bool> Position<CellStore<SCANS>> {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_empty(CellStore::empty(rules))
    }
}

/// The [`Store`] of [`Grid`].
pub type GridStore = CellStore<false>;

/// The [`Store`] of [`Scan`].
pub type ScanStore = CellStore<true>;

/// Both stores, which differ only in how they look for a run.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CellStore<const SCANS: bool> {
    rules: Rules,
    stones: Arrangement,
}

impl<const SCANS: bool> CellStore<SCANS> {
    fn empty(rules: Rules) -> Self {
        Self { rules, stones: Arrangement::new(rules.size()) }
    }
}

impl<const SCANS: bool> Store for CellStore<SCANS> {
    const SERVES_BLOCKED_CELLS: bool = true;

    fn new(rules: Rules) -> Result<Self, Unsupported> {
        Ok(Self::empty(rules))
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        self.stones.stone(cell).is_none().then(|| self.stones.set(cell, Some(player)))?;
        let k = self.rules.k();
        Some(if SCANS { self.has_run(player, k) } else { self.stones.is_in_run(cell, player, k) })
    }

    #[inline]
    fn lift(&mut self, cell: Cell, _: Player) {
        self.stones.set(cell, None);
    }

    fn clear(&mut self) {
        self.stones.clear();
    }

    fn block(&mut self, cell: Cell) {
        _ = self.stones.block(cell);
    }
}

impl<const SCANS: bool> Stones for CellStore<SCANS> {
    #[inline]
    fn size(&self) -> Size {
        self.stones.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones.stone(cell)
    }

    fn has_run(&self, player: Player, length: u16) -> bool {
        if SCANS {
            let mut found = false;
            scan::for_each_run(Surface::flat(self.size()), &self.stones, length, |run| {
                found |= run.player() == player
            });
            found
        } else {
            self.stones.has_run(player, length)
        }
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.stones.blocked_count()
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.stones.is_blocked(cell)
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        self.stones.blocked_bits(start)
    }

    #[inline]
    fn skip_empty_rows(&self, player: Player, row: u16) -> u16 {
        self.stones.skip_empty_rows(player, row)
    }
}

impl<const SCANS: bool> Clone for CellStore<SCANS> {
    fn clone(&self) -> Self {
        Self { rules: self.rules, stones: self.stones.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rules = source.rules;
        self.stones.clone_from(&source.stones);
    }
}
