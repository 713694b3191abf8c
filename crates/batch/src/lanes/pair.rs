//! Two vectors as one.

use super::vector::Vector;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// The work on a board of one word is one long chain, in which each instruction waits for the last.
/// Two chains side by side keep the processor busy.
#[derive(Clone, Copy)]
pub(super) struct Pair<V>([V; 2]);

/// Implements operations by doing them on each half.
macro_rules! by_halves {
    ($(fn $name:ident(self $(, $other:ident)?);)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            Self([self.0[0].$name($($other.0[0])?), self.0[1].$name($($other.0[1])?)])
        }
    )*};
    ($($operator:ident::$name:ident($($other:ident)?)),*) => {$(
        impl<V: Vector> $operator for Pair<V> {
            type Output = Self;

            by_halves!(fn $name(self $(, $other)?););
        }
    )*};
}

by_halves!(Not::not(), BitAnd::bitand(other), BitOr::bitor(other), BitXor::bitxor(other));
by_halves!(Add::add(other), Sub::sub(other), Mul::mul(other));

impl<V: Vector> Shl<u32> for Pair<V> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self([self.0[0] << count, self.0[1] << count])
    }
}

impl<V: Vector> Shr<u32> for Pair<V> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self([self.0[0] >> count, self.0[1] >> count])
    }
}

impl<V: Vector> Vector for Pair<V> {
    type Simd = V::Simd;

    const LANES: usize = 2 * V::LANES;
    const BITS: u32 = V::BITS;

    by_halves! {
        fn equals(self, other);
        fn is_below(self, other);
        fn least(self, other);
        fn count_bits(self);
        fn turn_up(self);
        fn up_by(self, counts);
    }

    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        Self([
            self.0[0].choose(then.0[0], otherwise.0[0]),
            self.0[1].choose(then.0[1], otherwise.0[1]),
        ])
    }

    #[inline(always)]
    fn simd(self) -> V::Simd {
        self.0[0].simd()
    }

    #[inline(always)]
    fn splat(simd: V::Simd, number: u64) -> Self {
        Self([V::splat(simd, number); 2])
    }

    #[inline(always)]
    fn of_actions(simd: V::Simd, actions: &[u32]) -> Self {
        Self([V::of_actions(simd, actions), V::of_actions(simd, &actions[V::LANES..])])
    }

    #[inline(always)]
    fn of_lanes(simd: V::Simd, lanes: u64) -> Self {
        Self([V::of_lanes(simd, lanes), V::of_lanes(simd, lanes >> V::LANES)])
    }

    #[inline(always)]
    fn word(&self, lane: usize) -> u64 {
        self.0[lane / V::LANES % 2].word(lane)
    }

    #[inline(always)]
    fn set_word(&mut self, lane: usize, word: u64) {
        self.0[lane / V::LANES % 2].set_word(lane, word);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        self.0[0].zero_lanes() | self.0[1].zero_lanes() << V::LANES
    }

    #[inline(always)]
    fn prefetch_ahead(&self) {
        self.0[0].prefetch_ahead();
        self.0[1].prefetch_ahead();
    }

    #[inline(always)]
    fn store_actions(self, out: &mut [u32]) {
        self.0[0].store_actions(out);
        self.0[1].store_actions(&mut out[V::LANES..]);
    }

    #[inline(always)]
    #[allow(clippy::redundant_closure, reason = "a call through a reference is not inlined")]
    fn for_each_64_bits([first, second]: [Self; 2], mut visit: impl FnMut([u64; 2])) {
        for half in 0..2 {
            V::for_each_64_bits(
                [first.0[half], second.0[half]],
                #[inline(always)]
                |words| visit(words),
            );
        }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self([self.0[0].look_up(table), self.0[1].look_up(table)])
    }

    #[inline(always)]
    fn scale(self, numbers: &[u32]) -> Self {
        Self([self.0[0].scale(numbers), self.0[1].scale(&numbers[V::LANES..])])
    }
}
