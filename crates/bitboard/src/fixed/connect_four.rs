use crate::bits::{count_of_9, nth_of_9, owner};
use crate::masks::win_mask;
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Direction, Player, Rules, Size, Stones, Unsupported};

/// The 7×6 board with gravity: a counter for each of the 69 lines, all raised by one addition.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFourStore {
    tallies: [Tally; 2],
    heights: [u8; 7],
}

/// One player's stones and lines. Each line of four has three bits that count the player's stones
/// on it, so the top one is set when it is complete. A move adds a cell's tally and tests those
/// bits, which is quicker than shifting the stones four ways.
///
/// ```text
/// word 0: 21 counters    word 1: 14 counters, then rows 1 to 3
/// word 2: 21 counters    word 3: 14 counters, then rows 4 to 6
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
struct Tally([u64; 4]);

const FIRST_CELL_BIT: u16 = 3 * 14;
const TOP_BITS: u64 = 0o444_444_444_444_444_444_444;

/// The word of a [`Tally`] that holds a cell, and the cell's bit in it.
#[inline(always)]
const fn locate(Cell { col, row }: Cell) -> (usize, u16) {
    (1 + row as usize / 3 * 2, FIRST_CELL_BIT + row % 3 * 7 + col)
}

/// The tally of one stone on each cell, by `8 * col + row`.
static CELL_TALLIES: [Tally; 56] = {
    let mut tallies = [Tally([0; 4]); 56];
    let (mut start, mut line) = (0, 0);
    while start < 56 * 4 {
        // Transposed like this, the board is a corner of the 8×8 frame of the win masks.
        const BOARD: u64 = 0x3f_3f3f_3f3f_3f3f;
        if let Some(mut cells) = win_mask(8, 4, start / 4, Direction::ALL[start % 4], 0)
            && cells & !BOARD == 0
        {
            while cells != 0 {
                let Tally(words) = &mut tallies[cells.trailing_zeros() as usize];
                let (pair, counter) = (line / (21 + 14), line % (21 + 14));
                words[2 * pair + counter / 21] |= 1 << (3 * (counter % 21));
                cells &= cells - 1;
            }
            line += 1;
        }
        start += 1;
    }
    let mut index = 0;
    while index < 42 {
        let (word, bit) = locate(Cell::new(index % 7, index / 7));
        tallies[(index % 7 * 8 + index / 7) as usize].0[word] |= 1 << bit;
        index += 1;
    }
    tallies
};

impl ConnectFourStore {
    #[inline(always)]
    fn cell_tally(cell: Cell) -> &'static [u64; 4] {
        &CELL_TALLIES[8 * usize::from(cell.col) + usize::from(cell.row)].0
    }

    /// Adds a stone on an empty cell, and says whether the player has a line.
    #[inline(always)]
    fn add(&mut self, cell: Cell, player: Player) -> bool {
        self.heights[usize::from(cell.col)] += 1;
        let (Tally(words), added) = (&mut self.tallies[player], Self::cell_tally(cell));
        for index in 0..4 {
            words[index] += added[index];
        }
        (words[0] | words[2]) & TOP_BITS
            | (words[1] | words[3]) & (TOP_BITS % (1 << FIRST_CELL_BIT))
            != 0
    }

    /// The player's stones from a cell of the board on, to the end of its word.
    #[inline(always)]
    fn bits_from(&self, cell: Cell, player: Player) -> u64 {
        let (word, bit) = locate(cell);
        self.tallies[player].0[word] >> bit
    }

    /// A bit for each column that is not full; `None` while that is all of them. Taking that common
    /// case as a branch lets the processor choose the next move before it has finished this one.
    #[inline]
    fn open_bits(&self) -> Option<u16> {
        let top_left = Cell::new(0, SIZE.height() - 1);
        let full =
            self.bits_from(top_left, Player::First) | self.bits_from(top_left, Player::Second);
        (full != 0).then(|| {
            core::hint::cold_path();
            full as u16 ^ 0x7f
        })
    }
}

impl Stones for ConnectFourStore {
    #[inline]
    fn size(&self) -> Size {
        SIZE
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| SIZE.contains(cell) && self.bits_from(cell, player) & 1 == 1)
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let row = |player| self.bits_from(start, player) & 0x7f >> start.col;
        if SIZE.contains(start) { [row(Player::First), row(Player::Second)] } else { [0; 2] }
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
        if cell.row == self.column_height(cell.col) { Some(self.add(cell, player)) } else { None }
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.heights[usize::from(cell.col)] -= 1;
        self.tallies[player]
            .0
            .iter_mut()
            .zip(Self::cell_tally(cell))
            .for_each(|(word, added)| *word -= added);
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        cell.row > self.column_height(cell.col)
    }

    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        self.heights[usize::from(col)].into()
    }

    #[inline(always)]
    fn drop_in(&mut self, col: u16, player: Player) -> Option<(Cell, bool)> {
        let cell = Cell::new(col, self.column_height(col));
        if SIZE.contains(cell) { Some((cell, self.add(cell, player))) } else { None }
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
