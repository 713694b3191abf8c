//! Cells as small numbers, and sets of them.

use crate::transposition::Entry;
use kinarow_core::{Cell, Direction};
use std::iter;

/// The longest side of the board, or the window, that the search sees.
pub(super) const SIDE: usize = 32;
pub(super) const POINTS: usize = SIDE * SIDE;

/// A cell as `row * SIDE + col`, whatever the board's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point(pub(crate) u16);

impl Point {
    pub(super) fn of(cell: Cell) -> Self {
        Self(cell.row * SIDE as u16 + cell.col)
    }

    /// The best move of an entry in the table.
    pub(super) fn best_of(entry: Entry) -> Option<Self> {
        entry.best.map(|point| Self(point as u16))
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.col() as u16, self.row() as u16)
    }

    /// The remainder changes nothing, but spares each array access its bounds check.
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % POINTS
    }

    pub(super) fn col(self) -> usize {
        self.index() % SIDE
    }

    pub(super) fn row(self) -> usize {
        self.index() / SIDE
    }

    /// The point `steps` away, which the caller knows to be on the board.
    pub(super) fn step(self, direction: Direction, steps: i32) -> Self {
        let (cols, rows) = direction.delta();
        Self((i32::from(self.0) + steps * (rows * SIDE as i32 + cols)) as u16)
    }
}

/// A bit for each point.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct PointSet([u64; POINTS / 64]);

impl PointSet {
    pub(super) fn set(&mut self, point: Point, present: bool) {
        let (word, bit) = (&mut self.0[point.index() / 64], point.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    pub(super) fn has(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    /// Adds the points up to two steps from `centre`, and those three steps along its lines.
    pub(super) fn add_around(&mut self, centre: Point) {
        const STAR: [u64; 7] =
            [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
        for (offset, bits) in STAR.into_iter().enumerate() {
            let row = (centre.row() + offset).wrapping_sub(3);
            if row < SIDE {
                let within_row = (bits << centre.col() >> 3) as u32;
                self.0[row / 2] |= u64::from(within_row) << (row % 2 * SIDE);
            }
        }
    }

    pub(super) fn filter(mut self, keeps: impl Fn(Point) -> bool) -> Self {
        self.iter().for_each(|point| self.set(point, keeps(point)));
        self
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Point> {
        // Knowing the words in use beforehand saves a branch on each of the others.
        let mut words =
            (0..self.0.len()).fold(0u32, |used, word| used | u32::from(self.0[word] != 0) << word);
        let (mut word, mut bits) = (0, 0u64);
        iter::from_fn(move || {
            if bits == 0 {
                word = words.trailing_zeros() as usize;
                bits = *self.0.get(word)?;
                words &= words - 1;
            }
            let point = Point(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(point)
        })
    }
}
