use super::error::Unsupported;
use crate::geometry::Cell;
use crate::rules::Rules;
use crate::stones::{Player, Stones, cells_of_bits, row_pieces, stoneless_bits};
use core::fmt::Debug;
use core::hash::Hash;

/// The half of a board that differs between strategies: it holds the stones and notices runs.
///
/// A store knows nothing of turns, variants or outcomes, and its board is flat even under `wrap`. Wrap it in a
/// [`Position`](crate::strategy::Position) to get a [`Board`](crate::Board) that plays every rule.
/// The position checks each cell and column first, so these methods need not: given one that is
/// off the board or in the wrong state, they may panic or go wrong.
///
/// To serve blocked cells, a store keeps them as a set: see [`block`](Self::block). The position
/// does the rest, and on a board that has any it calls none of the methods that follow `block`.
///
/// Stores are equal when their rules, their stones and their blocked cells are.
pub trait Store: Stones + Clone + Eq + Hash + Debug + Send + Sync {
    /// Whether the store has a [`block`](Self::block) of its own. If not, it refuses a set-up with blocked
    /// cells, and the compiler removes all that deals with them.
    const SERVES_BLOCKED_CELLS: bool = false;

    /// An empty store, unless the strategy does not serve these rules.
    fn new(rules: Rules) -> Result<Self, Unsupported>;

    /// The rules that it was made for. If this is a constant, the unused rules cost nothing.
    fn rules(&self) -> Rules;

    /// Puts a stone on a cell; `None`, changing nothing, if the cell is taken. Under gravity the
    /// cell is the lowest empty one of its column.
    ///
    /// Gives true if the stone is now in a run of k or more, and false if nobody has such a run
    /// anywhere. In between, either will do.
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool>;

    /// Takes `player`'s stone off the cell.
    fn lift(&mut self, cell: Cell, player: Player);

    /// Takes all stones off and unblocks all cells, keeping the memory.
    fn clear(&mut self);

    /// Adds an empty cell to those that [`Stones::is_blocked`] and [`Stones::blocked_count`] report.
    #[inline]
    fn block(&mut self, _cell: Cell) {}

    /// Under gravity, whether the cell is above the lowest empty one of its column.
    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        cell.row > 0 && self.stone(Cell::new(cell.col, cell.row - 1)).is_none()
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
        top_pieces(self).map(|start| stoneless_bits(self, start).count_ones() as usize).sum()
    }

    /// The `n`th cell that can be played, from 0: by column under gravity, else by index.
    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        if self.rules().has_gravity() {
            let Cell { col, .. } =
                nth_cell(top_pieces(self), |start| stoneless_bits(self, start), n)?;
            Some(Cell::new(col, self.column_height(col)))
        } else {
            nth_cell(row_pieces(self.size()), |start| stoneless_bits(self, start), n)
        }
    }
}

#[inline]
fn top_pieces(stones: &impl Stones) -> impl Iterator<Item = Cell> {
    let size = stones.size();
    (0..size.width()).step_by(64).map(move |col| Cell::new(col, size.height() - 1))
}

/// The `n`th of the cells that some pieces of rows have as bits.
#[inline]
pub(super) fn nth_cell(
    pieces: impl Iterator<Item = Cell>,
    bits: impl Fn(Cell) -> u64,
    mut n: usize,
) -> Option<Cell> {
    for start in pieces {
        let bits = bits(start);
        match n.checked_sub(bits.count_ones() as usize) {
            Some(rest) => n = rest,
            None => return cells_of_bits(start, bits).nth(n),
        }
    }
    None
}
