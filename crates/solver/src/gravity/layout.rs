//! Sets of cells as bits, column by column from the bottom. Above each column lies at least one
//! spare bit, the roof, which keeps shifted runs and carries from crossing into the next:
//!
//! ```text
//!  3  7 11 15    roof
//!  2  6 10 14
//!  1  5  9 13    4x3, with a stride of 4
//!  0  4  8 12    floor
//! ```

use kinarow_core::{Cell, Rules};
use num_traits::{PrimInt, WrappingNeg};

pub(super) trait Word: PrimInt + WrappingNeg + Sync + 'static {
    const BITS: usize = 8 * size_of::<Self>();
    type Key: AsRef<[u64]> + Copy + Default;

    fn key(self) -> Self::Key;

    #[inline(always)]
    fn any(self) -> bool {
        !self.is_zero()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & self.wrapping_neg()
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self != self.lowest()
    }
}

impl Word for u64 {
    type Key = [u64; 1];

    #[inline(always)]
    fn key(self) -> Self::Key {
        [self]
    }
}

impl Word for u128 {
    type Key = [u64; 2];

    #[inline(always)]
    fn key(self) -> Self::Key {
        [self as u64, (self >> 64) as u64]
    }
}

/// A board's geometry. `STRIDE` and `K` fix the bits a column and the run length at compile time,
/// unless they are 0.
pub(super) struct Layout<W, const STRIDE: usize, const K: usize> {
    width: usize,
    height: usize,
    k: usize,
    pub(super) cells: W,
    pub(super) floor: W,
    roof: W,
    /// The top row, and every second row below it.
    pub(super) top_parity: W,
    /// For each bit, the number of spans of k cells that it lies in.
    spans: [u8; 128],
}

impl<W: Word, const STRIDE: usize, const K: usize> Layout<W, STRIDE, K> {
    /// `None` unless the board fits, and no shift is longer than the word.
    pub(super) fn new(rules: Rules) -> Option<Self> {
        let (width, height) = (rules.size().width().into(), usize::from(rules.size().height()));
        let (k, stride) = (rules.k().into(), if STRIDE == 0 { height + 1 } else { STRIDE });
        let longest_shift = (stride + 1) * if K == 4 { 3 } else { 1 };
        let fits = height < stride && width * stride <= W::BITS && longest_shift < W::BITS;
        if !fits || (K != 0 && k != K) || k > W::BITS {
            return None;
        }
        let floor = (0..width).fold(W::zero(), |set, col| set | W::one() << (col * stride));
        let roof = floor << height;
        let top_parity =
            (0..height).rev().step_by(2).fold(W::zero(), |set, row| set | floor << row);
        let (cells, spans) = (roof - floor, [0; 128]);
        let mut layout = Self { width, height, k, cells, floor, roof, top_parity, spans };
        for step in layout.steps() {
            for start in bits(layout.starts(cells, step)) {
                let first = start.trailing_zeros() as usize;
                (0..k).for_each(|n| layout.spans[first + n * step] += 1);
            }
        }
        Some(layout)
    }

    pub(super) fn bit(&self, cell: Cell) -> W {
        W::one() << (usize::from(cell.col) * self.stride() + usize::from(cell.row))
    }

    pub(super) fn cell(&self, bit: W) -> Cell {
        let index = bit.trailing_zeros() as usize;
        Cell::new((index / self.stride()) as u16, (index % self.stride()) as u16)
    }

    #[inline(always)]
    pub(super) fn spans_through(&self, bit: W) -> i32 {
        self.spans[bit.trailing_zeros() as usize % 128].into()
    }

    /// The cells among `empty` that would give `stones` a run.
    #[inline(always)]
    pub(super) fn threats(&self, stones: W, empty: W) -> W {
        empty
            & self.in_any_direction(
                #[inline(always)]
                |step| {
                    if K == 4 {
                        let (before, after) = (stones << step, stones >> step);
                        let (two_before, two_after) =
                            (before & stones << (2 * step), after & stones >> (2 * step));
                        return two_before & (stones << (3 * step) | after)
                            | two_after & (stones >> (3 * step) | before);
                    }
                    let (mut full, mut one_short) = (stones, empty);
                    for _ in 1..self.k {
                        one_short = (one_short >> step) & stones | (full >> step) & empty;
                        full = (full >> step) & stones;
                    }
                    self.spread(one_short, step)
                },
            )
    }

