use crate::bits::{count_of_9, nth_of_9, owner};
use crate::masks::win_mask;
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Direction, Player, Rules, Size, Stones, Unsupported};

/// The 7×6 board with gravity: a counter for each of the 69 lines, all updated by one addition.
///
/// ```
/// use kinarow_bitboard::{Board, Cell, ConnectFour};
///
/// let mut board = ConnectFour::default();
/// board.drop_in(3)?;
/// assert_eq!(board.landing(3), Some(Cell::new(3, 1)));
/// # Ok::<(), kinarow_bitboard::PlayError>(())
/// ```
pub type ConnectFour = Position<ConnectFourStore>;

const SIZE: Size = Rules::CONNECT4.size();

/// The [`Store`] of [`ConnectFour`].
// A cell is bit `8 * col + row`. No field is indexed by a player or a column, so that a loop of
// moves can keep the whole board in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFourStore {
    counters: Counters,
    /// The cell above each column's top stone.
    landings: u64,
    /// The second player's stones.
    seconds: u64,
}

const BOTTOM_ROW: u64 = 0x01_0101_0101_0101;
const COLUMN: u64 = 0b11_1111;
const BOARD: u64 = BOTTOM_ROW * COLUMN;
static COLUMNS: [u64; 7] =
    [COLUMN, COLUMN << 8, COLUMN << 16, COLUMN << 24, COLUMN << 32, COLUMN << 40, COLUMN << 48];

/// Three bits for each line of four: 3, plus the first player's stones on it, less the second's.
/// Only a complete line shows 7, as 3 + 4 or as 3 - 4. Adding a cell's counts and looking for a 7
/// is quicker than shifting the stones four ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))]
struct Counters([u64; 4]);

const COUNTERS_PER_WORD: usize = 21;
/// A 1 in each counter of a word.
const ONES: u64 = 0o111_111_111_111_111_111_111;

impl Counters {
    const START: Self = Self([3 * ONES; 4]);

    /// A counter that goes below 0 borrows from the next, until the stone is lifted again.
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0 = core::array::from_fn(|word| self.0[word].wrapping_add(other.0[word]));
    }

    /// Of all counts, only 7 loses its top bit when it is raised.
    #[inline(always)]
    fn has_line(&self) -> bool {
        self.0.iter().fold(0, |lost, word| lost | word & !word.wrapping_add(ONES)) & ONES << 2 != 0
    }
}

/// What one stone adds, by player and cell.
static STONE_COUNTS: [[Counters; 64]; 2] = {
    let mut counts = [[Counters([0; 4]); 64]; 2];
    let (mut start, mut line) = (0, 0);
    while start < 64 * 4 {
        // Transposed like this, the board is a corner of the 8×8 frame of the win masks.
        if let Some(mut cells) = win_mask(8, 4, start / 4, Direction::ALL[start % 4], 0)
            && cells & !BOARD == 0
        {
            while cells != 0 {
                let (cell, word) = (cells.trailing_zeros() as usize, line / COUNTERS_PER_WORD);
                counts[0][cell].0[word] |= 1 << (3 * (line % COUNTERS_PER_WORD));
                counts[1][cell].0[word] = counts[0][cell].0[word].wrapping_neg();
                cells &= cells - 1;
            }
            line += 1;
        }
        start += 1;
    }
    counts
};

#[inline(always)]
fn bit(cell: Cell) -> u64 {
    1 << (8 * cell.col + cell.row)
}

/// One row of a set of cells, with a bit for each column.
#[inline(always)]
fn row_of(cells: u64, row: u16) -> u64 {
    (cells >> row & BOTTOM_ROW).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

impl ConnectFourStore {
    /// Adds a stone on one of the landings, and says whether there is a line.
    #[inline(always)]
    fn add(&mut self, bit: u64, player: Player) -> bool {
        self.landings += bit;
        self.seconds |= bit * player as u64;
        self.counters.add(&STONE_COUNTS[player][bit.trailing_zeros() as usize]);
        self.counters.has_line()
    }

    #[inline(always)]
    fn stones_of_each(&self) -> [u64; 2] {
        [(self.landings - BOTTOM_ROW) ^ self.seconds, self.seconds]
    }

    /// A bit for each column that is not full; `None` while that is all of them. Taking that common
    /// case as a branch lets the processor choose the next move before it has finished this one.
    #[inline]
    fn open_bits(&self) -> Option<u16> {
        (self.landings & !BOARD != 0).then(|| {
            core::hint::cold_path();
            row_of(!self.landings, SIZE.height()) as u16
        })
    }
}

impl Default for ConnectFourStore {
    #[inline]
    fn default() -> Self {
        Self { counters: Counters::START, landings: BOTTOM_ROW, seconds: 0 }
    }
}

impl Stones for ConnectFourStore {
    #[inline]
    fn size(&self) -> Size {
        SIZE
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| SIZE.contains(cell) && self.stones_of_each()[player] & bit(cell) != 0)
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let row = |stones| row_of(stones, start.row) >> start.col;
        if SIZE.contains(start) { self.stones_of_each().map(row) } else { [0; 2] }
    }

    #[inline]
    fn column_bytes(&self) -> Option<[u64; 2]> {
        Some(self.stones_of_each())
    }
}

impl Store for ConnectFourStore {
    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        super::only_for(Rules::CONNECT4, rules)
    }

    #[inline]
    fn rules(&self) -> Rules {
        Rules::CONNECT4
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        if self.landings & bit(cell) != 0 { Some(self.add(bit(cell), player)) } else { None }
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.landings -= bit(cell);
        self.seconds &= !bit(cell);
        self.counters.add(&STONE_COUNTS[player.opponent()][bit(cell).trailing_zeros() as usize]);
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        // A cell that is no landing is rare, and only then does it matter which way it is off.
        self.landings & bit(cell) == 0 && self.stone(cell).is_none()
    }

    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        (self.landings >> (8 * col)).trailing_zeros() as u16
    }

    #[inline(always)]
    fn drop_in(&mut self, col: u16, player: Player) -> Option<(Cell, bool)> {
        let bit = self.landings & COLUMNS[usize::from(col)];
        let cell = Cell::new(col, bit.trailing_zeros() as u16 % 8);
        if bit != 0 { Some((cell, self.add(bit, player))) } else { None }
    }

    #[inline]
    fn open_columns(&self) -> usize {
        self.open_bits().map_or(7, count_of_9)
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        let col = self.open_bits().map_or((n < 7).then_some(n as u16), |open| nth_of_9(open, n))?;
        Some(Cell::new(col, self.column_height(col)))
    }
}
