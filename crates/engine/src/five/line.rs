//! The stones as one word for each row, column and diagonal, at two bits a cell.

use super::point::{Point, SIDE};
use kinarow_core::{Cell, Direction, Player, Size, Stones, Window};
use std::iter;

/// A five through a cell, and what lies past its ends, is within this many steps of the cell.
pub(super) const REACH: i32 = Window::REACH;

/// A cell is 0 when empty, a player's [`code`], or this.
pub(super) const EDGE: u32 = 3;

fn code(player: Player) -> u32 {
    player as u32 + 1
}

/// The eleven cells of a line around a centre.
#[derive(Clone, Copy)]
pub(super) struct Segment(u32);

impl Segment {
    /// The bits of the cells on one side of the centre.
    pub(super) const HALF_BITS: u32 = 2 * REACH as u32;

    pub(super) fn from_halves([behind, ahead]: [usize; 2]) -> Self {
        Self((behind | ahead << (Self::HALF_BITS + 2)) as u32)
    }

    /// The cells behind the centre, and those ahead of it.
    pub(super) fn halves(self) -> [usize; 2] {
        [self.0, self.0 >> (Self::HALF_BITS + 2)].map(|bits| bits as usize % (1 << Self::HALF_BITS))
    }

    /// Whether a board can show this: nothing but edge lies beyond an edge.
    pub(super) fn is_possible(self) -> bool {
        (1..REACH).all(|steps| {
            [-1, 1]
                .iter()
                .all(|way| self.at(way * steps) != EDGE || self.at(way * (steps + 1)) == EDGE)
        })
    }

    /// With a stone on the empty cell `steps` from the centre.
    pub(super) fn with(self, steps: i32, player: Player) -> Self {
        Self(self.0 | code(player) << (2 * (steps + REACH)))
    }

    /// The steps to each empty cell within `reach`, the centre aside.
    pub(super) fn gaps(self, reach: i32) -> impl Iterator<Item = i32> + Clone {
        let within = ((1 << (4 * reach + 2)) - 1) << (2 * (REACH - reach));
        let mut gaps = !(self.0 | self.0 >> 1) & 0x5555_5555 & within & !(1 << Self::HALF_BITS);
        iter::from_fn(move || {
            let steps = (gaps != 0).then(|| gaps.trailing_zeros() as i32 / 2 - REACH);
            gaps &= gaps.wrapping_sub(1);
            steps
        })
    }

    fn at(self, steps: i32) -> u32 {
        self.0 >> (2 * (steps + REACH)) & 3
    }

    fn stone_at(self, steps: i32) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.at(steps) == code(player))
    }
}

/// A segment as a board of one row, so that core can judge its runs. Edge cells read as empty,
/// which is the same to a run: neither continues it, and neither blocks it.
impl Stones for Segment {
    fn size(&self) -> Size {
        const ROW: Size = match Size::new(2 * REACH as u16 + 1, 1) {
            Ok(size) => size,
            Err(_) => unreachable!(),
        };
        ROW
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        self.size().contains(cell).then(|| self.stone_at(i32::from(cell.col) - REACH))?
    }
}

/// The 21 cells of a line around a centre: enough for the [`Segment`] of each cell within reach.
#[derive(Clone, Copy)]
pub(super) struct Stretch(u64);

impl Stretch {
    /// The bits of the cells behind the centre.
    const BEHIND: u32 = 4 * REACH as u32;

    /// With nothing but edge past the nearest edge on each side, as if a blocked cell ended the board.
    fn cut_at_edges(self) -> Self {
        let edges = self.0 & self.0 >> 1 & 0x5555_5555_5555_5555;
        let ahead = edges & u64::MAX << (Self::BEHIND + 2);
        let behind = edges & !(u64::MAX << Self::BEHIND);
        let behind = u64::MAX.checked_shr(behind.leading_zeros()).unwrap_or(0);
        Self(self.0 | ahead | ahead.wrapping_neg() | behind)
    }

    pub(super) fn segment(self, steps: i32) -> Segment {
        Segment((self.0 >> (2 * (steps + REACH))) as u32)
    }
}

/// Each word starts with `2 * REACH` cells of edge, so that a [`Stretch`] is one shift away.
pub(super) struct Lines {
    size: Size,
    blocked_count: usize,
    words: [[u128; 2 * SIDE]; 4],
}

impl Lines {
    /// With no stones yet. Blocked cells are edge.
    pub(super) fn new(board: &impl Stones) -> Self {
        let (size, blocked_count) = (board.size(), board.blocked_count());
        let mut lines = Self { size, blocked_count, words: [[u128::MAX; 2 * SIDE]; 4] };
        size.cells().chain(board.blocked()).for_each(|cell| lines.flip(Point::of(cell), EDGE));
        lines
    }

    /// Places `player`'s stone, or lifts it.
    pub(super) fn toggle(&mut self, point: Point, player: Player) {
        self.flip(point, code(player));
    }

    #[inline(always)]
    pub(super) fn stretch(&self, point: Point, direction: Direction) -> Stretch {
        let (line, place) = locate(point, direction);
        let stretch = Stretch((self.words[direction as usize][line] >> (2 * place)) as u64);
        if self.blocked_count == 0 { stretch } else { stretch.cut_at_edges() }
    }

    fn flip(&mut self, point: Point, bits: u32) {
        for direction in Direction::ALL {
            let (line, place) = locate(point, direction);
            self.words[direction as usize][line] ^=
                u128::from(bits) << (2 * (place + 2 * REACH as usize));
        }
    }
}

/// Which line of this direction holds the point, and how far along.
fn locate(point: Point, direction: Direction) -> (usize, usize) {
    let (col, row) = (point.col(), point.row());
    match direction {
        Direction::Horizontal => (row, col),
        Direction::Vertical => (col, row),
        Direction::Rising => (SIDE + col - row, col),
        Direction::Falling => (col + row, col),
    }
}

impl Stones for Lines {
    fn size(&self) -> Size {
        self.size
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        let row =
            self.size.contains(cell).then(|| self.stretch(Point::of(cell), Direction::Horizontal));
        row?.segment(0).stone_at(0)
    }

    fn blocked_count(&self) -> usize {
        self.blocked_count
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.stretch(Point::of(cell), Direction::Horizontal).segment(0).at(0) == EDGE
    }

    fn window(&self, centre: Cell, direction: Direction) -> Window {
        let Segment(bits) = self.stretch(Point::of(centre), direction).segment(0);
        let (low, high) = (even_bits(bits), even_bits(bits >> 1));
        Window { stones: [low & !high, high & !low], empty: even_bits(!bits) & !high }
    }
}

/// Bits 0, 2, 4 and so on of a segment, packed together.
fn even_bits(mut bits: u32) -> u16 {
    bits &= 0x0015_5555;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) as u16
}
