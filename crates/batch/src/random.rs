//! Random numbers that depend only on the seed, the round and the game, so that neither the path
//! nor the number of threads can change them.

use kinarow_core::splitmix;

/// A counter-based generator: it is split, and never advanced.
#[derive(Clone, Copy)]
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed).split(0)
    }

    /// A generator that has nothing to do with this one, or with that of another `branch`.
    pub(crate) fn split(self, branch: u64) -> Self {
        Self(splitmix(self.0.wrapping_add(branch.wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    /// Splits off a generator for one use.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, self.split(1)).split(0)
    }

    /// A game's number from 0 to below `count`. It takes only 32-bit products, which vectorise.
    #[inline(always)]
    pub(crate) fn below(self, game: usize, count: u32) -> u32 {
        let mix = |x: u32| (x ^ x >> 16).wrapping_mul(0x21f0_aaad);
        let x = mix(mix(mix(game as u32 ^ self.0 as u32)).wrapping_add((self.0 >> 32) as u32));
        ((u64::from(mix(x)) * u64::from(count)) >> 32) as u32
    }
}
