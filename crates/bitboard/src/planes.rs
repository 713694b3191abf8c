use crate::bit_planes::BitPlanes;
use crate::bits::run_starts;
use kinarow_core::Direction::{self, Falling, Horizontal, Rising, Vertical};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Player, Rules, Size, Stones, Unsupported};

/// The large tier, for every size: [`BitPlanes`], at a quarter of a byte a cell. A move loads the
/// 8×8 cells around its stone as one word, which nearly always shows that no run is within reach;
/// only otherwise does it count.
///
/// ```
/// use kinarow_bitboard::{Board, Cell, Planes};
///
/// let mut board = Planes::try_new("4096x4096,k=5".parse()?)?;
/// assert_eq!(board.play(Cell::new(4095, 4095)), Ok(None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Planes = Position<PlaneStore>;

/// The [`Store`] of [`Planes`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PlaneStore {
    rules: Rules,
    planes: BitPlanes,
}

/// The bit of the last stone in the tile around it, which shows three cells on every side.
const CENTRE: u32 = 3 * 8 + 3;

/// Where runs of `length`, which is at most 4, begin that pass through the tile's centre.
#[inline(always)]
fn runs_through_centre(tile: u64, direction: Direction, length: u32) -> u64 {
    let (cols, rows) = direction.delta();
    let step = (8 * rows + cols).unsigned_abs();
    let starts = (0..length).fold(0, |starts, back| starts | 1 << (CENTRE - back * step));
    run_starts(tile, step, length) & starts
}

impl PlaneStore {
    /// Whether the stone is in a run of k, counted only where its tile shows four.
    #[inline(never)]
    fn count_runs(&self, cell: Cell, player: Player, tile: u64) -> bool {
        let mut directions = 0u32;
        for direction in Direction::ALL {
            directions |=
                u32::from(runs_through_centre(tile, direction, 4) != 0) << direction as u32;
        }
        let k = self.rules.k();
        while let Some(direction) = Direction::ALL.get(directions.trailing_zeros() as usize) {
            let (cols, rows) = direction.delta();
            let count = |step| self.planes.count_after(cell, player, step, k - 1);
            if count((-cols, -rows)) + 1 + count((cols, rows)) >= k.into() {
                return true;
            }
            directions &= directions - 1;
        }
        false
    }
}

impl Store for PlaneStore {
    const SERVES_BLOCKED_CELLS: bool = true;

    fn new(rules: Rules) -> Result<Self, Unsupported> {
        Ok(Self { rules, planes: BitPlanes::new(rules.size()) })
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        if self.planes.is_taken(cell) {
            return None;
        }
        // Loading before the store avoids waiting for it.
        let tile = self.planes.tile(player, i32::from(cell.col) - 3, i32::from(cell.row) - 3)
            | 1 << CENTRE;
        self.planes.toggle(cell, player);
        let any_direction = |length| {
            let through = |direction| runs_through_centre(tile, direction, length);
            through(Horizontal) | through(Vertical) | through(Rising) | through(Falling) != 0
        };
        Some(match self.rules.k() {
            5.. => any_direction(4) && self.count_runs(cell, player, tile),
            4 => any_direction(4),
            3 => any_direction(3),
            k => k == 1 || any_direction(2),
        })
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.planes.toggle(cell, player);
    }

    fn clear(&mut self) {
        self.planes.clear();
    }

    fn block(&mut self, cell: Cell) {
        self.planes.block(cell);
    }
}

impl Stones for PlaneStore {
    #[inline]
    fn size(&self) -> Size {
        self.planes.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.planes.stone(cell)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        self.planes.has_run(player, length)
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        self.planes.row_bits(start)
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.planes.blocked_count()
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.planes.is_blocked(cell)
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        self.planes.blocked_bits(start)
    }

    #[inline]
    fn skip_empty_rows(&self, player: Player, row: u16) -> u16 {
        self.planes.skip_empty_rows(player, row)
    }
}

impl Clone for PlaneStore {
    fn clone(&self) -> Self {
        Self { rules: self.rules, planes: self.planes.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rules = source.rules;
        self.planes.clone_from(&source.planes);
    }
}
