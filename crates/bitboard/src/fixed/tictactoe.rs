use crate::bits::{has_run_by_counting, nth_of_9, owner};
use crate::raw::{self, RawStones};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Player, Rules, Size, Stones, Unsupported, Verdict};

/// The 3×3 board: 18 bits of stones, and one table look-up a move.
///
/// ```
/// use kinarow_bitboard::{Board, Cell, TicTacToe};
///
/// let mut board = TicTacToe::default();
/// let before = board; // a plain copy
/// board.play(Cell::new(1, 1))?;
/// assert_eq!((before.legal_count(), board.legal_count()), (9, 8));
/// # Ok::<(), kinarow_bitboard::PlayError>(())
/// ```
pub type TicTacToe = Position<TicTacToeStore>;

/// The [`RawStones`] of a 3×3 board. Each player has nine bits, so an octal digit is a row:
///
/// ```text
/// 6 7 8
/// 3 4 5
/// 0 1 2
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToeStones([u16; 2]);

const BOARD: u16 = 0o777;

#[inline(always)]
const fn has_line(bits: u16) -> bool {
    let rows = bits & bits >> 1 & bits >> 2 & 0o111;
    let columns = bits & bits >> 3 & bits >> 6;
    (rows | columns != 0) | (bits & 0o421 == 0o421) | (bits & 0o124 == 0o124)
}

/// For every set of cells, the cells that complete a line with it. A move looks up the stones that
/// were there before it, so the load need not wait for the move.
static COMPLETIONS: [u16; 512] = {
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 9 {
        let (stones, cell) = (entry / 9, entry % 9);
        table[stones as usize] |= (has_line(stones | 1 << cell) as u16) << cell;
        entry += 1;
    }
    table
};

#[inline]
const fn bit(cell: Cell) -> u16 {
    1 << (3 * cell.row + cell.col)
}

impl TicTacToeStones {
    /// The stones that each player's bits stand for; `None` if a bit is shared or off the board.
    #[inline]
    pub const fn from_bits([first, second]: [u16; 2]) -> Option<Self> {
        if first & second == 0 && first | second <= BOARD {
            Some(Self([first, second]))
        } else {
            None
        }
    }

    /// Each player's bits.
    #[inline]
    pub const fn bits(self) -> [u16; 2] {
        self.0
    }

    #[inline]
    const fn taken(self) -> u16 {
        self.0[0] | self.0[1]
    }
}

impl raw::Sealed for TicTacToeStones {}

impl RawStones for TicTacToeStones {
    const RULES: Rules = Rules::TICTACTOE;

    fn of(stones: &impl Stones) -> Option<Self> {
        raw::copy_of(stones, |raw: &mut Self, cell, player| raw.0[player] |= bit(cell))
    }

    #[inline(always)]
    fn judge_portable(&self) -> Verdict {
        raw::verdict([has_line(self.0[0]), has_line(self.0[1])], self.taken() == BOARD)
    }

    fn judge_all<'a>(positions: &[Self], verdicts: &'a mut [Verdict]) -> &'a mut [Verdict] {
        let count = positions.len().min(verdicts.len());
        let (positions, verdicts) = (&positions[..count], &mut verdicts[..count]);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::simd::Avx2::detect() {
            let ((blocks, rest), (outputs, tail)) =
                (positions.as_chunks::<32>(), verdicts.as_chunks_mut::<32>());
            avx2.run(
                #[inline(always)]
                || {
                    for (block, output) in blocks.iter().zip(outputs) {
                        let codes =
                            avx2.judge_tictactoe(core::array::from_fn(|index| block[index].0));
                        output
                            .iter_mut()
                            .zip(codes)
                            .for_each(|(verdict, code)| *verdict = raw::verdict_of_code(code));
                    }
                },
            );
            raw::judge_each(rest, tail, Self::judge_portable);
            return verdicts;
        }
        raw::judge_each(positions, verdicts, Self::judge_portable)
    }
}

impl Stones for TicTacToeStones {
    #[inline]
    fn size(&self) -> Size {
        Self::RULES.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| self.size().contains(cell) && self.0[player] & bit(cell) != 0)
    }
}

/// The [`Store`] of [`TicTacToe`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToeStore(TicTacToeStones);

impl Stones for TicTacToeStore {
    #[inline]
    fn size(&self) -> Size {
        self.0.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.0.stone(cell)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        match length {
            3 => has_line(self.0.0[player]),
            _ => has_run_by_counting(self, player, length),
        }
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let on_board = self.size().contains(start);
        self.0.0.map(|bits| {
            if on_board { u64::from((bits >> (3 * start.row) & 7) >> start.col) } else { 0 }
        })
    }
}

impl Store for TicTacToeStore {
    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        super::only_for(Rules::TICTACTOE, rules)
    }

    #[inline]
    fn rules(&self) -> Rules {
        Rules::TICTACTOE
    }

    #[inline]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        (self.0.taken() & bit(cell) == 0).then(|| {
            let before = self.0.0[player];
            self.0.0[player] = before | bit(cell);
            COMPLETIONS[usize::from(before & BOARD)] & bit(cell) != 0
        })
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.0.0[player] &= !bit(cell);
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        nth_of_9(!self.0.taken(), n).map(|index| Cell::new(index % 3, index / 3))
    }
}
