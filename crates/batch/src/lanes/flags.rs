//! The arrays that have a value for each game, which its flags give.

use super::set::Set;
use super::status::{Flag, Statuses};
use super::vector::vectorized;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use kinarow_core::{Player, Verdict};

pub(super) fn write_verdicts(simd: impl Simd, statuses: &Statuses, out: &mut [Verdict]) {
    let digits =
        [Flag::FirstWon, Flag::SecondWon, Flag::Drawn].map(|flag| statuses.games_with(flag));
    // Each byte is its verdict's discriminant, so this costs next to nothing.
    let verdict = |byte| match byte {
        0 => Verdict::Ongoing,
        1 => Verdict::First,
        2 => Verdict::Second,
        3 => Verdict::Both,
        _ => Verdict::Draw,
    };
    vectorized!(simd, write_bytes(simd, digits, verdict, out));
}

pub(super) fn write_players(simd: impl Simd, seconds: &Set, out: &mut [Player]) {
    let player = |byte| if byte == 0 { Player::First } else { Player::Second };
    vectorized!(simd, write_bytes(simd, [seconds], player, out));
}

pub(super) fn write_rewards(simd: impl Simd, statuses: &Statuses, out: &mut [f32]) {
    let digits = [Flag::Gained, Flag::Lost].map(|flag| statuses.games_with(flag));
    let reward = |byte: u8| f32::from((byte & 1) as i8 - (byte >> 1) as i8);
    vectorized!(simd, write_bytes(simd, digits, reward, out));
}

/// Fills `out` with the `value` of a byte for each game, whose binary digits are some sets.
#[inline(always)]
fn write_bytes<S: Simd, T: Copy, const DIGITS: usize>(
    simd: S,
    digits: [&Set; DIGITS],
    value: impl Fn(u8) -> T + Copy,
    out: &mut [T],
) {
    let (whole, rest) = out.as_chunks_mut();
    for (chunk, out) in whole.iter_mut().enumerate() {
        *out = values(simd, digits, 64 * chunk, value);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&values(simd, digits, 64 * whole.len(), value)[..rest.len()]);
    }
}

/// Those of 64 games from the `first` on.
#[inline(always)]
fn values<S: Simd, T: Copy, const DIGITS: usize>(
    simd: S,
    digits: [&Set; DIGITS],
    first: usize,
    value: impl Fn(u8) -> T,
) -> [T; 64] {
    let (mut bytes, mut values) = (u8x64::splat(simd, 0), [value(0); 64]);
    for (digit, games) in digits.iter().enumerate() {
        bytes =
            mask8x64::from_bitmask(simd, games.lanes(first)).select(bytes + (1 << digit), bytes);
    }
    for game in 0..64 {
        values[game] = value(bytes[game]);
    }
    values
}
