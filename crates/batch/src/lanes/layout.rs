//! The two ways to lay a board out in words. In both, a cell's *number* is
//! `row_from_top * width + col`, which without gravity is its action.
//!
//! ```text
//! Packed:  0 1  2  3      WordPerRow:  0 1 2 3   word 0
//!          4 5  6  7                   0 1 2 3   word 1
//!          8 9 10 11                   0 1 2 3   word 2
//! ```

use super::bits::{Bits, Word, each_word};
use crate::path::Vectors;
use kinarow_core::{Cell, Direction, RuleWord, Rules, Size};
use std::hint::select_unpredictable as select;

pub(super) fn number(size: Size, cell: Cell) -> Option<u32> {
    Some(u32::from(size.row_from_top(cell)?) * u32::from(size.width()) + u32::from(cell.col))
}

pub(super) trait Layout<W: Word, const N: usize>: Copy + Send + Sync + 'static {
    /// `None` unless it serves these rules.
    fn new(rules: Rules) -> Option<Self>;

    /// The cells in each word.
    fn word_cells(&self) -> u32;

    /// An action in words, so that all that follows has one width. It may be out of range.
    fn aim(&self, vectors: Vectors, action: u32) -> [W; 2];

    /// The one of the `empty` cells that the action fills, or none.
    fn stone(&self, aim: [W; 2], empty: Bits<W, N>) -> Bits<W, N>;

    /// Whether the stone that was aimed has made a run. There was none before it.
    fn has_run(&self, aim: [W; 2], stones: Bits<W, N>) -> bool;
}

/// A whole board in one word. A run is found by doubling its length `ROUNDS` times.
#[derive(Clone, Copy)]
pub(super) struct Packed<W, const ROUNDS: usize> {
    area: u32,
    actions: u32,
    /// The cells that each action may fill, and the distance from one to the next.
    aims: [W; 65],
    fall: u32,
    /// For each direction, the lowest bits of its runs, and the shift of each round.
    directions: [(W, [u32; ROUNDS]); 4],
}

impl<W: Word, const ROUNDS: usize> Layout<W, 1> for Packed<W, ROUNDS> {
    fn new(rules: Rules) -> Option<Self> {
        let (size, k) = (rules.size(), u32::from(rules.k()));
        let k_fits = k <= 1 << ROUNDS || k > size.longer_side().into();
        if !rules.uses_only(&[RuleWord::Gravity]) || size.area() > W::BITS as usize || !k_fits {
            return None;
        }
        let directions = Direction::ALL.map(|direction| {
            let ends = |cell| {
                Some((number(size, cell)?, number(size, cell.step(direction, k as i32 - 1)?)?))
            };
            let runs = || size.cells().filter_map(ends);
            let step = runs().next().map_or(0, |(from, to)| from.abs_diff(to) / (k - 1).max(1));
            let shifts =
                std::array::from_fn(|round| step * k.saturating_sub(1 << round).min(1 << round));
            (Bits::<W, 1>::of(runs().map(|(from, to)| from.min(to)), W::BITS).0[0], shifts)
        });
        let falls = rules.has_gravity() && size.height() > 1;
        let (fall, rows) = if falls { (size.width().into(), size.height().into()) } else { (1, 1) };
        let column = Bits::<W, 1>::of((0..rows).map(|row| row * fall), W::BITS).0[0];
        let actions = rules.action_count();
        let aims = std::array::from_fn(|action| {
            if action < actions as usize { column.up(action as u32) } else { W::zero() }
        });
        Some(Self { area: size.area() as u32, actions, aims, fall, directions })
    }

    #[inline(always)]
    fn word_cells(&self) -> u32 {
        self.area
    }

    #[inline(always)]
    fn aim(&self, vectors: Vectors, action: u32) -> [W; 2] {
        let cells = if vectors.can_shift_apart() || W::BITS < 64 {
            select(action < self.actions, self.aims[0].up(action), W::zero())
        } else {
            self.aims[action.min(64) as usize]
        };
        [cells, W::zero()]
    }

    #[inline(always)]
    fn stone(&self, [cells, _]: [W; 2], Bits([empty]): Bits<W, 1>) -> Bits<W, 1> {
        // Of the empty cells that the action may fill, the one with none beneath it.
        Bits([cells & empty & !(cells & empty).down(self.fall)])
    }

    #[inline(always)]
    fn has_run(&self, _: [W; 2], Bits([stones]): Bits<W, 1>) -> bool {
        let mut runs = W::zero();
        for direction in 0..4 {
            let (mut bits, (starts, shifts)) = (stones, self.directions[direction]);
            for round in 0..ROUNDS {
                bits = bits & bits.down(shifts[round]);
            }
            runs = runs | bits & starts;
        }
        !runs.is_zero()
    }
}

/// Five in a row, with a word for each row: the next row is no shift away.
#[derive(Clone, Copy)]
pub(super) struct WordPerRow {
    width: u32,
    actions: u32,
    /// 2^16 over the width, rounded up. It divides every action exactly.
    reciprocal: u32,
}

impl<W: Word, const N: usize> Layout<W, N> for WordPerRow {
    fn new(rules: Rules) -> Option<Self> {
        let (width, height) = (u32::from(rules.size().width()), usize::from(rules.size().height()));
        let serves = rules.uses_only(&[]) && rules.k() == 5 && width <= W::BITS && height <= N;
        serves.then(|| Self {
            width,
            actions: rules.action_count(),
            reciprocal: (1u32 << 16).div_ceil(width),
        })
    }

    #[inline(always)]
    fn word_cells(&self) -> u32 {
        self.width
    }

    #[inline(always)]
    fn aim(&self, _: Vectors, action: u32) -> [W; 2] {
        let row = action.wrapping_mul(self.reciprocal) >> 16;
        let col = 1 << (action.wrapping_sub(row * self.width) % 32);
        [W::of(select(action < self.actions, col, 0)), W::of(row)]
    }

    #[inline(always)]
    fn stone(&self, [col, row]: [W; 2], empty: Bits<W, N>) -> Bits<W, N> {
        empty & Bits::from_fn(|word| select(row == W::of(word as u32), col, W::zero()))
    }

    #[inline(always)]
    fn has_run(&self, [_, row]: [W; 2], Bits(rows): Bits<W, N>) -> bool {
        let (mut played, mut runs) = (W::zero(), W::zero());
        each_word!(word < N => {
            played = played | select(row == W::of(word as u32), rows[word], W::zero());
            // A five that is not in a row crosses one of every fifth row.
            if word % 5 == 4 {
                runs = runs | fives(&rows, word, -1) | fives(&rows, word, 0) | fives(&rows, word, 1);
            }
        });
        let twos = played & played.up(1);
        !(runs | twos & twos.up(2) & twos.up(3)).is_zero()
    }
}

/// The stones of one row that are in a five whose column changes by `lean` from row to row.
#[inline(always)]
fn fives<W: Word, const N: usize>(rows: &[W; N], row: usize, lean: isize) -> W {
    let at = |far: isize| {
        let word = rows.get(row.wrapping_add_signed(far)).copied().unwrap_or(W::zero());
        word.down((far * lean).max(0) as u32).up((-far * lean).max(0) as u32)
    };
    let (two_above, two_below) = (at(-1) & at(-2), at(1) & at(2));
    let mostly_above = two_above & at(-3) & (at(-4) | at(1));
    let mostly_below = two_below & at(3) & (at(4) | at(-1));
    at(0) & (mostly_above | two_above & two_below | mostly_below)
}