    /// With k = 4, the spans that hold two of `stones` or more and are otherwise `empty`: how many
    /// there are, and their empty cells. Upright spans are left out, as they are easily blocked.
    #[inline(always)]
    pub(super) fn twos(&self, stones: W, empty: W) -> (u32, W) {
        let (mut count, mut cells) = (0, W::zero());
        if K == 4 {
            for &step in &self.steps()[..3] {
                let (either, both) = (stones | stones >> step, stones & stones >> step);
                let has_two = both | both >> (2 * step) | either & either >> (2 * step);
                let starts = has_two & self.starts(stones | empty, step);
                count += starts.count_ones();
                cells = cells | self.spread(starts, step);
            }
        }
        (count, cells & empty)
    }

    #[inline(always)]
    pub(super) fn has_run(&self, set: W) -> bool {
        self.in_any_direction(
            #[inline(always)]
            |step| self.starts(set, step),
        )
        .any()
    }

    /// Whether every span that lies within `set` passes the test.
    #[inline(always)]
    pub(super) fn all_runs(&self, set: W, mut test: impl FnMut(W) -> bool) -> bool {
        // Plain loops, because iterator adapters are not inlined here.
        for step in self.steps() {
            for start in bits(self.starts(set, step)) {
                if !test(self.spread(start, step)) {
                    return false;
                }
            }
        }
        true
    }

    /// Each column up to and including its lowest cell in `set`, or all of it if it has none.
    #[inline(always)]
    pub(super) fn up_to_lowest(&self, set: W) -> W {
        let capped = set | self.roof;
        (capped ^ (capped - self.floor)) & self.cells
    }

    /// The whole of each column that has a cell in `set`.
    #[inline(always)]
    pub(super) fn columns_of(&self, set: W) -> W {
        let roofs = (set + self.cells) & self.roof;
        roofs - (roofs >> self.height)
    }

    /// The columns, roofs included, in reverse order.
    #[inline(always)]
    pub(super) fn mirror(&self, set: W) -> W {
        if STRIDE == 8 {
            return set.swap_bytes() >> (W::BITS - 8 * self.width);
        }
        let (stride, column) = (self.stride(), (W::one() << self.stride()) - W::one());
        (0..self.width)
            .fold(W::zero(), |image, col| image << stride | set >> (col * stride) & column)
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        if STRIDE == 0 { self.height + 1 } else { STRIDE }
    }

    /// The distance in bits between neighbours, in each of the four directions.
    #[inline(always)]
    fn steps(&self) -> [usize; 4] {
        [self.stride(), self.stride() - 1, self.stride() + 1, 1]
    }

    #[inline(always)]
    fn in_any_direction(&self, cells: impl Fn(usize) -> W) -> W {
        let [a, b, c, d] = self.steps();
        cells(a) | cells(b) | cells(c) | cells(d)
    }

    /// The first cell of each span that lies within `set`.
    #[inline(always)]
    fn starts(&self, set: W, step: usize) -> W {
        if K == 4 {
            let pairs = set & set >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.k).fold(set, |starts, _| set & starts >> step)
    }

    /// All cells of the spans that begin at `starts`.
    #[inline(always)]
    fn spread(&self, starts: W, step: usize) -> W {
        if K == 4 {
            let pairs = starts | starts << step;
            return pairs | pairs << (2 * step);
        }
        (1..self.k).fold(starts, |cells, _| starts | cells << step)
    }
}

/// Each bit of `set` alone, from the lowest.
#[inline(always)]
pub(super) fn bits<W: Word>(mut set: W) -> impl Iterator<Item = W> {
    std::iter::from_fn(move || {
        let bit = set.lowest();
        set = set ^ bit;
        bit.any().then_some(bit)
    })
}

/// As `bits(set).any(test)`, which would not be inlined, and so would lose the faster instructions.
#[inline(always)]
pub(super) fn any_bit<W: Word>(set: W, test: impl Fn(W) -> bool) -> bool {
    for bit in bits(set) {
        if test(bit) {
            return true;
        }
    }
    false
}
