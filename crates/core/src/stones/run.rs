use super::player::Player;
use crate::geometry::{Cell, Direction, Surface};

/// An unbroken line of one side's stones, taken whole. [`Stones::run`](crate::Stones::run) finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub(crate) player: Player,
    pub(crate) direction: Direction,
    pub(crate) start: Cell,
    pub(crate) length: u32,
    pub(crate) beyond: [Beyond; 2],
    pub(crate) surface: Surface,
}

/// What lies past one end of a [`Run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Beyond {
    /// The edge of the board or a blocked cell; or nothing, since the run is a full ring.
    Edge,
    /// This empty cell.
    Empty(Cell),
    /// An opposing stone on this cell.
    Opponent(Cell),
}

impl Run {
    /// Whose stones these are.
    pub const fn player(self) -> Player {
        self.player
    }

    /// How the run lies.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The number of stones, at least 1. It stops at 65,535, which only a diagonal of a large torus
    /// can pass.
    pub const fn length(self) -> u16 {
        if self.length > u16::MAX as u32 { u16::MAX } else { self.length as u16 }
    }

    /// What lies before the first cell, and after the last.
    pub const fn beyond(self) -> [Beyond; 2] {
        self.beyond
    }

    /// Whether an opposing stone sits at both ends. The edge does not block.
    pub const fn is_blocked(self) -> bool {
        matches!(self.beyond, [Beyond::Opponent(_), Beyond::Opponent(_)])
    }

    /// The cells in the order of the run: by rising column and then row, except across a seam.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.length as i32)
            .filter_map(move |steps| self.surface.step(self.start, self.direction, steps))
    }

    /// Whether the cell is one of the run's.
    pub fn contains(self, cell: Cell) -> bool {
        let (at, from, side) = match self.direction {
            Direction::Vertical => (cell.row, self.start.row, self.surface.size.height()),
            _ => (cell.col, self.start.col, self.surface.size.width()),
        };
        // A run that goes round the board comes by each column more than once.
        let first = (i32::from(at) - i32::from(from)).rem_euclid(side.into());
        let mut steps = (first..self.length as i32).step_by(side.into());
        steps.any(|steps| self.surface.step(self.start, self.direction, steps) == Some(cell))
    }

    /// The run with an edge at each end where a cell is blocked.
    #[inline]
    pub(crate) fn among(self, is_blocked: impl Fn(Cell) -> bool) -> Self {
        let beyond = self.beyond.map(|beyond| match beyond {
            Beyond::Empty(cell) if is_blocked(cell) => Beyond::Edge,
            beyond => beyond,
        });
        Self { beyond, ..self }
    }

    /// Whether both have the same cells, whichever way they lie.
    pub(crate) fn coincides_with(self, other: Self) -> bool {
        self.length == other.length && self.cells().all(|cell| other.contains(cell))
    }
}

impl Surface {
    /// The run through `cell`, counted at most `reach` stones each way so that judging costs O(k).
    /// An end that was not reached is reported as the edge.
    #[inline]
    pub(crate) fn run(
        self,
        stone: impl Fn(Cell) -> Option<Player> + Copy,
        cell: Cell,
        direction: Direction,
        reach: u32,
    ) -> Option<Run> {
        let (player, ring) = (stone(cell)?, self.ring(direction).unwrap_or(u32::MAX));
        // On a ring, one step more than there are other cells comes back to a stone of the run.
        let (first, behind, before) =
            self.walk(stone, (cell, player), (direction, -1), reach.min(ring));
        let (_, ahead, after) =
            self.walk(stone, (cell, player), (direction, 1), reach.min(ring - behind));
        let (start, length, beyond) = match behind + 1 + ahead {
            length if length < ring => (first, length, [before, after]),
            _ => (self.ring_start(cell, direction), ring, [Beyond::Edge; 2]),
        };
        Some(Run { player, direction, start, length, beyond, surface: self })
    }

    /// The last of `player`'s stones that way, how many steps off it is, and what lies past it.
    #[inline(always)]
    fn walk(
        self,
        stone: impl Fn(Cell) -> Option<Player> + Copy,
        (mut end, player): (Cell, Player),
        (direction, sign): (Direction, i32),
        reach: u32,
    ) -> (Cell, u32, Beyond) {
        for count in 0..reach {
            let Some(next) = self.step(end, direction, sign) else {
                return (end, count, Beyond::Edge);
            };
            match stone(next) {
                Some(owner) if owner == player => end = next,
                Some(_) => return (end, count, Beyond::Opponent(next)),
                None => return (end, count, Beyond::Empty(next)),
            }
        }
        (end, reach, Beyond::Edge)
    }
}
