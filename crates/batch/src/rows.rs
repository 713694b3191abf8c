//! The form in which every path hands one game's stones to core.

use kinarow_core::{Cell, Direction, Player, Size, Stones, Window};
use smallvec::{SmallVec, smallvec};

/// Each side's stones in each piece of up to 64 cells of a row. A blocked cell is in both.
pub(crate) struct Rows {
    size: Size,
    /// A game with fouls in the lanes fits without an allocation.
    pieces: SmallVec<[[u64; 2]; 32]>,
    blocked_count: usize,
}

impl Rows {
    pub(crate) fn new(size: Size) -> Self {
        let pieces = usize::from(size.width().div_ceil(64)) * usize::from(size.height());
        Self { size, pieces: smallvec![[0; 2]; pieces], blocked_count: 0 }
    }

    /// `bits` gives the piece that starts at a cell.
    #[inline]
    pub(crate) fn fill(&mut self, bits: impl Fn(Cell) -> [u64; 2]) {
        let columns = self.pieces.chunks_mut(self.size.height().into());
        for (col, pieces) in (0..).step_by(64).zip(columns) {
            (0..).zip(pieces).for_each(|(row, piece)| *piece = bits(Cell { col, row }));
        }
        let blocked = self.pieces.iter().map(|[first, second]| first & second);
        self.blocked_count =
            blocked.filter(|&bits| bits != 0).map(|bits| bits.count_ones() as usize).sum();
    }

    /// The 64 cells from this one on, as they are stored.
    #[inline]
    fn bits(&self, start: Cell) -> [u64; 2] {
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
        self.blocked_count
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked_bits(cell) & 1 == 1
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let [first, second] = self.bits(start);
        [first & !second, second & !first]
    }

    /// The test of a foul spends most of its time here.
    #[inline]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        let (pieces, height) = (&self.pieces[..], usize::from(self.size.height()));
        let (mut sides, (right, up)) = ([0; 2], direction.delta());
        for steps in (-Window::REACH..Window::REACH + 1).rev() {
            let col = usize::from(centre.col).wrapping_add_signed((steps * right) as isize);
            let row = usize::from(centre.row).wrapping_add_signed((steps * up) as isize);
            let is_on_board = col < self.size.width().into() && row < height;
            let piece = if is_on_board { pieces[col / 64 * height + row] } else { [u64::MAX; 2] };
            sides = [0, 1].map(|side| 2 * sides[side] + (piece[side] >> (col % 64) & 1) as u16);
        }
        let ([first, second], all) = (sides, (2 << (2 * Window::REACH)) - 1);
        Window { stones: [first & !second, second & !first], empty: all & !(first | second) }
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        let [first, second] = self.bits(start);
        first & second
    }
}

/// Gives the start and the length of each piece of up to 64 cells, top row first.
#[inline(always)]
pub(crate) fn for_each_piece(size: Size, mut visit: impl FnMut(Cell, u32)) {
    for row in (0..size.height()).rev() {
        let mut col = 0;
        while col + 64 < size.width() {
            visit(Cell::new(col, row), 64);
            col += 64;
        }
        visit(Cell::new(col, row), (size.width() - col).into());
    }
}
