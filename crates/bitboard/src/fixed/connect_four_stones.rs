use crate::bits::{owner, run_starts};
use crate::raw::{self, RawStones};
use kinarow_core::{Cell, Player, Rules, Size, Stones, Verdict};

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
}

impl raw::Sealed for ConnectFourStones {}

impl RawStones for ConnectFourStones {
    const RULES: Rules = Rules::CONNECT4;

    fn of(stones: &impl Stones) -> Option<Self> {
        raw::copy_of(stones, |raw: &mut Self, cell, player| raw.0[player] |= bit(cell))
    }

    #[inline(always)]
    fn judge_portable(&self) -> Verdict {
        raw::verdict([has_four(self.0[0]), has_four(self.0[1])], self.0[0] | self.0[1] == BOARD)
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
}
