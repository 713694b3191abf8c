use super::error::Unsupported;
use crate::geometry::Cell;
use crate::rules::Rules;
use crate::stones::{Player, Stones, cells_of_bits, empty_bits, floats, row_pieces};
use core::fmt::Debug;
use core::hash::Hash;

/// The half of a board that differs between strategies: it holds the stones and notices runs.
///
/// A store knows nothing of turns, variants or outcomes, and its board is flat even under `wrap`. Wrap it in a
/// [`Position`](crate::strategy::Position) to get a [`Board`](crate::Board) that plays every rule.
/// The position checks each cell and column first, so these methods need not: given one that is
/// off the board or in the wrong state, they may panic or go wrong.
///
/// Stores are equal when their rules and their stones are.
pub trait Store: Stones + Clone + Eq + Hash + Debug + Send + Sync {
    /// An empty store, unless the strategy does not serve these rules.
    fn new(rules: Rules) -> Result<Self, Unsupported>;

    /// The rules that it was made for. If this is a constant, the unused rules cost nothing.
    fn rules(&self) -> Rules;

    /// Puts a stone on a cell; `None`, changing nothing, if the cell is taken. Under gravity the
    /// cell never [`floats`](Self::floats).
    ///
    /// Gives true if the stone is now in a run of k or more, and false if nobody has such a run
    /// anywhere. In between, either will do.
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool>;

    /// Takes `player`'s stone off the cell.
    fn lift(&mut self, cell: Cell, player: Player);

    /// Takes all stones off, keeping the memory.
    fn clear(&mut self);

    /// Under gravity, whether the cell is above the lowest empty one of its column.
    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        floats(self, cell)
    }

    /// Under gravity, the number of stones in a column.
    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        // The stones lie unbroken from the bottom, so bisection finds their top.
        let (mut low, mut high) = (0, self.size().height());
        while low < high {
            let row = low.midpoint(high);
            if self.stone(Cell { col, row }).is_some() {
                low = row + 1;
            } else {
                high = row;
            }
        }
        low
    }

    /// Under gravity, [`place`](Self::place)s a stone on the lowest empty cell of a column, unless
    /// the column is full.
    #[inline]
    fn drop_in(&mut self, col: u16, player: Player) -> Option<(Cell, bool)> {
        let cell = Cell::new(col, self.column_height(col));
        if cell.row < self.size().height() { Some((cell, self.place(cell, player)?)) } else { None }
    }

    /// Under gravity, the number of columns that are not full.
    #[inline]
    fn open_columns(&self) -> usize {
        top_pieces(self).map(|start| empty_bits(self, start).count_ones() as usize).sum()
    }

    /// The `n`th cell that can be played, from 0: by column under gravity, else by index.
    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        if self.rules().has_gravity() {
            let Cell { col, .. } = nth_empty(self, top_pieces(self), n)?;
            Some(Cell::new(col, self.column_height(col)))
        } else {
            nth_empty(self, row_pieces(self.size()), n)
        }
    }
}

#[inline]
fn top_pieces(stones: &impl Stones) -> impl Iterator<Item = Cell> {
    let size = stones.size();
    (0..size.width()).step_by(64).map(move |col| Cell::new(col, size.height() - 1))
}

#[inline]
fn nth_empty(
    stones: &impl Stones,
    pieces: impl Iterator<Item = Cell>,
    mut n: usize,
) -> Option<Cell> {
    for start in pieces {
        let bits = empty_bits(stones, start);
        match n.checked_sub(bits.count_ones() as usize) {
            Some(rest) => n = rest,
            None => return cells_of_bits(start, bits).nth(n),
        }
    }
    None
}
