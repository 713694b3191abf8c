//! The form in which every path hands one game's stones to core.

use kinarow_core::{Cell, Player, Size, Stones};

/// Each side's stones in each piece of up to 64 cells of a row.
pub(crate) struct Rows {
    size: Size,
    pieces: Vec<[u64; 2]>,
    /// In order.
    blocked: Vec<Cell>,
}

impl Rows {
    pub(crate) fn new(size: Size) -> Self {
        let pieces = usize::from(size.width().div_ceil(64)) * usize::from(size.height());
        Self { size, pieces: vec![[0; 2]; pieces], blocked: Vec::new() }
    }

    pub(crate) fn copy_blocked(&mut self, stones: &impl Stones) {
        self.blocked.clear();
        self.blocked.extend(stones.blocked());
    }

    /// `bits` gives the piece that starts at a cell.
    #[inline]
    pub(crate) fn fill(&mut self, bits: impl Fn(Cell) -> [u64; 2]) {
        let columns = self.pieces.chunks_mut(self.size.height().into());
        for (col, pieces) in (0..).step_by(64).zip(columns) {
            (0..).zip(pieces).for_each(|(row, piece)| *piece = bits(Cell { col, row }));
        }
    }
}

impl Stones for Rows {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        let bits = self.row_bits(cell);
        Player::ALL.into_iter().find(|&player| bits[player] & 1 == 1)
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.blocked.len()
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        let index = |&cell: &Cell| self.size.index(cell);
        self.blocked.binary_search_by_key(&index(&cell), index).is_ok()
    }

    fn blocked(&self) -> impl Iterator<Item = Cell> {
        self.blocked.iter().copied()
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        if !self.size.contains(start) {
            return [0; 2];
        }
        let (height, shift) = (usize::from(self.size.height()), start.col % 64);
        let index = usize::from(start.col / 64) * height + usize::from(start.row);
        let (piece, next) = (self.pieces[index], self.pieces.get(index + height));
        [0, 1].map(|side| {
            piece[side] >> shift | next.map_or(0, |next| next[side] << 1 << (63 - shift))
        })
    }
}
