//! The bit tricks that the boards share.

use kinarow_core::{Cell, Direction, Player, Stones};

/// The bits at which `length` set bits begin, each `step` above the last. Doubles the length
/// covered at each round, and unrolls when the arguments are constants.
#[inline(always)]
pub(crate) const fn run_starts(mut bits: u64, step: u32, length: u32) -> u64 {
    let mut covered = 1;
    while covered < length {
        let more = if 2 * covered <= length { covered } else { length - covered };
        bits &= bits.unbounded_shr(more * step);
        covered += more;
    }
    bits
}

/// A word with its lowest `count` bits set, for a count from 1 to 64.
#[inline]
pub(crate) const fn low_bits(count: u16) -> u64 {
    u64::MAX >> (64 - count)
}

/// Whose stone a cell holds, given whether each player has one there.
#[inline]
pub(crate) fn owner(has_stone: impl Fn(Player) -> bool) -> Option<Player> {
    const OWNERS: [Option<Player>; 4] = [None, Some(Player::First), Some(Player::Second), None];
    OWNERS[usize::from(has_stone(Player::First)) + 2 * usize::from(has_stone(Player::Second))]
}

/// Whether the stone on `cell` is in a run of `k` or more, by counting. It has the last word where
/// a bit filter can only say "perhaps".
#[inline(never)]
pub(crate) fn is_in_run(stones: &impl Stones, cell: Cell, k: u16) -> bool {
    let player = stones.stone(cell);
    Direction::ALL.into_iter().any(|direction| {
        let own = |steps| cell.step(direction, steps).and_then(|at| stones.stone(at)) == player;
        let count = |sign: i32| (1..i32::from(k)).take_while(|steps| own(sign * steps)).count();
        count(-1) + 1 + count(1) >= usize::from(k)
    })
}

/// For each set of up to 9 bits, their positions as a list of nibbles that is padded with 15s, and
/// their number in the top nibble. Baseline x86-64 can neither count nor select bits in one step.
static BIT_LISTS: [u64; 512] = {
    let mut lists = [u64::MAX >> 4; 512];
    let mut bits = 1;
    while bits < lists.len() {
        let rest = lists[bits & (bits - 1)] << 4 & u64::MAX >> 4;
        lists[bits] = (bits.count_ones() as u64) << 60 | rest | bits.trailing_zeros() as u64;
        bits += 1;
    }
    lists
};

/// How many of the lowest 9 bits are set.
#[inline]
pub(crate) fn count_of_9(bits: u16) -> usize {
    (BIT_LISTS[usize::from(bits) % 512] >> 60) as usize
}

/// The position of the `n`th set bit among the lowest 9.
#[inline]
pub(crate) fn nth_of_9(bits: u16, n: usize) -> Option<u16> {
    (n < count_of_9(bits)).then(|| (BIT_LISTS[usize::from(bits) % 512] >> (4 * n)) as u16 & 15)
}

/// The position of the `n`th set bit, from 0; 64 or more if there are too few.
#[inline]
pub(crate) fn nth_bit(mut bits: u64, mut n: usize) -> u16 {
    let mut skipped = 0;
    while skipped < 64 {
        match nth_of_9(bits as u16, n) {
            Some(position) => return skipped + position,
            None => n -= count_of_9(bits as u16),
        }
        (bits, skipped) = (bits >> 9, skipped + 9);
    }
    skipped
}

/// [`Stones::has_run`] for the lengths that a board has no trick for.
#[inline(never)]
pub(crate) fn has_run_by_counting(stones: &impl Stones, player: Player, length: u16) -> bool {
    stones.stones(player).any(|cell| is_in_run(stones, cell, length))
}
