use crate::bits::{low_bits, nth_bit, owner};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Direction, Player, Rules, Size, Stones, Unsupported};

/// The small tier, for sides up to 8: each cell has a precomputed list of the win masks through
/// it, and a move compares its player's stones with that list.
///
/// The masks are made at compile time for a 5×5 and an 8×8 frame. A smaller board lies in the
/// frame's corner, and never fills a mask that leaves it, so there is nothing to set up.
///
/// ```
/// use kinarow_bitboard::{Board, Masks};
///
/// let board = Masks::try_new("5x4,k=4,gravity".parse()?)?;
/// assert_eq!(board.legal_count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Masks = Position<MaskStore>;

pub(crate) const LONGEST_SIDE: u16 = 8;

/// The [`Store`] of [`Masks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaskStore {
    rules: Rules,
    /// The side of the frame. A cell is bit `row * frame + col`.
    frame: u16,
    stones: [u64; 2],
    blocked: u64,
}

/// Defines the table of a frame, by k - 1 and then by cell. Every list is padded to one length
/// so that the comparison has no branch and vectorises. The padding is all ones: who fills
/// that has won anyway.
macro_rules! win_masks {
    ($name:ident: $word:ty, frame $frame:literal, $per_direction:literal per direction) => {
        static $name: [[[$word; 4 * $per_direction]; $frame * $frame]; $frame] = {
            let mut table = [[[<$word>::MAX; 4 * $per_direction]; $frame * $frame]; $frame];
            let mut entry = 0;
            while entry < $frame * $frame * $frame {
                let (k, cell) = (entry / ($frame * $frame) + 1, entry % ($frame * $frame));
                let (mut span, mut found) = (0, 0);
                while span < 4 * k {
                    if let Some(mask) =
                        win_mask($frame, k, cell, Direction::ALL[span % 4], span / 4)
                    {
                        table[k - 1][cell][found] = mask as $word;
                        found += 1;
                    }
                    span += 1;
                }
                entry += 1;
            }
            table
        };
    };
}

win_masks!(SMALL: u32, frame 5, 3 per direction);
win_masks!(LARGE: u64, frame 8, 4 per direction);

/// The `k` cells in a row that begin `back` steps before `cell`, if they lie within the frame.
pub(crate) const fn win_mask(
    frame: i32,
    k: usize,
    cell: usize,
    direction: Direction,
    back: usize,
) -> Option<u64> {
    let (cols, rows) = direction.delta();
    let (mut mask, mut steps) = (0, -(back as i32));
    while steps < (k - back) as i32 {
        let (col, row) = (cell as i32 % frame + steps * cols, cell as i32 / frame + steps * rows);
        if col < 0 || row < 0 || col >= frame || row >= frame {
            return None;
        }
        mask |= 1 << (row * frame + col);
        steps += 1;
    }
    Some(mask)
}

impl MaskStore {
    #[inline]
    fn bit(&self, cell: Cell) -> u32 {
        u32::from(cell.row) * u32::from(self.frame) + u32::from(cell.col)
    }

    #[inline]
    fn first_column(&self) -> u64 {
        if self.frame == 5 { 0x10_8421 } else { 0x0101_0101_0101_0101 }
    }

    /// Whether `stones` fill a mask of `k` cells through the cell of this bit.
    #[inline(always)]
    fn fill_mask(&self, stones: u64, bit: u32, k: u16) -> bool {
        let (k, bit, missing) = (usize::from(k).wrapping_sub(1), bit as usize, !stones);
        if self.frame == 5 {
            SMALL.get(k).is_some_and(|masks| {
                masks[bit].iter().fold(false, |won, mask| won | (mask & missing as u32 == 0))
            })
        } else {
            LARGE.get(k).is_some_and(|masks| {
                masks[bit].iter().fold(false, |won, mask| won | (mask & missing == 0))
            })
        }
    }
}

impl Store for MaskStore {
    const SERVES_BLOCKED_CELLS: bool = true;

    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        let frame = match rules.size().longer_side() {
            ..=5 => 5,
            6..=LONGEST_SIDE => 8,
            _ => return Err(Unsupported::new("masks", "boards with sides up to 8")),
        };
        Ok(Self { rules, frame, stones: [0; 2], blocked: 0 })
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        let bit = self.bit(cell);
        if (self.stones[0] | self.stones[1]) & 1 << bit != 0 {
            return None;
        }
        self.stones[player] |= 1 << bit;
        Some(self.fill_mask(self.stones[player], bit, self.rules.k()))
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.stones[player] &= !(1 << self.bit(cell));
    }

    #[inline]
    fn clear(&mut self) {
        (self.stones, self.blocked) = ([0; 2], 0);
    }

    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        cell.row > self.column_height(cell.col)
    }

    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        ((self.stones[0] | self.stones[1]) >> col & self.first_column()).count_ones() as u16
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        let (size, frame) = (self.size(), self.frame);
        let empty =
            !(self.stones[0] | self.stones[1]) & (self.first_column() * low_bits(size.width()));
        let cell = if self.rules.has_gravity() {
            let col = nth_bit(empty >> (frame * (size.height() - 1)) & low_bits(frame), n);
            Cell::new(col, self.column_height(col % frame))
        } else {
            let bit = nth_bit(empty, n);
            if frame == 5 { Cell::new(bit % 5, bit / 5) } else { Cell::new(bit % 8, bit / 8) }
        };
        size.contains(cell).then_some(cell)
    }

    #[inline]
    fn block(&mut self, cell: Cell) {
        self.blocked |= 1 << self.bit(cell);
    }
}

impl Stones for MaskStore {
    #[inline]
    fn size(&self) -> Size {
        self.rules.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| self.size().contains(cell) && self.stones[player] >> self.bit(cell) & 1 == 1)
    }

    fn has_run(&self, player: Player, length: u16) -> bool {
        let stones = self.stones[player];
        let mut rest = stones;
        while rest != 0 && !self.fill_mask(stones, rest.trailing_zeros(), length.max(1)) {
            rest &= rest - 1;
        }
        rest != 0
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let on_board = self.size().contains(start);
        self.stones.map(|bits| {
            if on_board { bits >> self.bit(start) & low_bits(self.frame - start.col) } else { 0 }
        })
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.blocked.count_ones() as usize
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.blocked >> self.bit(cell) & 1 == 1
    }
}
