use crate::geometry::{Cell, Size};
use alloc::boxed::Box;
use bitvec::field::BitField;
use bitvec::vec::BitVec;

/// The blocked cells of a board of any size, at a bit a cell. While there is none, it is one null pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockedCells(Option<Box<Bits>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bits {
    size: Size,
    count: usize,
    /// By [`Size::index`].
    cells: BitVec,
}

impl BlockedCells {
    /// Adds a cell, unless it is off the board. Every call must give the same size.
    pub fn insert(&mut self, size: Size, cell: Cell) {
        let Some(index) = size.index(cell) else { return };
        let none = || Box::new(Bits { size, count: 0, cells: BitVec::repeat(false, size.area()) });
        let bits = self.0.get_or_insert_with(none);
        bits.count += usize::from(!bits.cells.replace(index, true));
    }

    /// Takes a cell out.
    pub fn remove(&mut self, cell: Cell) {
        if let Some(bits) = &mut self.0
            && let Some(index) = bits.size.index(cell)
        {
            bits.count -= usize::from(bits.cells.replace(index, false));
        }
        self.0.take_if(|bits| bits.count == 0);
    }

    /// Takes all cells out.
    #[inline]
    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// For [`Stones::blocked_count`](crate::Stones::blocked_count).
    #[inline]
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(0, |bits| bits.count)
    }

    /// For [`Stones::is_blocked`](crate::Stones::is_blocked).
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let bit = |bits: &Bits| Some(*bits.cells.get(bits.size.index(cell)?)?);
        self.0.as_deref().and_then(bit) == Some(true)
    }

    /// For [`Stones::blocked_bits`](crate::Stones::blocked_bits).
    #[inline]
    pub fn row_bits(&self, start: Cell) -> u64 {
        self.0.as_ref().map_or(0, |bits| bits.row(start))
    }
}

impl Bits {
    fn row(&self, start: Cell) -> u64 {
        self.size.index(start).map_or(0, |index| {
            self.cells[index..][..(self.size.width() - start.col).min(64).into()].load_le()
        })
    }
}
