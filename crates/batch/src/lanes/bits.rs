//! A set of cells in `N` words of any width. Nothing here branches on the bits, so a loop over many
//! games vectorises.

use num_traits::{AsPrimitive, PrimInt};
use std::hint::select_unpredictable as select;
use std::ops::{BitAnd, BitOr, Not};

pub(super) trait Word: PrimInt + AsPrimitive<u64> + Send + Sync {
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    /// The low bits of a number.
    fn of(number: u32) -> Self;

    /// Moved up, by less than a word.
    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self << (by % Self::BITS) as usize
    }

    /// Moved down, by less than a word.
    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self >> (by % Self::BITS) as usize
    }
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn of(number: u32) -> Self {
                number as Self
            }
        }
    )*};
}

words!(u16, u32, u64);

/// A loop over up to 20 words, spelt out. Left to itself, the compiler would vectorise this loop,
/// and not the one over the games around it.
macro_rules! each_word {
    ($index:ident < $count:ident => $body:block) => {
        each_word!($index < $count => $body for 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
    ($index:ident < $count:ident => $body:block for $($number:literal)*) => {$(
        if const { $number < $count } {
            let $index = std::convert::identity::<usize>($number);
            $body
        }
    )*};
}
pub(super) use each_word;

#[derive(Clone, Copy)]
pub(super) struct Bits<W, const N: usize>(pub(super) [W; N]);

impl<W: Word, const N: usize> Bits<W, N> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self([W::zero(); N])
    }

    /// The cells with these numbers, at so many cells to a word.
    pub(super) fn of(numbers: impl IntoIterator<Item = u32>, word_cells: u32) -> Self {
        let mut set = Self::none();
        for number in numbers {
            let word = &mut set.0[(number / word_cells) as usize];
            *word = *word | W::one().up(number % word_cells);
        }
        set
    }

    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize) -> W) -> Self {
        let mut set = Self::none();
        each_word!(index < N => { set.0[index] = word(index) });
        set
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        let mut any = W::zero();
        each_word!(index < N => { any = any | self.0[index] });
        any.is_zero()
    }

    /// This set, or the other if the condition holds.
    #[inline(always)]
    pub(super) fn or_if(self, condition: bool, other: Self) -> Self {
        Self::from_fn(|word| select(condition, other.0[word], self.0[word]))
    }

    /// The number of the `n`th cell, where `choose` picks `n` given how many there are.
    #[inline(always)]
    pub(super) fn pick(self, word_cells: u32, choose: impl Fn(u32) -> u32) -> u32 {
        let (mut counts, mut total) = ([0; N], 0);
        each_word!(index < N => {
            counts[index] = count(self.0[index]);
            total += counts[index];
        });
        let (mut n, mut word, mut number, mut is_further) = (choose(total), self.0[0], 0, true);
        each_word!(index < N => {
            if let Some(&next) = self.0.get(index + 1) {
                is_further &= n >= counts[index];
                word = select(is_further, next, word);
                number += select(is_further, word_cells, 0);
                n -= select(is_further, counts[index], 0);
            }
        });
        // Within the word, by halving.
        for halving in 1..W::BITS.ilog2() + 1 {
            let half = W::BITS >> halving;
            let below = count(word & !(!W::zero()).up(half));
            word = select(n >= below, word.down(half), word);
            number += select(n >= below, half, 0);
            n -= select(n >= below, below, 0);
        }
        select(total == 0, 0, number)
    }
}

/// The processor's own count of bits has no vector form before the newest AVX-512.
#[inline(always)]
fn count(word: impl Word) -> u32 {
    let nibbles = |bits: u32| {
        let pairs = bits - (bits >> 1 & 0x5555_5555);
        (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
    };
    let both = nibbles(word.as_() as u32) + nibbles((word.as_() >> 32) as u32);
    ((both & 0x0f0f_0f0f) + (both >> 4 & 0x0f0f_0f0f)).wrapping_mul(0x0101_0101) >> 24
}

impl<W: Word, const N: usize> BitAnd for Bits<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & other.0[word])
    }
}

impl<W: Word, const N: usize> BitOr for Bits<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] | other.0[word])
    }
}

impl<W: Word, const N: usize> Not for Bits<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|word| !self.0[word])
    }
}
