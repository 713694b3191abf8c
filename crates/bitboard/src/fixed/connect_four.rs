use crate::bits::{count_of_9, has_run_by_counting, nth_of_9, owner, run_starts};
use crate::raw::{self, RawStones};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Player, Rules, Size, Stones, Unsupported, Verdict};

/// The 7×6 board with gravity: one word for each player.
///
/// ```
/// use kinarow_bitboard::{Board, Cell, ConnectFour};
///
/// let mut board = ConnectFour::default();
/// board.drop_in(3)?;
/// assert_eq!(board.landing(3), Some(Cell::new(3, 1)));
/// # Ok::<(), kinarow_bitboard::PlayError>(())
/// ```
pub type ConnectFour = Position<ConnectFourStones>;

/// The [`RawStones`] of a Connect Four board. The spare bit above each column stays clear, so that
/// no run wraps round.
///
/// ```text
/// .  .  .  .  .  .  .
/// 5 12 19 26 33 40 47
/// 4 11 18 25 32 39 46
/// 3 10 17 24 31 38 45
/// 2  9 16 23 30 37 44
/// 1  8 15 22 29 36 43
/// 0  7 14 21 28 35 42
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFourStones([u64; 2]);

const COLUMN: u64 = 0b11_1111;
const BOTTOM_ROW: u64 = ((1 << 49) - 1) / ((1 << 7) - 1);
const BOARD: u64 = BOTTOM_ROW * COLUMN;

#[inline(always)]
const fn has_four(bits: u64) -> bool {
    run_starts(bits, 1, 4)
        | run_starts(bits, 6, 4)
        | run_starts(bits, 7, 4)
        | run_starts(bits, 8, 4)
        != 0
}

#[inline]
const fn bit(cell: Cell) -> u64 {
    1 << (7 * cell.col + cell.row)
}

/// One row's seven bits, side by side.
#[inline]
const fn gather_row(bits: u64, row: u16) -> u16 {
    // Moves column c's bit up by 6 * (6 - c). No two of the partial products meet, so none carries.
    const GATHER: u64 = ((1 << 42) - 1) / ((1 << 6) - 1);
    ((bits >> row & BOTTOM_ROW).wrapping_mul(GATHER) >> 36) as u16 & 0x7f
}

impl ConnectFourStones {
    /// The stones that each player's bits stand for; `None` if a bit is shared or off the board.
    #[inline]
    pub const fn from_bits([first, second]: [u64; 2]) -> Option<Self> {
        if first & second == 0 && (first | second) & !BOARD == 0 {
            Some(Self([first, second]))
        } else {
            None
        }
    }

    /// Each player's bits.
    #[inline]
    pub const fn bits(self) -> [u64; 2] {
        self.0
    }

    #[inline]
    const fn taken(self) -> u64 {
        self.0[0] | self.0[1]
    }
}

impl RawStones for ConnectFourStones {
    const RULES: Rules = Rules::CONNECT4;

    fn of(stones: &impl Stones) -> Option<Self> {
        raw::copy_of(stones, |raw: &mut Self, cell, player| raw.0[player] |= bit(cell))
    }

    #[inline(always)]
    fn judge_portable(&self) -> Verdict {
        raw::verdict([has_four(self.0[0]), has_four(self.0[1])], self.taken() == BOARD)
    }
}

impl Stones for ConnectFourStones {
    #[inline]
    fn size(&self) -> Size {
        Self::RULES.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| self.size().contains(cell) && self.0[player] & bit(cell) != 0)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        match length {
            4 => has_four(self.0[player]),
            _ => has_run_by_counting(self, player, length),
        }
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let on_board = self.size().contains(start);
        self.0.map(
            |bits| if on_board { u64::from(gather_row(bits, start.row) >> start.col) } else { 0 },
        )
    }
}

impl Store for ConnectFourStones {
    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        super::only_for(Self::RULES, rules)
    }

    #[inline]
    fn rules(&self) -> Rules {
        Self::RULES
    }

    #[inline]
    fn place(&mut self, cell: Cell, player: Player) -> bool {
        self.0[player] |= bit(cell);
        has_four(self.0[player])
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.0[player] &= !bit(cell);
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn is_taken(&self, cell: Cell) -> bool {
        self.taken() & bit(cell) != 0
    }

    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        (self.taken() >> (7 * col)).trailing_ones() as u16
    }

    #[inline]
    fn drop_in(&mut self, col: u16, player: Player) -> Option<(Cell, bool)> {
        // In every column at once, the carry climbs the stones and stops on the first empty cell.
        let landing = (self.taken() + BOTTOM_ROW) & COLUMN << (7 * col);
        (landing != 0).then(|| {
            self.0[player] |= landing;
            (Cell::new(col, landing.trailing_zeros() as u16 - 7 * col), has_four(self.0[player]))
        })
    }

    #[inline]
    fn open_columns(&self) -> usize {
        count_of_9(gather_row(!self.taken(), 5))
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        nth_of_9(gather_row(!self.taken(), 5), n).map(|col| Cell::new(col, self.column_height(col)))
    }
}
