//! A word in each lane: the few operations that the kernel is written in.
//!
//! All that uses them is `#[inline(always)]`, closures too, and loops with `for`. Only what is inlined
//! into [`Simd::vectorize`] is compiled for the path, and `array::map` or a fold may not be. Large
//! pieces are [`vectorized`] on their own instead, which compiles much sooner.

use crate::random::scaled;
use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// About the stones of 64 games of gomoku.
const PREFETCH_BYTES: usize = 4096;

/// Evaluates an expression with the instructions of a path.
macro_rules! vectorized {
    ($simd:expr, $work:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use vectorized;

/// A *condition* is a vector with all bits set in the lanes where it holds, and none in the others.
/// Outside vectors, a set of lanes is a `u64` with a bit for each.
pub(super) trait Vector:
    Copy
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Simd: Simd;

    const LANES: usize;
    /// The bits of a word.
    const BITS: u32;
    const ALL_LANES: u64 = u64::MAX >> (64 - Self::LANES);

    fn simd(self) -> Self::Simd;

    /// The low bits of a number, in every lane.
    fn splat(simd: Self::Simd, number: u64) -> Self;

    /// The first of these actions. One that is too large for a word stays too large for the board.
    fn of_actions(simd: Self::Simd, actions: &[u32]) -> Self;

    /// The condition that holds in these lanes.
    fn of_lanes(simd: Self::Simd, lanes: u64) -> Self;

    fn word(&self, lane: usize) -> u64;

    fn set_word(&mut self, lane: usize, word: u64);

    fn zero_lanes(self) -> u64;

    fn equals(self, other: Self) -> Self;

    /// The words count as signed.
    fn is_below(self, other: Self) -> Self;

    /// One vector where this condition holds, and another elsewhere.
    fn choose(self, then: Self, otherwise: Self) -> Self;

    fn least(self, other: Self) -> Self;

    fn count_bits(self) -> Self;

    /// Each word, which has one bit set, turned up by one place.
    fn turn_up(self) -> Self;

    /// Each word moved up by a count of its own, which gives nothing of use unless it is less than a word.
    fn up_by(self, counts: Self) -> Self;

    /// The first of some random numbers, each [`scaled`] to below its lane's count.
    fn scale(self, numbers: &[u32]) -> Self;

    /// Asks for the memory some way after this vector's.
    fn prefetch_ahead(&self);

    /// Writes a number for each lane.
    fn store_actions(self, out: &mut [u32]);

    /// Visits the words of two vectors, as many at a time as fill 64 bits.
    fn for_each_64_bits(both: [Self; 2], visit: impl FnMut([u64; 2]));

    /// For each word below 16, that entry of the table. Each higher byte of a word gets the first entry.
    fn look_up(self, table: [u8; 16]) -> Self;

    /// A constant of this type.
    #[inline(always)]
    fn of(self, number: u64) -> Self {
        Self::splat(self.simd(), number)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(self.of(0))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        self.zero_lanes() ^ Self::ALL_LANES
    }
}

impl<S: Simd, V> Vector for V
where
    V: ExtractToken<S = S> + SimdInt<S, Element: Word, ByteVector = S::u8s>,
{
    type Simd = S;

    const LANES: usize = V::LEN;
    const BITS: u32 = 8 * size_of::<V::Element>() as u32;

    #[inline(always)]
    fn simd(self) -> S {
        self.token()
    }

    #[inline(always)]
    fn splat(simd: S, number: u64) -> Self {
        SimdBase::splat(simd, Word::low_bits(number))
    }

    #[inline(always)]
    fn of_actions(simd: S, actions: &[u32]) -> Self {
        let actions = &actions[..V::LEN];
        match Self::BITS {
            16 => {
                let (low, high) = actions.split_at(V::LEN / 2);
                let low = S::u32s::from_slice(simd, low).min(0x7fff);
                low.relaxed_narrow(S::u32s::from_slice(simd, high).min(0x7fff)).bitcast()
            }
            32 => S::u32s::from_slice(simd, actions).min(0x7fff).bitcast(),
            _ => V::from_fn(simd, |lane| Word::low_bits(actions[lane].into())),
        }
    }

    #[inline(always)]
    fn of_lanes(simd: S, lanes: u64) -> Self {
        condition(simd, V::Mask::from_bitmask(simd, lanes))
    }

    #[inline(always)]
    fn word(&self, lane: usize) -> u64 {
        self[lane % V::LEN].into()
    }

    #[inline(always)]
    fn set_word(&mut self, lane: usize, word: u64) {
        self[lane % V::LEN] = Word::low_bits(word);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        self.simd_eq(self.of(0)).to_bitmask()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        condition(self.token(), self.simd_eq(other))
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> Self {
        condition(self.token(), self.cast_signed().simd_lt(other.cast_signed()))
    }

    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        self.cast_signed().simd_lt(self.of(0).cast_signed()).select(then, otherwise)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn turn_up(self) -> Self {
        // AVX-512 rotates in one instruction, and the others would take three.
        if size_of::<V>() == 64 {
            self << 1 | self >> (Self::BITS - 1)
        } else {
            (self + self).max(self.of(1))
        }
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        self.count_ones()
    }

    #[inline(always)]
    fn up_by(self, counts: Self) -> Self {
        if Self::BITS > 16 || V::LEN != 16 {
            return self << counts;
        }
        // AVX2 has no such shift of 16 bits, so both bytes of a power of two are looked up.
        let places = ((counts & self.of(15)) * self.of(0x0101)) ^ self.of(0x0800);
        self * places.look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn prefetch_ahead(&self) {
        prefetch_index(self.as_slice(), PREFETCH_BYTES / size_of::<V::Element>());
    }

    #[inline(always)]
    fn store_actions(self, out: &mut [u32]) {
        let mut actions = [0; 32];
        for lane in 0..V::LEN {
            actions[lane] = self.word(lane) as u32;
        }
        out[..V::LEN].copy_from_slice(&actions[..V::LEN]);
    }

    #[inline(always)]
    fn for_each_64_bits([first, second]: [Self; 2], mut visit: impl FnMut([u64; 2])) {
        let (first, second) = (first.bitcast::<S::u64s>(), second.bitcast::<S::u64s>());
        let pairs = [first.zip_low(second), first.zip_high(second)];
        // A pair comes far quicker from memory than out of a register.
        for pairs in std::hint::black_box(&pairs) {
            for &pair in pairs.as_slice().as_chunks().0 {
                visit(pair);
            }
        }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        let table = S::u8s::block_splat(table.simd_into(self.token()));
        V::from_bytes(table.swizzle_dyn_within_blocks(self.to_bytes()))
    }

    #[inline(always)]
    fn scale(self, numbers: &[u32]) -> Self {
        let numbers = &numbers[..V::LEN];
        V::from_fn(
            self.token(),
            #[inline(always)]
            |lane| Word::low_bits(scaled(numbers[lane], self.word(lane) as u32).into()),
        )
    }
}

#[inline(always)]
fn condition<S: Simd, V: SimdInt<S, Element: Word>>(simd: S, mask: V::Mask) -> V {
    mask.select(V::splat(simd, Word::low_bits(u64::MAX)), V::splat(simd, Word::low_bits(0)))
}

pub(super) trait Word: Into<u64> {
    fn low_bits(number: u64) -> Self;
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn low_bits(number: u64) -> Self {
                number as Self
            }
        }
    )*};
}

words!(u16, u32, u64);

/// A word with so many bits set, from 1 to 64.
#[inline(always)]
pub(super) fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}

/// The lanes of a set, one by one.
#[inline(always)]
pub(super) fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
