//! Random numbers that depend only on the seed, the round and the game, so that neither the path
//! nor the number of threads can change them.

#[derive(Clone, Copy)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed).fork(0)
    }

    /// Dice that have nothing to do with these, or with those of another `branch`. This is SplitMix64.
    pub(crate) fn fork(self, branch: u64) -> Self {
        let z = self.0.wrapping_add(branch.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ z >> 31)
    }

    /// A game's number from 0 to below `count`. It takes only 32-bit products, which vectorise.
    #[inline(always)]
    pub(crate) fn roll(self, game: usize, count: u32) -> u32 {
        let stir = |x: u32| (x ^ x >> 16).wrapping_mul(0x21f0_aaad);
        let x = stir(stir(stir(game as u32 ^ self.0 as u32)).wrapping_add((self.0 >> 32) as u32));
        ((u64::from(stir(x)) * u64::from(count)) >> 32) as u32
    }
}
