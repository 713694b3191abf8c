//! One word for each row, column and diagonal, written once for all word sizes.

use crate::bits::{low_bits, nth_bit, owner, run_starts};
use crate::simd;
use bytemuck::Pod;
use core::fmt::Debug;
use core::hash::Hash;
use kinarow_core::{Cell, Direction, Player, Size, Window};

/// An unsigned integer that holds one line.
pub(crate) trait Word: Pod + Default + Debug + Eq + Hash + Into<u64> {
    fn truncate(bits: u64) -> Self;
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            #[inline]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

words!(u16, u32, u64);

/// The stones, four times over: `N` words of `N` bits for each player and direction.
///
/// A stone's bit is its column, except in the vertical words, where it is its row. The diagonals
/// wrap round as on a torus, so that `N` words hold them all, two to a word. With `N` = 4, on a
/// 3×3 board, the cells belong to these words:
///
/// ```text
/// rising     falling
/// . . . .    . . . .
/// 2 1 0 .    2 3 0 .
/// 1 0 3 .    1 2 3 .
/// 0 3 2 .    0 1 2 .
/// ```
///
/// While the sides are shorter than `N`, the empty top row parts the two diagonals of a word, and
/// the empty top bit parts words that are packed side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))] // So that `has_run` can read several words as one.
pub(crate) struct LineWords<W, const N: usize>([[[W; N]; 4]; 2]);

impl<W: Word, const N: usize> Default for LineWords<W, N> {
    #[inline]
    fn default() -> Self {
        Self([[[W::default(); N]; 4]; 2])
    }
}

impl<W: Word, const N: usize> LineWords<W, N> {
    /// The word that holds a cell's line in one direction, and the cell's bit in it.
    #[inline(always)]
    fn locate(cell: Cell, direction: Direction) -> (usize, u32) {
        let (col, row) = (usize::from(cell.col), usize::from(cell.row));
        let (word, bit) = match direction {
            Direction::Horizontal => (row, col),
            Direction::Vertical => (col, row),
            Direction::Rising => (row.wrapping_sub(col), col),
            Direction::Falling => (row + col, col),
        };
        (word % N, (bit % N) as u32)
    }

    #[inline(always)]
    fn word(&self, player: Player, direction: Direction, index: usize) -> u64 {
        self.0[player][direction as usize][index].into()
    }

    /// Flips a cell's bit in its four words, and returns them.
    #[inline(always)]
    fn toggle(&mut self, cell: Cell, player: Player) -> [u64; 4] {
        let mut lines = [0; 4];
        for direction in Direction::ALL {
            let (index, bit) = Self::locate(cell, direction);
            let line = self.word(player, direction, index) ^ 1 << bit;
            self.0[player][direction as usize][index] = W::truncate(line);
            lines[direction as usize] = line;
        }
        lines
    }

    /// Adds a stone unless the cell is taken, and says whether one of its words passes the filter.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: Cell, player: Player, filter: &RunFilter) -> Option<bool> {
        if self.is_taken(cell) {
            return None;
        }
        let [a, b, c, d] = self.toggle(cell, player);
        // As many words as fit side by side are tested at once.
        Some(match N {
            16 => filter.passes([a | b << 16 | c << 32 | d << 48]),
            32 => filter.passes([a | b << 32, c | d << 32]),
            _ => filter.passes([a, b, c, d]),
        })
    }

    #[inline]
    pub(crate) fn lift(&mut self, cell: Cell, player: Player) {
        self.toggle(cell, player);
    }

    #[inline(always)]
    fn is_taken(&self, cell: Cell) -> bool {
        let (index, bit) = Self::locate(cell, Direction::Horizontal);
        let row = |player| self.word(player, Direction::Horizontal, index);
        (row(Player::First) | row(Player::Second)) & 1 << bit != 0
    }

    #[inline]
    pub(crate) fn stone(&self, size: Size, cell: Cell) -> Option<Player> {
        let bits = self.row_bits(size, cell);
        owner(|player| bits[player] & 1 == 1)
    }

    #[inline]
    pub(crate) fn row_bits(&self, size: Size, start: Cell) -> [u64; 2] {
        let (index, bit) = Self::locate(start, Direction::Horizontal);
        Player::ALL.map(|player| {
            if size.contains(start) {
                self.word(player, Direction::Horizontal, index) >> bit
            } else {
                0
            }
        })
    }

    #[inline]
    #[cfg(feature = "alloc")]
    pub(crate) fn column_height(&self, col: u16) -> u16 {
        let column = |player| self.word(player, Direction::Vertical, usize::from(col) % N);
        (column(Player::First) | column(Player::Second)).trailing_ones() as u16
    }

    /// The empty cells of a row.
    #[inline(always)]
    fn empty_bits(&self, size: Size, row: u16) -> u64 {
        let stones = |player| self.word(player, Direction::Horizontal, usize::from(row) % N);
        !(stones(Player::First) | stones(Player::Second)) & low_bits(size.width())
    }

    /// Under gravity, a bit for each column that is not full.
    #[inline(always)]
    #[cfg(feature = "alloc")]
    pub(crate) fn open_columns(&self, size: Size) -> u64 {
        self.empty_bits(size, size.height() - 1)
    }

