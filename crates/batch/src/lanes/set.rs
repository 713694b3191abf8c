//! Sets of the games of a shard, a bit for each.

use super::SHARD_GAMES;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// The games of a *block*, whose bits fill the widest vector.
pub(super) const BLOCK: usize = 512;
const WORDS: usize = SHARD_GAMES / 64;

/// The bits of a block.
pub(super) type Bits<S> = u64x8<S>;

#[inline(always)]
pub(super) fn all_if<S: Simd>(simd: S, condition: bool) -> Bits<S> {
    Bits::splat(simd, u64::from(condition).wrapping_neg())
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Set([u64; WORDS]);

impl Set {
    pub(super) const EMPTY: Self = Self([0; _]);

    pub(super) fn of(booleans: &[bool]) -> Self {
        let mut set = Self::EMPTY;
        for (word, booleans) in set.0.iter_mut().zip(booleans.chunks(64)) {
            *word = booleans.iter().rfold(0, |word, &holds| 2 * word + u64::from(holds));
        }
        set
    }

    /// The first so many games.
    pub(super) fn first(games: usize) -> Self {
        let ones = |word: usize| games.saturating_sub(64 * word).min(64) as u32;
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(ones(word))))
    }

    #[inline(always)]
    pub(super) fn has(&self, game: usize) -> bool {
        self.lanes(game) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, game: usize, holds: bool) {
        let word = &mut self.0[game / 64 % WORDS];
        *word = *word & !(1 << (game % 64)) | u64::from(holds) << (game % 64);
    }

    /// The bits of the games from this one to the next multiple of 64.
    #[inline(always)]
    pub(super) fn lanes(&self, game: usize) -> u64 {
        self.0[game / 64 % WORDS] >> (game % 64)
    }

    /// Sets those of 64 games, from a multiple of 64 on.
    #[inline(always)]
    pub(super) fn set_lanes(&mut self, first: usize, lanes: u64) {
        self.0[first / 64 % WORDS] = lanes;
    }

    #[inline(always)]
    pub(super) fn block<S: Simd>(&self, simd: S, block: usize) -> Bits<S> {
        Bits::load_array_ref(simd, &self.0.as_chunks().0[block % (SHARD_GAMES / BLOCK)])
    }

    #[inline(always)]
    pub(super) fn set_block<S: Simd>(&mut self, block: usize, bits: Bits<S>) {
        bits.store_array(&mut self.0.as_chunks_mut().0[block % (SHARD_GAMES / BLOCK)]);
    }
}
