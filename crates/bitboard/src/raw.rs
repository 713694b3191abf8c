use crate::simd;
use kinarow_core::{Cell, Player, Rules, Stones, Verdict};

/// The bare stones of a fixed board, with no turn and no cached outcome, to be judged whole: one
/// position, or a slice of them with AVX2 where the processor has it.
///
/// The answers are those of [`scan::judge`](kinarow_core::scan::judge). Nothing checks that play
/// can reach the stones.
///
/// ```
/// use kinarow_bitboard::{RawStones, TicTacToeStones};
/// use kinarow_core::Verdict;
///
/// let positions = [[0o007, 0o030], [0o001, 0o000], [0o007, 0o700]]
///     .map(|bits| TicTacToeStones::from_bits(bits).expect("no cell is shared"));
/// let mut verdicts = [Verdict::Ongoing; 3];
/// TicTacToeStones::judge_all(&positions, &mut verdicts);
/// assert_eq!(verdicts, [Verdict::First, Verdict::Ongoing, Verdict::Both]);
/// ```
pub trait RawStones: Stones + Copy + Default + Sealed {
    /// The rules by which the stones are judged.
    const RULES: Rules;

    /// A copy of any board's stones; `None` if it has another size, or blocked cells.
    fn of(stones: &impl Stones) -> Option<Self>;

    /// What the stones show, by the portable code on every processor.
    fn judge_portable(&self) -> Verdict;

    /// What the stones show.
    #[inline]
    fn judge(&self) -> Verdict {
        self.judge_portable()
    }

    /// Writes each position's verdict to the same place in `verdicts`, as far as both slices go,
    /// and returns the part written.
    fn judge_all<'a>(positions: &[Self], verdicts: &'a mut [Verdict]) -> &'a mut [Verdict] {
        simd::vectorised(
            #[inline(always)]
            move || judge_each(positions, verdicts, Self::judge_portable),
        )
    }
}

/// Keeps [`RawStones`] to this crate, so that it can grow.
pub trait Sealed {}

#[inline(always)]
pub(crate) fn judge_each<'a, S>(
    positions: &[S],
    verdicts: &'a mut [Verdict],
    judge: impl Fn(&S) -> Verdict,
) -> &'a mut [Verdict] {
    let count = positions.len().min(verdicts.len());
    for (verdict, position) in verdicts.iter_mut().zip(positions) {
        *verdict = judge(position);
    }
    &mut verdicts[..count]
}

/// The verdict under plain rules, in a form that vectorises.
#[inline(always)]
pub(crate) fn verdict([first, second]: [bool; 2], is_full: bool) -> Verdict {
    verdict_of_code(
        u8::from(first) | u8::from(second) << 1 | u8::from(is_full & !(first | second)) << 2,
    )
}

/// The verdict with this discriminant.
#[inline(always)]
pub(crate) fn verdict_of_code(code: u8) -> Verdict {
    match code {
        0 => Verdict::Ongoing,
        1 => Verdict::First,
        2 => Verdict::Second,
        3 => Verdict::Both,
        _ => Verdict::Draw,
    }
}

/// Builds raw stones by calling `put` for each stone of a board of the right size.
pub(crate) fn copy_of<R: RawStones>(
    stones: &impl Stones,
    put: impl Fn(&mut R, Cell, Player),
) -> Option<R> {
    (stones.size() == R::RULES.size() && stones.blocked_count() == 0).then(|| {
        let mut raw = R::default();
        for player in Player::ALL {
            stones.stones(player).for_each(|cell| put(&mut raw, cell, player));
        }
        raw
    })
}