    /// The `n`th empty cell, by index. It counts as many rows at once as fill 64 bits.
    #[inline(always)]
    pub(crate) fn nth_empty(&self, size: Size, mut n: usize) -> Option<Cell> {
        let rows = 64 / N as u16;
        for row in (0..size.height()).step_by(rows.into()) {
            let bits = (0..rows)
                .fold(0, |bits, up| bits | self.empty_bits(size, row + up) << (up * N as u16));
            match n.checked_sub(bits.count_ones() as usize) {
                Some(rest) => n = rest,
                None => {
                    let bit = nth_bit(bits, n);
                    let cell = Cell::new(bit % N as u16, row + bit / N as u16);
                    return size.contains(cell).then_some(cell);
                }
            }
        }
        None
    }

    /// Whether any of the player's words holds a run. With a height of `N` it may be a wrapped one.
    #[inline]
    pub(crate) fn has_run(&self, player: Player, length: u16) -> bool {
        let words: &[u64] = bytemuck::cast_slice(self.0[player].as_flattened());
        let filter = RunFilter::new(length);
        let passes = simd::vectorised(
            #[inline(always)]
            || words.iter().fold(0, |found, &bits| found | filter.run_starts(bits)) != 0,
        );
        passes
            && (length <= RunFilter::LONGEST
                || words.iter().any(|&bits| run_starts(bits, 1, length.into()) != 0))
    }

    /// The empty top row parts two diagonals, so only the widest words, which may lack it, need masks.
    #[inline(always)]
    #[cfg(feature = "alloc")]
    pub(crate) fn own_windows(&self, size: Size, centre: Cell, player: Player) -> [u32; 4] {
        let mut windows = [0; 4];
        for direction in Direction::ALL {
            let (index, bit) = Self::locate(centre, direction);
            windows[direction as usize] = if N < 64 {
                (self.word(player, direction, index) << Window::REACH >> bit) as u32
            } else {
                self.window(size, centre, direction).stones[player].into()
            };
        }
        windows
    }

    #[inline(always)]
    pub(crate) fn window(&self, size: Size, centre: Cell, direction: Direction) -> Window {
        let around =
            |bits: u64, bit: u32| bits.rotate_right(bit.wrapping_sub(Window::REACH as u32)) as u16;
        // The cells of the window that fall on an axis of this length.
        let on_axis = |length: u16, at: u16| {
            (u128::from(low_bits(length)) << Window::REACH >> (at % 64)) as u16 & 0b111_1111_1111
        };
        let columns = on_axis(size.width(), centre.col);
        let on_board = match direction {
            Direction::Horizontal => columns,
            Direction::Vertical => on_axis(size.height(), centre.row),
            Direction::Rising => columns & on_axis(size.height(), centre.row),
            Direction::Falling => {
                columns & on_axis(size.height(), (size.height() - 1).wrapping_sub(centre.row))
            }
        };
        let (index, bit) = Self::locate(centre, direction);
        let line = |player| around(self.word(player, direction, index), bit) & on_board;
        let stones = [line(Player::First), line(Player::Second)];
        Window { stones, empty: on_board & !(stones[0] | stones[1]) }
    }
}

/// Finds runs of a length known only at run time, with no loop. It is exact up to
/// [`LONGEST`](Self::LONGEST), and for longer runs a first sieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunFilter {
    /// Three doublings of the length covered, each a shift written as a factor: baseline x86-64
    /// multiplies faster than it shifts by a variable.
    factors: [u64; 3],
    length: u16,
}

impl RunFilter {
    pub(crate) const LONGEST: u16 = 8;

    pub(crate) const fn new(length: u16) -> Self {
        const fn factor(length: u16, covered: u16) -> u64 {
            let missing = length.saturating_sub(covered);
            1 << if missing < covered { missing } else { covered }
        }
        Self { factors: [factor(length, 1), factor(length, 2), factor(length, 4)], length }
    }

    /// The lengths that people play get constant shifts, behind a branch that is always predicted.
    /// A fourth case would make that a jump table, which is slower; so 3 is for small boards and 6 for large.
    #[inline(always)]
    fn passes<const N: usize>(&self, words: [u64; N]) -> bool {
        let by = |filter: &Self| words.iter().fold(0, |found, &bits| found | filter.run_ends(bits));
        let found = match self.length {
            3 if N == 1 => by(&const { Self::new(3) }),
            6 if N > 1 => by(&const { Self::new(6) }),
            4 => by(&const { Self::new(4) }),
            5 => by(&const { Self::new(5) }),
            _ => by(self),
        };
        found != 0
    }

    #[inline(always)]
    fn run_ends(&self, bits: u64) -> u64 {
        let [first, second, third] = self.factors;
        let bits = bits & bits.wrapping_mul(first);
        let bits = bits & bits.wrapping_mul(second);
        bits & bits.wrapping_mul(third)
    }

    /// Vector units, on the other hand, shift faster than they multiply.
    #[inline(always)]
    fn run_starts(&self, bits: u64) -> u64 {
        self.factors
            .iter()
            .fold(bits, |bits, &factor| bits & bits >> (factor.trailing_zeros() % 64))
    }
}
