use crate::bits::owner;
use crate::line_words::{LineWords, RunFilter};
use crate::raw::{self, RawStones};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{Cell, Direction, Player, Rules, Size, Stones, Unsupported, Verdict, Window};

/// The 15×15 board for five or more in a row: the method of [`Lines`](crate::Lines), with no heap
/// and its rules as constants.
///
/// ```
/// use kinarow_bitboard::{Board, Gomoku, Player};
///
/// let mut board = Gomoku::default();
/// board.play("h8".parse()?)?;
/// assert_eq!(board.to_move(), Player::Second);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Gomoku = Position<GomokuStore>;

const SIZE: Size = Rules::GOMOKU.size();

/// The [`Store`] of [`Gomoku`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GomokuStore(LineWords<u16, 16>);

impl Stones for GomokuStore {
    #[inline]
    fn size(&self) -> Size {
        SIZE
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.0.stone(SIZE, cell)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        self.0.has_run(player, length)
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        self.0.row_bits(SIZE, start)
    }

    #[inline(always)]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        self.0.window(SIZE, centre, direction)
    }
}

impl Store for GomokuStore {
    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        super::only_for(Rules::GOMOKU, rules)
    }

    #[inline]
    fn rules(&self) -> Rules {
        Rules::GOMOKU
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        self.0.place(cell, player, &const { RunFilter::new(5) })
    }

    #[inline(always)]
    fn lift(&mut self, cell: Cell, player: Player) {
        self.0.lift(cell, player);
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        self.0.nth_empty(SIZE, n)
    }
}

/// The [`RawStones`] of a 15×15 board. Each player has 15 rows, bottom first, in which bit `c` is
/// column `c`; with a spare row they fill one AVX2 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct GomokuStones([[u16; 16]; 2]);

const ROW: u16 = (1 << 15) - 1;

impl GomokuStones {
    /// The stones that each player's rows stand for; `None` if a bit is shared or off the board.
    pub fn from_bits(rows: [[u16; 15]; 2]) -> Option<Self> {
        let [first, second] = &rows;
        let is_valid = first.iter().zip(second).all(|(a, b)| a & b == 0 && a | b <= ROW);
        is_valid.then(|| {
            Self(rows.map(|rows| core::array::from_fn(|row| rows.get(row).copied().unwrap_or(0))))
        })
    }

    /// Each player's rows.
    pub fn bits(&self) -> [[u16; 15]; 2] {
        self.0.map(|rows| core::array::from_fn(|row| rows[row]))
    }

    #[inline(always)]
    fn judge_by(&self, has_five: impl Fn(&[u16; 16]) -> bool) -> Verdict {
        let [first, second] = &self.0;
        raw::verdict(
            [has_five(first), has_five(second)],
            (0..15).all(|row| first[row] | second[row] == ROW),
        )
    }
}

fn has_five(rows: &[u16; 16]) -> bool {
    let across =
        rows.iter().fold(0, |found, row| found | row & row >> 1 & row >> 2 & row >> 3 & row >> 4);
    let slanted = rows.array_windows().fold(0, |found, [a, b, c, d, e]| {
        found
            | a & b & c & d & e
            | a & b >> 1 & c >> 2 & d >> 3 & e >> 4
            | a & b << 1 & c << 2 & d << 3 & e << 4
    });
    across | slanted != 0
}

impl raw::Sealed for GomokuStones {}

impl RawStones for GomokuStones {
    const RULES: Rules = Rules::GOMOKU;

    fn of(stones: &impl Stones) -> Option<Self> {
        raw::copy_of(stones, |raw: &mut Self, cell, player| {
            raw.0[player][usize::from(cell.row)] |= 1 << cell.col
        })
    }

    fn judge_portable(&self) -> Verdict {
        self.judge_by(has_five)
    }

    #[inline]
    fn judge(&self) -> Verdict {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::simd::Avx2::detect() {
            return avx2.run(
                #[inline(always)]
                move || {
                    self.judge_by(
                        #[inline(always)]
                        |rows| avx2.has_five(rows),
                    )
                },
            );
        }
        self.judge_portable()
    }

    fn judge_all<'a>(positions: &[Self], verdicts: &'a mut [Verdict]) -> &'a mut [Verdict] {
        // Inlined here, each `judge` costs one predictable test more than its AVX2 code.
        crate::simd::vectorised(
            #[inline(always)]
            move || {
                raw::judge_each(
                    positions,
                    verdicts,
                    #[inline(always)]
                    |stones| stones.judge(),
                )
            },
        )
    }
}

impl Stones for GomokuStones {
    #[inline]
    fn size(&self) -> Size {
        SIZE
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        owner(|player| {
            SIZE.contains(cell) && self.0[player][usize::from(cell.row)] >> cell.col & 1 == 1
        })
    }
}
