use crate::bit_planes::{BitPlanes, CENTRE, run_through_centre};
use crate::bits::is_in_run;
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

impl Store for PlaneStore {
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
        Some(match self.rules.k() {
            k @ 5.. => run_through_centre(tile, 4) && is_in_run(&self.planes, cell, k),
            4 => run_through_centre(tile, 4),
            3 => run_through_centre(tile, 3),
            k => k == 1 || run_through_centre(tile, 2),
        })
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.planes.toggle(cell, player);
    }

    fn clear(&mut self) {
        self.planes.clear();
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
