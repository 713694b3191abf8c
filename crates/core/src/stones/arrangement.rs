use super::blocked::BlockedCells;
use super::error::PlayError;
use super::player::Player;
use super::view::Stones;
use crate::geometry::{Cell, Direction, Size};
use alloc::{vec, vec::Vec};

/// The width of the empty border around the cells. It stops a count at the edge with no test.
const MARGIN: usize = 2;

/// Stones that can be placed and lifted freely, with no turn order and no outcome: the base for
/// rules of your own. Read it through [`Stones`].
///
/// ```
/// use kinarow_core::{Arrangement, Cell, Direction, Player, Size, Stones};
///
/// let mut stones = Arrangement::new(Size::new(19, 19)?);
/// stones.place(Cell::new(3, 3), Player::Second)?;
/// stones.place(Cell::new(4, 4), Player::Second)?;
/// let pair = stones.run(Cell::new(3, 3), Direction::Rising).expect("there is a stone");
/// for cell in pair.cells() {
///     assert_eq!(stones.lift(cell), Some(Player::Second));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Arrangement {
    size: Size,
    /// The [`code`] of each cell, row after row. A row's right margin is the next row's left one.
    cells: Vec<u8>,
    blocked: BlockedCells,
}

impl Arrangement {
    /// An empty board. It takes about a byte a cell.
    pub fn new(size: Size) -> Self {
        let rows = usize::from(size.height()) + 2 * MARGIN;
        Self {
            size,
            cells: vec![code(None); rows * stride(size) + MARGIN],
            blocked: BlockedCells::default(),
        }
    }

    /// A copy of any board's stones and blocked cells.
    pub fn of(stones: &impl Stones) -> Self {
        let mut copy = Self::new(stones.size());
        for player in Player::ALL {
            stones.stones(player).for_each(|cell| copy.set(cell, Some(player)));
        }
        stones.blocked().for_each(|cell| _ = copy.block(cell));
        copy
    }

    /// Puts a stone on a cell, unless the cell is off the board, taken or blocked.
    #[inline]
    pub fn place(&mut self, cell: Cell, player: Player) -> Result<(), PlayError> {
        self.check_vacant(cell)?;
        self.set(cell, Some(player));
        Ok(())
    }

    /// Takes the stone off a cell, and says whose it was.
    pub fn lift(&mut self, cell: Cell) -> Option<Player> {
        self.stone(cell).inspect(|_| self.set(cell, None))
    }

    /// Blocks a cell, unless it is off the board or taken. It may be blocked already.
    pub fn block(&mut self, cell: Cell) -> Result<(), PlayError> {
        if !self.is_blocked(cell) {
            self.check_vacant(cell)?;
            self.blocked.insert(self.size, cell);
        }
        Ok(())
    }

    /// Makes a blocked cell empty.
    pub fn unblock(&mut self, cell: Cell) {
        self.blocked.remove(cell);
    }

    /// Takes all stones off, and unblocks all cells.
    pub fn clear(&mut self) {
        self.blocked.clear();
        self.cells.fill(code(None));
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + MARGIN) * stride(self.size) + usize::from(cell.col) + MARGIN
    }

    /// For a cell on the board.
    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, stone: Option<Player>) {
        let index = self.index(cell);
        self.cells[index] = code(stone);
    }

    /// Whether `player`'s stone on `cell` is in a run of `k` or more. Looks at O(k) cells.
    #[inline]
    pub(crate) fn is_in_run(&self, cell: Cell, player: Player, k: u16) -> bool {
        self.is_in_run_at(self.index(cell), code(Some(player)), k.into())
    }

    #[inline(always)]
    fn is_in_run_at(&self, centre: usize, code: u8, k: usize) -> bool {
        let count = |step: isize| {
            let at = |steps: usize| self.cells[centre.wrapping_add_signed(step * steps as isize)];
            // One neighbour is a coin toss to the branch predictor, but two in a row are rare.
            if at(1) & at(2) == code {
                2 + (3..k).take_while(|&steps| at(steps) == code).count()
            } else {
                usize::from(at(1) == code)
            }
        };
        let mut longest = 0;
        for direction in Direction::ALL {
            let (cols, rows) = direction.delta();
            let step = rows as isize * stride(self.size) as isize + cols as isize;
            longest = longest.max(count(-step) + 1 + count(step));
        }
        longest >= k
    }
}

/// A bit for each player, so that two cells can be tested with one AND.
#[inline]
fn code(stone: Option<Player>) -> u8 {
    stone.map_or(0, |player| player as u8 + 1)
}

#[inline]
fn stride(size: Size) -> usize {
    usize::from(size.width()) + MARGIN
}

impl Stones for Arrangement {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        const STONES: [Option<Player>; 4] = [None, Some(Player::First), Some(Player::Second), None];
        if self.size.contains(cell) {
            STONES[usize::from(self.cells[self.index(cell)]) % 4]
        } else {
            None
        }
    }

    fn has_run(&self, player: Player, length: u16) -> bool {
        let (code, mut next) = (code(Some(player)), 0);
        while let Some(skipped) = self.cells[next..].iter().position(|&cell| cell == code) {
            if self.is_in_run_at(next + skipped, code, length.into()) {
                return true;
            }
            next += skipped + 1;
        }
        false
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
        let has_stone = |&row: &u16| {
            let cells = &self.cells[self.index(Cell::new(0, row))..][..self.size.width().into()];
            cells.iter().fold(0, |any, cell| any | cell) & code(Some(player)) != 0
        };
        (row..self.size.height()).find(has_stone).unwrap_or(u16::MAX)
    }
}

impl Clone for Arrangement {
    fn clone(&self) -> Self {
        Self { size: self.size, cells: self.cells.clone(), blocked: self.blocked.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.cells.clone_from(&source.cells);
        self.blocked.clone_from(&source.blocked);
    }
}
