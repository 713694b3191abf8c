mod runs;

use crate::bits::owner;
use crate::simd;
use alloc::{vec, vec::Vec};
use core::fmt;
use kinarow_core::strategy::BlockedCells;
use kinarow_core::{Cell, PlayError, Player, Size, Stones};

/// Loose stones on a board of any size, at one bit a cell for each player: the raw stones of the
/// large tier. [`judge`](kinarow_core::judge()) goes through them with AVX2 where there is any.
///
/// It takes about a quarter of a byte a cell, counting a margin of 8 to 15 cells around the board.
/// Beside the stones it notes only where two lie close together, so that judging can skip the rest.
///
/// ```
/// use kinarow_bitboard::BitPlanes;
/// use kinarow_core::{Cell, Player, Rules, Verdict, judge};
///
/// let rules: Rules = "1024x1024,k=5".parse()?;
/// let mut stones = BitPlanes::new(rules.size());
/// for step in 0..5 {
///     stones.place(Cell::new(700 + step, 90 - step), Player::Second)?;
/// }
/// assert_eq!(judge(rules, &stones), Verdict::Second);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
//
// A plane is cut into upright strips, 8 columns wide, with a byte for each row:
//
//     strip 0 (empty) | strip 1 | strip 2 | ... | last strip (empty)
//     each: 8 empty bytes, then row 0, row 1, ..., rounded up to 8 rows
//
// So any 8 bytes in a row are an 8×8 *tile* of the board in one word, with the cell (x, y) of the
// tile at bit 8y + x, and the neighbourhood of a cell is two loads in whatever direction.
#[derive(PartialEq, Eq, Hash)]
pub struct BitPlanes {
    size: Size,
    /// The bytes of one strip.
    stride: usize,
    planes: [Vec<u8>; 2],
    /// For each plane, a bit for each aligned tile that holds two stones or more.
    crowded: [Vec<u64>; 2],
    blocked: BlockedCells,
}

/// The tiles in a word of `crowded`.
const GROUP: usize = u64::BITS as usize;

/// The columns and rows of margin before the first cell.
const MARGIN: i32 = 8;

impl BitPlanes {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let stride = usize::from(size.height()).next_multiple_of(8) + 8;
        let strips = usize::from(size.width()).div_ceil(8) + 2;
        let tiles = strips * stride / 8 + 1;
        let planes = Player::ALL.map(|_| vec![0; 8 * tiles]);
        Self {
            size,
            stride,
            planes,
            crowded: Player::ALL.map(|_| vec![0; tiles.div_ceil(GROUP)]),
            blocked: BlockedCells::default(),
        }
    }

    /// A copy of any board's stones and blocked cells.
    pub fn of(stones: &impl Stones) -> Self {
        let mut copy = Self::new(stones.size());
        for player in Player::ALL {
            stones.stones(player).for_each(|cell| copy.toggle(cell, player));
        }
        stones.blocked().for_each(|cell| copy.block(cell));
        copy
    }

    /// Puts a stone on a cell, unless the cell is off the board, taken or blocked.
    pub fn place(&mut self, cell: Cell, player: Player) -> Result<(), PlayError> {
        self.check_vacant(cell).map(|()| self.toggle(cell, player))
    }

    /// Takes the stone off a cell, and says whose it was.
    pub fn lift(&mut self, cell: Cell) -> Option<Player> {
        self.stone(cell).inspect(|&player| self.toggle(cell, player))
    }

    pub(crate) fn block(&mut self, cell: Cell) {
        self.blocked.insert(self.size, cell);
    }

    /// Takes all stones off, and unblocks all cells.
    pub fn clear(&mut self) {
        self.planes.iter_mut().for_each(|bytes| bytes.fill(0));
        self.crowded.iter_mut().for_each(|groups| groups.fill(0));
        self.blocked.clear();
    }

    /// The byte and the bit of a cell of the board or its margin.
    #[inline(always)]
    fn locate(&self, col: i32, row: i32) -> (usize, u32) {
        let (x, y) = ((col + MARGIN) as u32, (row + MARGIN) as u32);
        ((x / 8) as usize * self.stride + y as usize, x % 8)
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: Cell, player: Player) {
        let (byte, bit) = self.locate(cell.col.into(), cell.row.into());
        let index = byte / 8;
        let bytes = &mut self.planes[player].as_chunks_mut().0[index];
        let before = u64::from_le_bytes(*bytes);
        let after = before ^ 1 << (byte as u32 % 8 * 8 + bit);
        *bytes = after.to_le_bytes();
        // The tile becomes crowded, or ceases to be, if it has exactly one other stone.
        let others = before & after;
        let changes = others ^ others.wrapping_sub(1) > others.wrapping_sub(1);
        self.crowded[player][index / GROUP] ^= u64::from(changes) << (index % GROUP);
    }

    #[inline(always)]
    pub(crate) fn is_taken(&self, cell: Cell) -> bool {
        let (byte, bit) = self.locate(cell.col.into(), cell.row.into());
        (self.planes[0][byte] | self.planes[1][byte]) & 1 << bit != 0
    }

    /// The tile whose bottom left cell is (col, row), at most 8 cells off the board.
    #[inline(always)]
    pub(crate) fn tile(&self, player: Player, col: i32, row: i32) -> u64 {
        let (byte, shift) = self.locate(col, row);
        let load = |at: usize| {
            self.planes[player]
                .get(at..at + 8)
                .and_then(|bytes| bytes.try_into().ok())
                .map_or(0, u64::from_le_bytes)
        };
        let from_left = 0x0101_0101_0101_0101 * (0xff >> shift);
        load(byte) >> shift & from_left | load(byte + self.stride) << (8 - shift) & !from_left
    }

    /// How many of the player's stones follow `from` in a row, up to `most`. The margin ends them.
    #[inline]
    pub(crate) fn count_after(
        &self,
        from: Cell,
        player: Player,
        (cols, rows): (i32, i32),
        most: u16,
    ) -> usize {
        let own = |&steps: &i32| {
            let (byte, bit) =
                self.locate(i32::from(from.col) + steps * cols, i32::from(from.row) + steps * rows);
            self.planes[player][byte] & 1 << bit != 0
        };
        (1..i32::from(most) + 1).take_while(own).count()
    }
}

impl Stones for BitPlanes {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        let (byte, bit) = self.locate(cell.col.into(), cell.row.into());
        owner(|player| self.size.contains(cell) && self.planes[player][byte] >> bit & 1 == 1)
    }

    fn has_run(&self, player: Player, length: u16) -> bool {
        simd::vectorised(
            #[inline(always)]
            || self.has_run_portable(player, length.max(1)),
        )
    }

    fn row_bits(&self, start: Cell) -> [u64; 2] {
        if !self.size.contains(start) {
            return [0; 2];
        }
        let (byte, bit) = self.locate(start.col.into(), start.row.into());
        self.planes.each_ref().map(|plane| {
            let bytes = plane[byte..].iter().step_by(self.stride).take(9).enumerate();
            (bytes.fold(0, |bits, (strip, &byte)| bits | u128::from(byte) << (8 * strip)) >> bit)
                as u64
        })
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.blocked.count()
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked.contains(cell)
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        self.blocked.row_bits(start)
    }

    fn skip_empty_rows(&self, player: Player, row: u16) -> u16 {
        let tiles = self.planes[player].as_chunks::<8>().0;
        let has_stone = |&row: &u16| {
            let band = tiles.iter().skip(self.locate(0, row.into()).0 / 8).step_by(self.stride / 8);
            band.fold(0, |any, &tile| any | u64::from_ne_bytes(tile)) != 0
        };
        (row & !7..self.size.height())
            .step_by(8)
            .find(has_stone)
            .map_or(u16::MAX, |band| band.max(row))
    }
}

impl Clone for BitPlanes {
    fn clone(&self) -> Self {
        Self {
            planes: self.planes.clone(),
            crowded: self.crowded.clone(),
            blocked: self.blocked.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.size, self.stride) = (source.size, source.stride);
        self.planes.clone_from(&source.planes);
        self.crowded.clone_from(&source.crowded);
        self.blocked.clone_from(&source.blocked);
    }
}

impl fmt::Debug for BitPlanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = Player::ALL.map(|player| self.stones(player).collect::<Vec<_>>());
        f.debug_struct("BitPlanes").field("size", &self.size).field("stones", &stones).finish()
    }
}
